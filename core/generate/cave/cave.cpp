#include "core/base/registry.h"
#include "core/base/words.h"
#include "core/generate/blocks/gateways.h"
#include "core/generate/blocks/tile_edits.h"
#include "core/generate/blocks/tile_pins.h"
#include "core/generate/cave/caverns.h"
#include "core/generate/cave/digging.h"
#include "core/generate/cave/rooms.h"
#include "core/generate/puzzle/climbing.h"

namespace levelweft {
namespace {

/// The member of the recipe's data that says how the level that the cave was added to is seen.
constexpr const char* levelViewKey = "levelView";

enum Stage { Hollowing, Digging, Placing, Printing };

struct Draft {
    Plan plan;
    std::vector<PlacedRoom> rooms;
};

class CaveMaker {
public:
    explicit CaveMaker(const RecipeState& state)
        : state_(state), settings_(state.values), drawing_(caveDrawing(state)), blank_(drawing_.form()),
          pinned_(applyPins(blank_, drawing_, state, state.plannedPins ? *state.plannedPins : state.pins)),
          saved_(state.place.tileSize == 1 ? savedRoomsOf(state) : std::vector<SavedRoom>()),
          hasPins_(!state.pins.cells.empty() || !state.bystanders.empty()),
          name_(QString("a cave of %1 x %2 tiles").arg(settings_.size.width()).arg(settings_.size.height())) {
        Gateways(state).open(blank_, pinned_);
    }

    Result<RecipeOutput> run(Jump jump, const Progress& progress) {
        Draft draft = bestDraft(progress);
        if (progress.cancelled()) {
            return cancellation();
        }
        return notesOn(draft).and_then([&](const QStringList& notes) {
            Plan& plan = draft.plan;
            if (plan.puzzle.spawn >= 0 && (hasPins_ || !plan.puzzle.doorways.empty())) {
                reopenShutParts(plan.tiles, plan.puzzle.doorways, plan.puzzle.spawn);
            }
            Gateways(state_).fitPuzzle(plan.tiles, plan.puzzle);
            if (settings_.isSeenFromSide) {
                addLaddersAndPlatforms(plan, jump);
            }
            return addEnemiesAndCoins(plan, settings_, pinned_, name_, hasPins_)
                .map([&](const QStringList& more) { return RecipeOutput{objectsOf(draft), notes + more}; });
        });
    }

private:
    Draft draftFor(int turn) const {
        Tiles tiles = blank_;
        Random random(hashOf(settings_.seed, Hollowing, turn));
        std::vector<PlacedRoom> rooms;
        if (settings_.rooms > 0) {
            rooms = placeRooms(tiles, saved_, settings_, random);
        } else {
            growCaverns(tiles, settings_, random);
        }
        joinAllParts(tiles, settings_.rooms > 0 ? Passage::Corridor : Passage::Tunnel,
                     hashOf(settings_.seed, Digging, turn));
        const auto forPlacing = [&](int variation) {
            return Random(hashOf(settings_.seed, Placing, turn, variation));
        };
        return {placePuzzle(tiles, settings_, pinned_, forPlacing), rooms};
    }

    /// Returns the first draft in which the rooms and the whole puzzle fit, or else the one in which most of
    /// them do.
    Draft bestDraft(const Progress& progress) const {
        const auto shortfall = [&](const Draft& draft) {
            return draft.plan.puzzle.faults + settings_.rooms - std::ssize(draft.rooms);
        };
        const int turns = std::clamp(2'000'000 / blank_.size(), 1, 40);
        Draft best = draftFor(0);
        for (int turn = 1; turn < turns && shortfall(best) > 0 && !progress.cancelled(); ++turn) {
            if (Draft draft = draftFor(turn); shortfall(draft) < shortfall(best)) {
                best = std::move(draft);
            }
        }
        return best;
    }

