#include "core/generate/pattern/pattern.h"

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/generate/blocks/tile_edits.h"
#include "core/generate/pattern/joining.h"
#include "core/generate/puzzle/climbing.h"

namespace levelweft {
namespace {

enum Stage { Solving, Joining, Placing };

Parameters patternParameters() {
    Parameters parameters = {
        {.name = "example",
         .label = "Example",
         .type = Parameter::File,
         .initial = "",
         .help = "A level, a map or a sketch to make more of."},
        {.name = "size",
         .label = "Size",
         .type = Parameter::Size,
         .initial = "48x32",
         .minimum = 1,
         .maximum = limits::mazeCells,
         .sliderMaximum = 160,
         .help = "Cells across and up."},
        seedParameter("pattern"),
        {.name = "window",
         .label = "Window",
         .initial = 3,
         .minimum = 2,
         .maximum = 6,
         .help = "Every square of this many cells each way is one that the example has. Larger ones keep "
                 "closer to it."},
        {.name = "symmetry",
         .label = "Symmetry",
         .type = Parameter::Choice,
         .initial = "none",
         .choices = {"none", "mirror", "all"},
         .help =
             "Whether the example also counts mirrored left to right, or mirrored and turned every way."}};
    std::ranges::copy(puzzleParameters(0), std::back_inserter(parameters));
    return parameters;
}

OwnGrid patternGrid(const RecipeState& state) {
    return {.level = state.grid,
            .origin = QPointF(state.place.at.u, state.place.at.v),
            .extent = {{}, state.values.size("size")},
            .base = state.elevation};
}

/// The drawing for the puzzle's pieces, on a sheet in which the pattern starts at `corner`.
TileDrawing drawingOnSheet(const RecipeState& state, QPoint corner, double height) {
    OwnGrid grid = patternGrid(state);
    grid.origin -= corner;
    const Tiles::Form form{.size = grid.extent.size(),
                           .footing = state.grid.plane == Plane::XY ? Tiles::Footing::Ground
                                                                    : Tiles::Footing::Anywhere};
    return {state, grid, form, WallStyle::Blocks, height};
}

class PatternMaker {
public:
    PatternMaker(const RecipeState& state, Example& example, const Windows& windows, Jump jump,
                 const Progress& progress)
        : state_(state), example_(example), windows_(windows), context_(state, example),
          solver_(example, windows, progress), settings_(state.values), jump_(jump), progress_(progress),
          asksForLocks_(settings_.locks() > 0), name_(QString("this pattern of %1 x %2 cells")
                                                          .arg(context_.own().width())
                                                          .arg(context_.own().height())) {
        if (!asksForLocks_ && has(Role::Spawn) && has(Role::Exit)) {
            settings_.keys = std::min(example.keys, static_cast<int>(lockColors().size()));
            settings_.switches = std::min(example.switches, static_cast<int>(lockColors().size()));
        }
    }

