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

/// The move that took all of `pieces` to where they are in `after`, if there is one. The first of them may
/// have been taken out instead.
std::optional<EndShift> commonMove(const Objects& pieces, const Level& after, const PlacedObjects& placed,
                                   PieceShapes& shapes) {
    const std::optional<LaidPiece> last = shapes.laid(0, pieces.back());
    for (const ObjectId id : after.objects.painted()) {
        const std::optional<LaidPiece> candidate = after.objects[id].prefab == pieces.back().prefab
                                                       ? shapes.laid(id, after.objects[id])
                                                       : std::nullopt;
        if (last && candidate) {
            const EndShift shift{last->end(0), candidate->end(0), after.grid};
            const auto hasArrived = [&](const Object& piece) {
                const std::optional<ObjectId> found = placed.find(shift(piece));
                return found && after.objects.isPainted(*found);
            };
            if (std::all_of(pieces.begin() + 1, pieces.end(), hasArrived)) {
                return shift;
            }
        }
    }
    return std::nullopt;
}

/// Moves the pieces of the plan for which `moves` is set. The exit goes with the last.
void movePlan(RecipeState& state, TrackPlan plan, const std::vector<bool>& moves, const EndShift& shift) {
    const Cell at = state.place.at;
    const double rise = (shift.to.height - shift.from.height) / state.grid.cellSize;
    const auto moveOwnEnd = [&](RoadEnd& end) {
        const RoadEnd inLevel = shift(RoadEnd{end.cell + at, 0, end.heading});
        end = {inLevel.cell - at, end.height + rise, inLevel.heading};
    };
    for (std::size_t piece = 0; piece < moves.size(); ++piece) {
        if (moves[piece]) {
            moveOwnEnd(plan.pieces[piece].from);
        }
    }
    if (plan.exit && moves.back()) {
        moveOwnEnd(*plan.exit);
    }
    if (plan.continued && std::ranges::count(moves, false) == 0) {
        moveOwnEnd(*plan.continued);
        continueFrom(state.data, {plan.continued->cell + at, 0, plan.continued->heading});
    }
    storePlan(state, plan);
    // They are found again by comparing the level with the new output.
    state.pieceEdits.clear();
}