    /// Fails if the rooms or the puzzle do not fit. If the designer's pins may be the cause, returns notes
    /// instead.
    Result<QStringList> notesOn(const Draft& draft) const {
        QStringList notes = strayNotes(pinned_, state_);
        if (const qsizetype rooms = std::ssize(draft.rooms); rooms < settings_.rooms) {
            if (!hasPins_) {
                return fail(name_ + " has no room for " + counted(settings_.rooms, "room") + "; " +
                            counted(rooms, "fits", "fit"));
            }
            notes += "There was space for only " + counted(rooms, "room") + '.';
        }
        if (draft.plan.puzzle.faults > 0) {
            if (!hasPins_) {
                return fail(noRoomForPuzzle(name_, settings_));
            }
            notes += pinsBlockPuzzle;
        }
        if (saved_.empty() && !savedRoomsOf(state_).empty()) {
            notes += "Saved rooms need a tile size of 1, so these are plain.";
        }
        return notes;
    }

    static void addLaddersAndPlatforms(Plan& plan, Jump jump) {
        for (const Piece& aid : Climbing(plan.tiles, jump).addLaddersAndPlatforms()) {
            plan.tiles.set(aid.tile, Tiles::Taken);
            plan.puzzle.pieces.push_back(aid);
        }
    }

    Objects objectsOf(Draft& draft) const {
        Tiles& tiles = draft.plan.tiles;
        const Objects pieces = drawing_.piecesOf(draft.plan);
        Objects furniture;
        for (const PlacedRoom& room : draft.rooms) {
            if (room.saved) {
                const std::uint64_t print =
                    hashOf(settings_.seed, Printing, state_.place.at.u + room.corner.u,
                           state_.place.at.v + room.corner.v);
                std::ranges::copy(room.saved->extractObjects(tiles, room.corner, drawing_, print),
                                  std::back_inserter(furniture));
            }
        }
        return drawing_.objects(tiles, furniture, pieces);
    }

    const RecipeState& state_;
    CaveSettings settings_;
    TileDrawing drawing_;
    Tiles blank_;
    PinnedPieces pinned_;
    std::vector<SavedRoom> saved_;
    bool hasPins_;
    QString name_;
};

Result<RecipeOutput> generate(const RecipeState& state, const Assets& /*assets*/, const Progress& progress) {
    if (const QString view = state.values.text("view"); state.data[levelViewKey].toString(view) != view) {
        return fail(QString("the cave must be seen from %1, as the rest of its level is")
                        .arg(view == "side" ? "above" : "the side"));
    }
    return Jump::of(state).and_then([&](Jump jump) { return CaveMaker(state).run(jump, progress); });
}

void join(RecipeState& state) {
    const bool isSideLevel = state.grid.plane == Plane::XY;
    state.data[levelViewKey] = isSideLevel ? "side" : "above";
    state.values.set("join", true);
    if (isSideLevel) {
        state.values.set("view", "side");
    }
}

void look(RecipeState& state, const Surroundings& surroundings) {
    noteGateways(state, caveDrawing(state), surroundings);
    Jump::note(state, surroundings.rules);
}

const Registration<Recipe> registration([] {
    return Recipe{
        .order = 12,
        .kind = "cave",
        .label = "Cave",
        .parameters = caveParameters(),
        .grid =
            [](const Values& values) { return Grid{values.text("view") == "side" ? Plane::XY : Plane::XZ}; },
        .ownGrid = caveGrid,
        .generate = generate,
        .hasTiles = true,
        .pinsWholeCells = true,
        .plansRoundPins = true,
        .clearsSite = true,
        .join = join,
        .prepare = [](RecipeState& state, const Palette& palette,
                      const Assets&) { return noteSavedRooms(state, palette); },
        .look = look,
        .carry = [](CarriedEdits& edits) { refitEdits(edits, caveDrawing); },
        .finishPainting = wallOpener(caveDrawing)};
});

} // namespace
} // namespace levelweft