    Result<RecipeOutput> run() {
        std::optional<Draft> best = draftFor(0);
        const int turns = std::clamp(100'000 / (context_.size().width() * context_.size().height()), 2, 12);
        for (int turn = 1; turn < turns && best && best->shortfall() > 0; ++turn) {
            if (std::optional<Draft> draft = draftFor(turn);
                draft && draft->shortfall() < best->shortfall()) {
                best = std::move(draft);
            }
        }
        if (progress_.cancelled()) {
            return cancellation();
        }
        if (!best) {
            return fail(QString(solver_.hasGivenUp()
                                    ? "a long search found no way to tile %1 x %2 cells with the example: %3"
                                    : "the example cannot tile %1 x %2 cells: %3")
                            .arg(context_.own().width())
                            .arg(context_.own().height())
                            .arg(windows_.explainTilingFailure(example_)));
        }
        return notesOn(*best).and_then([&](const QStringList& notes) {
            return addEnemiesAndCoins(best->plan, settings_, best->pinned, name_, context_.hasPins())
                .map([&](const QStringList& more) { return RecipeOutput{objectsOf(*best), notes + more}; });
        });
    }

private:
    struct Draft {
        Sheet solved;
        Plan plan;
        PinnedPieces pinned;
        bool isJoined = true;

        int shortfall() const { return plan.puzzle.faults + (isJoined ? 0 : 1); }
    };

    /// Whether the level or the example has a spawn or an exit, whichever `end` names.
    bool has(Role end) const {
        return context_.levelHas(end) || !(end == Role::Spawn ? example_.spawn : example_.exit).isEmpty();
    }
    bool makes(Role end) const { return !context_.levelHas(end) && (has(end) || asksForLocks_); }
    bool placesPieces() const {
        return makes(Role::Spawn) || makes(Role::Exit) || settings_.locks() + settings_.enemies > 0 ||
               settings_.coins > 0;
    }

    std::optional<Draft> draftFor(int turn) {
        Random forSolving(hashOf(settings_.seed, Solving, turn));
        std::optional<Sheet> solved =
            solver_.solve(context_.size(), context_.constraints(), context_.outerWalls(), forSolving);
        if (!solved) {
            return std::nullopt;
        }
        const bool hasRoute = placesPieces() || (has(Role::Spawn) && has(Role::Exit));
        Random forJoining(hashOf(settings_.seed, Joining, turn));
        const bool isJoined = !hasRoute || join(*solved, forJoining);
        Draft draft{
            *solved, {hasRoute ? context_.tilesOf(*solved) : Tiles({.size = {1, 1}}), {}}, {}, isJoined};
        Tiles& tiles = draft.plan.tiles;
        if (hasRoute) {
            draft.pinned = context_.piecesIn(tiles);
        }
        if (placesPieces() || (hasRoute && draft.pinned.spawn && draft.pinned.exit && isWithin(draft))) {
            keepPiecesTogether(tiles, draft.pinned);
            const auto forPlacing = [&](int variation) {
                return Random(hashOf(settings_.seed, Placing, turn, variation));
            };
            draft.plan = placePuzzle(tiles, settings_,
                                     placesPieces() ? draft.pinned
                                                    : PinnedPieces{draft.pinned.spawn, draft.pinned.exit},
                                     forPlacing, [&](Plan& plan) { review(plan); });
        }
        return draft;
    }

    /// Whether the designer's spawn and exit both stand in the pattern.
    bool isWithin(const Draft& draft) const {
        return std::ranges::all_of(std::array{*draft.pinned.spawn, *draft.pinned.exit},
                                   [&](Tiles::Index end) {
                                       const Cell cell = draft.plan.tiles.tileOf(end);
                                       return context_.own().contains(cell.u, cell.v);
                                   });
    }

    /// Connects the ways in and the designer's pieces. If the pattern places pieces itself and its open cells
    /// have split into many parts, it also tries to make one part span the pattern.
    bool join(Sheet& solved, Random& random) {
        const Tiles tiles = context_.tilesOf(solved);
        Cells places = context_.placesToJoin(tiles);
        if (const OpenParts parts(tiles); placesPieces() && !parts.members.empty()) {
            const Tiles::Indexes& largest = parts.members[parts.largest()];
            if (std::ssize(largest) * 2 <
                std::ranges::count_if(parts.partOf, [](int part) { return part >= 0; })) {
                const Cells across = {tiles.tileOf(largest.front()),
                                      tiles.tileOf(parts.members.front().front()),
                                      tiles.tileOf(parts.members.back().back())};
                joinPlaces(solved, across, context_, solver_, 3, random);
            }
            if (!places.empty()) {
                places.push_back(tiles.tileOf(largest.front()));
            }
        }
        return joinPlaces(solved, places, context_, solver_, 16, random);
    }

    /// Keeps pieces off the tiles that are not connected to the designer's spawn or exit. If there is
    /// neither, or the level is seen from the side, pieces are kept to the largest connected group.
    void keepPiecesTogether(Tiles& tiles, const PinnedPieces& pinned) const {
        std::vector<std::int32_t> groups = OpenParts(tiles).partOf;
        if (tiles.isSeenFromSide()) {
            Climbing climbing(tiles, jump_);
            tiles.forEach([&](Tiles::Index index, Cell) { groups[index] = climbing.groupOf(index); });
        }
        std::vector<int> sizes(tiles.size());
        tiles.forEach([&](Tiles::Index index, Cell) {
            if (tiles.isFree(index)) {
                ++sizes[groups[index]];
            }
        });
        const std::optional<Tiles::Index> end = pinned.spawn ? pinned.spawn : pinned.exit;
        const auto chosen =
            end && !tiles.isSeenFromSide() ? groups[*end] : std::ranges::max_element(sizes) - sizes.begin();
        tiles.forEach([&](Tiles::Index index, Cell) {
            tiles.set(index, tiles.isFree(index) && groups[index] != chosen ? Tiles::Taken : 0);
        });
    }

    /// Adapts the puzzle to a pattern. Walls that narrow a doorway would not match the example, so the door
    /// is repeated across the passage instead. From the side, ladders and platforms are added only if jumping
    /// is not enough.
    void review(Plan& plan) const {
        Puzzle& puzzle = plan.puzzle;
        std::vector<Piece> wider;
        for (const Doorway& doorway : puzzle.doorways) {
            const auto door = std::ranges::find(puzzle.pieces, doorway.gap, &Piece::tile);
            for (const Tiles::Index plug : doorway.plugs) {
                plan.tiles.set(plug, Tiles::Outside | Tiles::Taken |
                                         (door == puzzle.pieces.end() ? Tiles::Open : 0));
                if (door != puzzle.pieces.end()) {
                    wider.push_back({door->prefab, plug, Piece::Door});
                }
            }
        }
        if (plan.tiles.isSeenFromSide() && puzzle.exit >= 0) {
            Climbing climbing(plan.tiles, jump_);
            const auto isClimbable = [&] {
                const int group = climbing.groupOf(puzzle.spawn);
                return group >= 0 && climbing.groupOf(puzzle.exit) == group &&
                       std::ranges::all_of(puzzle.pieces, [&](const Piece& piece) {
                           return climbing.groupOf(piece.tile) == group;
                       });
            };
            if (!isClimbable()) {
                std::ranges::copy(climbing.addLaddersAndPlatforms(), std::back_inserter(wider));
                puzzle.faults += isClimbable() ? 0 : Puzzle::unfinishable;
            }
        }
        puzzle.pieces.insert(puzzle.pieces.end(), wider.begin(), wider.end());
    }

    Result<QStringList> notesOn(const Draft& draft) const {
        QStringList notes;
        const int faults = draft.plan.puzzle.faults;
        if (faults > 0 && !context_.hasPins() && (asksForLocks_ || faults >= Puzzle::unfinishable)) {
            return fail(noRoomForPuzzle(name_, settings_));
        }
        if (faults > 0) {
            notes +=
                context_.hasPins() ? pinsBlockPuzzle : "There was no room for all of the example's locks.";
        } else if (!draft.isJoined) {
            notes += "The example has nothing that joins every way into the pattern. The checker shows "
                     "whether that matters.";
        }
        if (const int seams = context_.seams(draft.solved, solver_); seams > 0) {
            notes += "Nothing in the example fits next to " + counted(seams, "cell") +
                     " that you pinned or built round the pattern, so there is a seam there.";
        }
        return notes;
    }

    Objects objectsOf(Draft& draft) const {
        const QRect& own = context_.own();
        Objects objects;
        objects.reserve(static_cast<std::size_t>(own.width()) * own.height());
        forCellsIn(own, [&](Cell cell) {
            if (context_.isMadeAt(cell)) {
                appendContent(objects, example_.contents[draft.solved[cell]],
                              state_.place.at + cell - Cell{own.left(), own.top()}, state_.grid);
            }
        });
        std::vector<Piece>& pieces = draft.plan.puzzle.pieces;
        std::erase_if(pieces, [&](const Piece& piece) {
            return (piece.kind == Piece::Spawn && !makes(Role::Spawn)) ||
                   (piece.kind == Piece::Exit && !makes(Role::Exit));
        });
        Objects drawn = drawingOnSheet(state_, own.topLeft(), 0).piecesOf(draft.plan);
        for (std::size_t at = 0; at < pieces.size(); ++at) {
            const Name named = pieces[at].kind == Piece::Spawn
                                   ? example_.spawn
                                   : (pieces[at].kind == Piece::Exit ? example_.exit : Name());
            drawn[at].prefab = named.isEmpty() ? drawn[at].prefab : named;
            if (state_.grid.plane == Plane::XZ) {
                drawn[at].position.y = typedValue(
                    exactValue(
                        example_.contents[draft.solved[draft.plan.tiles.tileOf(pieces[at].tile)]].height) *
                    state_.grid.cellSize);
            }
        }
        objects.insert(objects.end(), drawn.begin(), drawn.end());
        return objects;
    }

    const RecipeState& state_;
    const Example& example_;
    const Windows& windows_;
    PatternContext context_;
    WfcSolver solver_;
    PuzzleSettings settings_;
    Jump jump_;
    Progress progress_;
    bool asksForLocks_;
    QString name_;
};

Result<RecipeOutput> generate(const RecipeState& state, const Assets& /*assets*/, const Progress& progress) {
    if (!state.data.contains(patternExampleKey)) {
        return fail("a pattern needs an example");
    }
    Example example(state.data[patternExampleKey], state.values.text("symmetry"));
    return Windows::of(example, static_cast<int>(state.values.integer("window")))
        .and_then([&](const Windows& windows) {
            const Result<Jump> jump = Jump::of(state);
            const bool needsJump = !example.spawn.isEmpty() || PuzzleSettings(state.values).locks() > 0;
            return !jump && needsJump
                       ? fail("the level's player is larger than a cell, so a pattern cannot lay out a route "
                              "for it")
                       : PatternMaker(state, example, windows, jump.value_or(Jump()), progress).run();
        });
}

void look(RecipeState& state, const Surroundings& surroundings) {
    notePatternContext(state, surroundings);
    Jump::note(state, surroundings.rules);
}

} // namespace

Recipe patternRecipe() {
    return {.order = 14,
            .kind = patternKind,
            .label = "Pattern",
            .parameters = patternParameters(),
            .grid = [](const Values&) { return Grid(); },
            .ownGrid = patternGrid,
            .generate = generate,
            .pinsWholeCells = true,
            .plansRoundPins = true,
            .clearsSite = true,
            .look = look,
            .finishPainting = wallOpener(
                [](const RecipeState& state, double height) { return drawingOnSheet(state, {}, height); })};
}

Result<RecipeRequest> withExample(RecipeRequest request, const Level& level, const Palette& palette,
                                  const QRect& cells, bool withPuzzle) {
    return exampleJson(level, palette, cells, withPuzzle).map([&](const QJsonObject& example) {
        request.values.set("example", "");
        request.data[patternExampleKey] = example;
        return request;
    });
}

RecipeRequest withSite(RecipeRequest request, const QRect& cells) {
    request.values.set("size", QString("%1x%2").arg(cells.width()).arg(cells.height()));
    request.place.at = {cells.left(), cells.top()};
    return request;
}

} // namespace levelweft
