#include "core/generate/track/track_following.h"

#include "core/edit/track/end_shift.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/track/track_site.h"

#include <map>

namespace levelweft {
namespace {

/// Finds objects by prefab and place. It ignores the rounding errors that turning leaves.
class PlacedObjects {
public:
    explicit PlacedObjects(const Grid& grid) : stepsPerUnit_(64 / grid.cellSize) {}
    /// Holds those of the level's objects whose prefabs occur in `like`.
    PlacedObjects(const Level& level, const Objects& like) : PlacedObjects(level.grid) {
        NameTable<bool> isWanted;
        for (const Object& object : like) {
            isWanted[object.prefab] = true;
        }
        level.objects.forEach([&](ObjectId id, const Object& object) {
            if (isWanted[object.prefab]) {
                add(object, id);
            }
        });
    }

    void add(const Object& object, ObjectId id = 0) { ids_[placeOf(object)] = id; }
    std::optional<ObjectId> find(const Object& object) const {
        const auto found = ids_.find(placeOf(object));
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    using Place = std::array<qint64, 5>;

    Place placeOf(const Object& object) const {
        const auto steps = [&](float value) { return std::llround(value * stepsPerUnit_); };
        return {object.prefab.number(), steps(object.position.x), steps(object.position.y),
                steps(object.position.z), (std::llround(object.rotation.y) % 360 + 360) % 360};
    }

    double stepsPerUnit_;
    std::map<Place, ObjectId> ids_;
};

/// The move that took all of `pieces` to where they are in `after`, if there is one.
std::optional<EndShift> commonMove(const Objects& pieces, const Level& after, const PlacedObjects& placed,
                                   PieceShapes& shapes) {
    const std::optional<LaidPiece> first = shapes.laid(0, pieces.front());
    for (const ObjectId id : after.objects.idsWhere(
             [&](const Object& object) { return object.prefab == pieces.front().prefab; })) {
        if (const std::optional<LaidPiece> candidate = shapes.laid(id, after.objects[id]);
            first && candidate) {
            const EndShift shift{first->end(0), candidate->end(0), after.grid};
            // The far end rules out a wrong move soonest.
            if (std::all_of(pieces.rbegin(), pieces.rend(),
                            [&](const Object& piece) { return placed.find(shift(piece)).has_value(); })) {
                return shift;
            }
        }
    }
    return std::nullopt;
}

void movePlanAndPins(RecipeState& state, TrackPlan plan, const EndShift& shift) {
    const Cell at = state.place.at;
    const double rise = (shift.to.height - shift.from.height) / state.grid.cellSize;
    const auto moveOwnEnd = [&](RoadEnd& end) {
        const RoadEnd inLevel = shift(RoadEnd{end.cell + at, 0, end.heading});
        end = {inLevel.cell - at, end.height + rise, inLevel.heading};
    };
    for (PlannedPiece& piece : plan.pieces) {
        moveOwnEnd(piece.from);
    }
    for (std::optional<RoadEnd>* end : {&plan.spawn, &plan.exit, &plan.continued}) {
        if (*end) {
            moveOwnEnd(**end);
        }
    }
    storePlan(state, plan);
    continueFrom(state.data, {plan.continued->cell + at, 0, plan.continued->heading});

    const auto moveCells = [&](Cells& cells, Cell corner) {
        for (Cell& cell : cells) {
            cell = shift(RoadEnd{cell + corner}).cell - corner;
        }
        sortCells(cells);
    };
    moveCells(state.pins.cells, at);
    moveCells(state.newOwnPins, at);
    moveCells(state.newPins, {});
    for (auto& [layer, cells] : state.pins.onLayers) {
        moveCells(cells, at);
    }
    std::ranges::transform(state.pins.objects, state.pins.objects.begin(), shift);
    // They are found again by comparing the level with the new output.
    state.pieceEdits.clear();
}

Objects uneditedOutput(RecipeState state, const Assets& assets) {
    state.pins = {};
    state.pieceEdits.clear();
    return runRecipe(state, assets, {})
        .map([](const Output& output) { return output->objects; })
        .value_or(Objects());
}

/// Makes the moved objects exactly what the moved recipe generates, so that they stay its own.
void handBack(Level& level, const Objects& was, const Objects& now, const EndShift& shift) {
    const PlacedObjects placed(level, was);
    ObjectIds handedBack;
    for (std::size_t at = 0; at < std::min(was.size(), now.size()); ++at) {
        if (const std::optional<ObjectId> id = placed.find(shift(was[at]))) {
            Object object = now[at];
            object.fields = level.objects[*id].fields;
            // A portal's link is named after its cell.
            if (const auto link = now[at].fields.value("link");
                link && object.fields.value("link") == was[at].fields.value("link")) {
                object.fields = object.fields.with("link", *link);
            }
            level.objects.set(*id, object);
            handedBack.push_back(*id);
        }
    }
    std::ranges::sort(handedBack);
    ObjectIds painted;
    std::ranges::set_difference(level.objects.painted(), handedBack, std::back_inserter(painted));
    level.objects.clearPainted();
    level.objects.markPainted(painted);
}

/// Whatever was no edit of the recipe before the move is none after it.
void renewBystanders(std::size_t index, const Level& before, Level& after, const Palette& palette,
                     const std::optional<EndShift>& shift) {
    PlacedObjects edits(before.grid);
    for (const Object& object : before.objects.at(ownershipOf(before, palette).edits[index].objects)) {
        edits.add(object);
        edits.add(shift ? (*shift)(object) : object);
    }
    amendRecipe(after.recipes[index], after.assets, [](RecipeState& state) { state.bystanders.clear(); });
    Objects bystanders = after.objects.at(ownershipOf(after, palette).edits[index].objects);
    std::erase_if(bystanders, [&](const Object& object) { return edits.find(object).has_value(); });
    amendRecipe(after.recipes[index], after.assets,
                [&](RecipeState& state) { state.bystanders = bystanders; });
}

} // namespace

void followMovedTrack(std::size_t index, const Level& before, Level& after, const Palette& palette) {
    const std::shared_ptr<const RecipeState> old = after.recipes[index];
    const auto replacesObject = [&](ObjectId id) {
        return before.objects[id].exists() && after.objects[id].exists();
    };
    if (old->isHidden || std::ranges::none_of(after.objects.differences(before.objects), replacesObject)) {
        return;
    }
    const TrackPlan plan = storedPlan(*old).value_or(TrackPlan());
    const Output output = plan.continued ? lastOutput(*old, before.assets, {}) : nullptr;
    if (!output) {
        return;
    }
    PieceShapes shapes(palette, after.grid);
    const PlacedObjects placedBefore(before, output->objects);
    Objects pieces;
    std::ranges::copy_if(output->objects, std::back_inserter(pieces), [&](const Object& object) {
        return shapes.roleOf(object.prefab) == Role::Floor && placedBefore.find(object);
    });
    const auto hasStayed = [](const PlacedObjects& placed, const Objects& objects) {
        return std::ranges::all_of(objects,
                                   [&](const Object& object) { return placed.find(object).has_value(); });
    };
    const PlacedObjects placedAfter(after, pieces);
    if (hasStayed(placedAfter, pieces)) {
        const PlacedObjects bystandersBefore(before, old->bystanders);
        Objects bystanders = old->bystanders;
        std::erase_if(bystanders, [&](const Object& object) { return !bystandersBefore.find(object); });
        if (!hasStayed(PlacedObjects(after, bystanders), bystanders)) {
            renewBystanders(index, before, after, palette, std::nullopt);
        }
    } else if (const std::optional<EndShift> shift =
                   pieces.size() > 1 ? commonMove(pieces, after, placedAfter, shapes) : std::nullopt) {
        amendRecipe(after.recipes[index], after.assets,
                    [&](RecipeState& state) { movePlanAndPins(state, plan, *shift); });
        handBack(after, uneditedOutput(*old, after.assets),
                 uneditedOutput(*after.recipes[index], after.assets), *shift);
        renewBystanders(index, before, after, palette, shift);
    }
}

} // namespace levelweft
