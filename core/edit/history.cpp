#include "core/edit/history.h"

#include "core/edit/palette_change.h"
#include "core/model/source_text.h"

#include <QJsonArray>

namespace levelweft {

namespace {

/// Estimates the memory that `value` does not share with `before`. Equal objects and lists count as shared,
/// but strings never do.
std::size_t unsharedBytes(const QJsonValue& value, const QJsonValue& before) {
    constexpr std::size_t entryBytes = 16;
    std::size_t bytes = entryBytes;
    if (value.isString()) {
        return bytes + static_cast<std::size_t>(value.toString().size()) * sizeof(QChar);
    }
    if (value == before) {
        return bytes;
    }
    const QJsonObject members = value.toObject();
    for (auto member = members.begin(); member != members.end(); ++member) {
        bytes += unsharedBytes(member.key(), {}) + unsharedBytes(member.value(), before[member.key()]);
    }
    for (const auto entry : value.toArray()) {
        bytes += unsharedBytes(entry, {});
    }
    return bytes;
}

std::size_t bytesOf(const Pins& pins) {
    std::size_t cells = pins.cells.size();
    for (const auto& [layer, some] : pins.onLayers) {
        cells += some.size();
    }
    return cells * sizeof(Cell) + pins.objects.size() * sizeof(Object);
}

std::size_t unsharedBytes(const RecipeState& state, const RecipeState* before) {
    std::size_t bytes =
        sizeof(RecipeState) + bytesOf(state.pins) + (state.plannedPins ? bytesOf(*state.plannedPins) : 0) +
        state.bystanders.size() * sizeof(Object) + state.pieceEdits.size() * sizeof(PieceEdit) +
        (state.newPins.size() + state.newOwnPins.size()) * sizeof(Cell) +
        state.roles.prefabs.size() * sizeof(Prefab) + unsharedBytes(state.values.json(), {});
    // The data is made anew by each run, so its own strings are never shared.
    for (auto member = state.data.begin(); member != state.data.end(); ++member) {
        bytes += unsharedBytes(member.value(), before ? before->data[member.key()] : QJsonValue());
    }
    return bytes;
}

std::size_t unsharedBytes(const Level& after, const Level& before) {
    std::size_t bytes =
        after.objects.unsharedBytes(before.objects) + unsharedBytes(after.sections, before.sections);
    if (after.source && after.source != before.source) {
        bytes += after.source->objects.unsharedBytes(after.objects);
        for (const QByteArray& page : after.source->pages) {
            bytes += page.size();
        }
    }
    for (const auto& state : after.recipes) {
        if (std::ranges::count(before.recipes, state) == 0) {
            bytes += unsharedBytes(*state, recipeNamed(before.recipes, state->name));
        }
    }
    return bytes;
}

} // namespace

History::History(Level start, std::size_t byteLimit) : byteLimit_(byteLimit) {
    steps_.push_back({"Start", std::move(start)});
}

void History::push(Step step) {
    step.bytes = sizeof(Step) + unsharedBytes(step.level, current().level) + step.selection.bytes() +
                 (step.paletteChange ? step.paletteChange->bytes() : 0) +
                 (step.selectionBefore == current().selection ? 0 : step.selectionBefore.bytes());
    steps_.resize(position_ + 1);
    steps_.push_back(std::move(step));

    std::size_t total = 0;
    for (std::size_t at = 1; at < steps_.size(); ++at) {
        total += steps_[at].bytes;
    }
    while (total > byteLimit_ && steps_.size() > 2) {
        steps_.pop_front();
        total -= steps_.front().bytes;
    }
    position_ = steps_.size() - 1;
}

} // namespace levelweft