void movePins(RecipeState& state, const EndShift& shift) {
    const auto moveCells = [&](Cells& cells, Cell corner) {
        for (Cell& cell : cells) {
            cell = shift(RoadEnd{cell + corner}).cell - corner;
        }
        sortCells(cells);
    };
    moveCells(state.pins.cells, state.place.at);
    moveCells(state.newOwnPins, state.place.at);
    moveCells(state.newPins, {});
    for (auto& [layer, cells] : state.pins.onLayers) {
        moveCells(cells, state.place.at);
    }
    std::ranges::transform(state.pins.objects, state.pins.objects.begin(), shift);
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
        if (const std::optional<ObjectId> id =
                was[at] == now[at] ? std::nullopt : placed.find(shift(was[at]))) {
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

/// Whether the objects that an edit added are the designer's own track, or edits of the generated one.
enum class Additions { AreBystanders, AreEdits };

/// Whatever was no edit of the recipe before the move is none after it.
void renewBystanders(std::size_t index, const Level& before, Level& after, const Palette& palette,
                     const std::optional<EndShift>& shift, Additions additions) {
    const Ownership was = ownershipOf(before, palette);
    PlacedObjects edits(before.grid);
    for (const Object& object : before.objects.at(was.edits[index].objects)) {
        edits.add(object);
        edits.add(shift ? (*shift)(object) : object);
    }
    PlacedObjects handmade(before.grid);
    for (const Object& object : before.objects.at(was.handmade)) {
        handmade.add(object);
    }
    amendRecipe(after.recipes[index], after.assets, [](RecipeState& state) { state.bystanders.clear(); });
    Objects bystanders = after.objects.at(ownershipOf(after, palette).edits[index].objects);
    std::erase_if(bystanders, [&](const Object& object) {
        return edits.find(object) || (additions == Additions::AreEdits && !handmade.find(object));
    });
    amendRecipe(after.recipes[index], after.assets,
                [&](RecipeState& state) { state.bystanders = bystanders; });
}

bool hasMovedBystander(const RecipeState& state, const Level& before, const Level& after) {
    const PlacedObjects was(before, state.bystanders);
    const PlacedObjects now(after, state.bystanders);
    return std::ranges::any_of(state.bystanders,
                               [&](const Object& object) { return was.find(object) && !now.find(object); });
}

std::size_t floorCount(const Level& level, PieceShapes& shapes) {
    std::size_t count = 0;
    level.objects.forEach([&](ObjectId, const Object& object) {
        count += shapes.roleOf(object.prefab) == Role::Floor ? 1 : 0;
    });
    return count;
}

} // namespace

void followMovedTrack(std::size_t index, const Level& before, Level& after, const Palette& palette) {
    const std::shared_ptr<const RecipeState> old = after.recipes[index];
    const auto replacesObject = [&](ObjectId id) {
        return before.objects[id].exists() && after.objects[id].exists();
    };
    if (old->isHidden || std::ranges::none_of(after.objects.differences(before.objects), replacesObject) ||
        !lastOutput(*old, before.assets, {})) {
        return;
    }
    PieceShapes shapes(palette, after.grid);
    const TrackPlan plan = storedPlan(*old).value_or(TrackPlan());
    const Objects output = uneditedOutput(*old, before.assets);
    Objects pieces;
    std::ranges::copy_if(output, std::back_inserter(pieces),
                         [&](const Object& object) { return shapes.roleOf(object.prefab) == Role::Floor; });
    if (pieces.size() != plan.pieces.size()) {
        return;
    }
    // A splice marks all that it moves as painted, which tells a piece from another that has taken its place.
    const PlacedObjects placedBefore(before, pieces);
    const PlacedObjects placedAfter(after, pieces);
    Objects displaced;
    std::vector<bool> moves;
    bool hasAnyStayed = false;
    for (const Object& piece : pieces) {
        const std::optional<ObjectId> was = placedBefore.find(piece);
        const std::optional<ObjectId> now = placedAfter.find(piece);
        const bool stays =
            was && now && (!after.objects.isPainted(*now) || (was == now && before.objects.isPainted(*was)));
        hasAnyStayed = hasAnyStayed || stays;
        moves.push_back(was && !stays);
        if (moves.back()) {
            displaced.push_back(piece);
        }
    }
    if (displaced.empty() && hasMovedBystander(*old, before, after)) {
        renewBystanders(index, before, after, palette, std::nullopt, Additions::AreBystanders);
    }
    const std::optional<EndShift> shift =
        displaced.size() > 2 ? commonMove(displaced, after, placedAfter, shapes) : std::nullopt;
    if (!shift) {
        return;
    }
    const bool hasFirstMoved = placedAfter.find((*shift)(displaced.front())).has_value();
    const bool isWhole = !hasAnyStayed && hasFirstMoved && plan.continued && !plan.spawn;
    // Pieces that were only dragged elsewhere, or parted by a gap, are the designer's.
    if (!isWhole && hasFirstMoved && floorCount(before, shapes) == floorCount(after, shapes)) {
        return;
    }
    if (isWhole) {
        moves.assign(moves.size(), true);
    } else if (!hasFirstMoved) {
        *std::find(moves.begin(), moves.end(), true) = false;
    }
    amendRecipe(after.recipes[index], after.assets, [&](RecipeState& state) {
        movePlan(state, plan, moves, *shift);
        if (isWhole) {
            movePins(state, *shift);
        } else {
            // The plan is whole only with the edit, so releasing the pins must make a new one.
            state.data[plannedPinsKey] = 1;
        }
    });
    handBack(after, output, uneditedOutput(*after.recipes[index], after.assets), *shift);
    renewBystanders(index, before, after, palette, shift,
                    isWhole ? Additions::AreBystanders : Additions::AreEdits);
}

} // namespace levelweft
