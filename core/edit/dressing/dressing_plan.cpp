#include "core/edit/dressing/dressing_plan.h"

#include "core/model/stage.h"

#include <mutex>

namespace levelweft {
namespace {

struct DressingMemory {
    std::mutex mutex;
    DressedState last;
};

} // namespace

const SetPlan* setOfLayer(const DressingPlan* plan, Name layer) {
    if (!plan) {
        return nullptr;
    }
    const auto found = std::ranges::find(plan->sets, layer, &SetPlan::layer);
    return found == plan->sets.end() ? nullptr : &*found;
}

DressedState lastDressed(const Level& level) {
    auto& memory = level.assets.part<DressingMemory>();
    const std::scoped_lock lock(memory.mutex);
    return memory.last;
}

void rememberDressed(const Level& level, const std::shared_ptr<const DressingPlan>& plan,
                     const LevelDressing& dressing) {
    auto& memory = level.assets.part<DressingMemory>();
    const std::scoped_lock lock(memory.mutex);
    memory.last = {plan, level.objects, dressing};
}

Result<std::shared_ptr<const DressingPlan>> dressingPlanOf(const Level& level, const LevelDressing& dressing,
                                                           const Palette& palette) {
    LevelDressing settings = dressing;
    for (LayerDressing& layer : settings.layers) {
        layer.erased.clear();
    }
    const Stage stage = stageOf(level);
    if (std::shared_ptr<const DressingPlan> last = lastDressed(level).plan;
        last && last->settings == settings && last->grid == level.grid && last->size == stage.size &&
        last->corner == stage.corner && last->palette == palette) {
        return last;
    }
    const Result<RuleSets> sets = ruleSetsOf(palette);
    if (!sets) {
        return fail(sets.error());
    }
    DressingPlan plan{palette, settings, level.grid, stage.size, stage.corner};
    PrefabTable prefabs(palette);
    for (const RuleSet& set : *sets) {
        Result<SetPlan> planned = planOf(set, level, settings, prefabs);
        if (!planned) {
            return fail(planned.error());
        }
        plan.sets.push_back(std::move(*planned));
    }
    return std::make_shared<const DressingPlan>(std::move(plan));
}

} // namespace levelweft
