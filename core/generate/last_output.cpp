#include "core/generate/last_output.h"

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/generate/renaming.h"

#include <QCache>

#include <bit>
#include <mutex>

namespace levelweft {
namespace {

std::uint64_t hashOfText(std::string_view text) {
    std::uint64_t hash = text.size();
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * goldenGamma;
    }
    return hash;
}

/// The same on every machine, unlike the numbers of interned names.
template <class ForEach>
QString digestOf(std::size_t count, const ForEach& forEach) {
    std::vector<std::uint64_t> names;
    std::uint64_t digest = count;
    forEach([&](const Object& object) {
        const std::uint32_t number = object.prefab.number();
        if (number >= names.size()) {
            names.resize(number + 1);
        }
        if (names[number] == 0) {
            names[number] = hashOfText(object.prefab.view());
        }
        std::uint64_t hash = names[number] + (object.fields.isEmpty() ? 0 : hashOfText(object.fields.view()));
        for (int axis = 0; axis < 3; ++axis) {
            const std::uint64_t position = std::bit_cast<std::uint32_t>(object.position[axis] + 0.0F);
            hash = std::rotl(hash, 23) * goldenGamma +
                   (position << 32 | std::bit_cast<std::uint32_t>(object.rotation[axis] + 0.0F));
        }
        digest = std::rotl(digest, 5) * 5 + scramble(hash);
    });
    return QString::number(scramble(digest), 16);
}

/// Outputs by digest, the least recently used going first. Its cost unit is one object.
class OutputCache {
public:
    using Output = std::shared_ptr<const RecipeOutput>;

    Output find(const QString& digest) {
        const std::scoped_lock lock(mutex_);
        const Output* found = cache_.object(digest);
        return found ? *found : nullptr;
    }

    void keep(const QString& digest, const Output& output) {
        const std::scoped_lock lock(mutex_);
        const auto cost = std::clamp<qsizetype>(std::ssize(output->objects), capacity / 4, capacity);
        cache_.insert(digest, new Output(output), cost);
    }

private:
    static constexpr qsizetype capacity = 4'000'000;
    std::mutex mutex_;
    QCache<QString, Output> cache_{capacity};
};

OutputCache recentOutputs;

} // namespace

Result<std::shared_ptr<const RecipeOutput>> runRecipe(RecipeState& state, const Progress& progress) {
    const Recipe* recipe = findRecipe(state.kind);
    if (!recipe) {
        return fail(QString("this version of Levelweft has no \"%1\" recipe").arg(state.kind));
    }
    Result<RecipeOutput> output =
        state.values.completed(recipe->parameters).and_then([&](const Values& values) {
            state.values = values;
            return recipe->generate(state, progress);
        });
    if (!output) {
        return fail(output.error());
    }
    if (!state.pins.cells.empty()) {
        std::erase_if(output->objects, [&](const Object& object) {
            return holds(state.pins.cells, state.grid.cellOf(object.position)) &&
                   !(recipe->isPlaceless && recipe->isPlaceless(object));
        });
    }
    applyRenames(state, output->objects);
    if (output->objects.size() + state.pins.objects.size() > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    state.digest = digestOf(output->objects.size(),
                            [&](const auto& add) { std::ranges::for_each(output->objects, add); });
    auto shared = std::make_shared<const RecipeOutput>(std::move(*output));
    recentOutputs.keep(state.digest, shared);
    return shared;
}

bool isUntouchedOutput(const Level& level) {
    const auto forEach = [&](const auto& add) {
        level.objects.forEach([&](ObjectId, const Object& object) { add(object); });
    };
    return level.recipe && level.recipe->pins.cells.empty() &&
           level.recipe->digest == digestOf(level.objects.count(), forEach);
}

std::shared_ptr<const RecipeOutput> lastOutput(const RecipeState& state, const Progress& progress) {
    if (auto remembered = recentOutputs.find(state.digest)) {
        return remembered;
    }
    RecipeState again = state;
    const auto output = runRecipe(again, progress);
    return output && again.digest == state.digest ? *output : nullptr;
}

} // namespace levelweft
