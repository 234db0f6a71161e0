#include "core/base/registry.h"
#include "core/edit/track/track_buttons.h"
#include "core/generate/track/plan_placer.h"
#include "core/generate/track/planning.h"
#include "core/generate/track/track_following.h"
#include "core/generate/track/track_objects.h"
#include "core/generate/track/wandering.h"
#include "core/model/palette/palette_json.h"

#include <QCryptographicHash>
#include <QJsonDocument>

namespace levelweft {
namespace {

// The members of the recipe's data, besides those of the plan.
/// A hash of the settings that the plan was made with.
constexpr const char* plannedForKey = "plannedFor";
constexpr const char* furnishingsKey = "furnishings";

Parameters trackParameters() {
    const auto count = [](const char* name, const char* label, int initial, int slider, const char* help) {
        return Parameter{.name = name,
                         .label = label,
                         .initial = initial,
                         .maximum = 100'000,
                         .sliderMaximum = static_cast<double>(slider),
                         .group = "On the way",
                         .help = help};
    };
    return {
        {.name = "length",
         .label = "Length",
         .initial = 60,
         .minimum = 2,
         .maximum = 100'000,
         .sliderMaximum = 400,
         .help = "How many pieces to lay."},
        {.name = "seed",
         .label = "Seed",
         .initial = 1,
         .maximum = 4294967295,
         .sliderMaximum = 200,
         .help = "The same seed, settings and pieces always give the same track."},
        {.name = "turns",
         .label = "Turns",
         .type = Parameter::Number,
         .initial = 0.35,
         .maximum = 1,
         .help = "The share of pieces that turn."},
        {.name = "climbs",
         .label = "Climbs",
         .type = Parameter::Number,
         .initial = 0.15,
         .maximum = 1,
         .help = "The share of pieces that go up or down."},
        {.name = "pieces",
         .label = "Pieces",
         .type = Parameter::Text,
         .initial = "",
         .help = "The prefabs to lay, with commas between them. By default, all of the project's pieces."},
        count("gaps", "Gaps", 0, 30, "How many gaps to jump."),
        count("portals", "Portals", 0, 10, "How many portal pairs."),
        count("coins", "Coins", 10, 100, "How many coins."),
        count("enemies", "Enemies", 0, 30, "How many enemies."),
        {.name = "next",
         .label = "Next level",
         .type = Parameter::Text,
         .initial = "",
         .group = "On the way",
         .help = "The level that the exit leads to."}};
}

/// Returns the pieces that the settings name, or all the project's pieces if they name none.
Result<std::vector<Prefab>> namedPieces(const Values& values, const Palette& palette) {
    const std::vector<Prefab> all = piecesOf(palette);
    std::vector<Prefab> named;
    for (const QString& word : values.text("pieces").split(',')) {
        const auto piece = std::ranges::find(all, Name(word.trimmed()), &Prefab::name);
        if (piece != all.end()) {
            named.push_back(*piece);
        } else if (!word.trimmed().isEmpty()) {
            return fail(QString("\"%1\" is not a track piece of this project").arg(word.trimmed()));
        }
    }
    return named.empty() ? all : named;
}

bool namesPieces(const Values& values) {
    return !values.text("pieces").remove(',').trimmed().isEmpty();
}

bool canGenerateWith(const Prefab& piece) {
    return std::ranges::any_of(movesOf({piece}, Grid()), isGeneratedWith);
}

/// Returns the pieces that the settings name. If they name none, returns the kit of `begunWith`, or else the
/// first kit that fits the level.
Result<std::vector<Prefab>> chosenKit(const RecipeState& state, const Palette& palette, Name begunWith = {}) {
    return namedPieces(state.values, palette)
        .and_then([&](std::vector<Prefab> pieces) -> Result<std::vector<Prefab>> {
            const auto misfits = [&](const Prefab& piece) { return !fitsCells(piece, state.grid.cellSize); };
            if (const auto misfit = std::ranges::find_if(pieces, misfits);
                namesPieces(state.values) && misfit != pieces.end()) {
                return fail(QString("%1 is made for cells of %2, and this level's are %3")
                                .arg(misfit->name.text(), valueText(misfit->track.cellSize),
                                     valueText(state.grid.cellSize)));
            }
            std::erase_if(pieces, misfits);
            const auto first = std::ranges::find_if(pieces, canGenerateWith);
            if (first == pieces.end()) {
                return fail(
                    "none of these pieces can be laid: each forks, has no button or has a weight of 0");
            }
            const auto begun = std::ranges::find(pieces, begunWith, &Prefab::name);
            const std::vector<Prefab> begunKit = kitOf(begun == pieces.end() ? *first : *begun, palette);
            return namesPieces(state.values)
                       ? pieces
                       : (std::ranges::any_of(begunKit, canGenerateWith) ? begunKit : kitOf(*first, palette));
        });
}

Grid firstGridOfTrack(const RecipeState& state, const Palette& palette) {
    const Values& values = state.values;
    const std::vector<Prefab> pieces = namedPieces(values, palette).value_or(std::vector<Prefab>());
    const auto first = std::ranges::find_if(pieces, canGenerateWith);
    return {Plane::XZ,
            first != pieces.end() && first->track.cellSize != 0 ? first->track.cellSize : defaultTrackStep};
}

/// Hashes exactly the inputs that decide the layout on free ground.
QString layoutHash(const RecipeState& state, const std::vector<Prefab>& kit) {
    QJsonArray inputs;
    for (const char* name : {"length", "seed", "turns", "climbs", "gaps", "portals"}) {
        inputs += state.values.json()[name];
    }
    for (const PieceMove& move : movesOf(kit, Grid())) {
        const RoadEnd end = move.endAfter({});
        inputs += QJsonArray{end.cell.u, end.cell.v, end.height, end.heading, move.weight, move.forks()};
    }
    return QCryptographicHash::hash(QJsonDocument(inputs).toJson(), QCryptographicHash::Sha1)
        .toHex()
        .left(16);
}

OwnGrid trackGrid(const RecipeState& state) {
    const QJsonValue extent = state.data[extentKey];
    const auto part = [&](int at) { return std::clamp(extent[at].toInt(), -100'000'000, 100'000'000); };
    return {state.grid, QPointF(state.place.at.u, state.place.at.v), 1,
            QRect(part(0), part(1), part(2), part(3))};
}

/// The kit that the stored plan was made with, as the palette now has it.
Result<std::vector<Prefab>> presentKit(const RecipeState& state, const Palette& palette) {
    return chosenKit(state, palette, Name(state.data[planKey][u"kit"][0][u"name"].toString()));
}

Result<> prepareTrack(RecipeState& state, const Palette& palette, const Assets& /*assets*/) {
    if (state.grid.plane != Plane::XZ) {
        return fail("a track lies on the XZ plane, and this level is on XY");
    }
    QJsonArray furnishings;
    for (const QString& name : furnishingNames()) {
        if (const Prefab prefab = palette.describe(Name(name));
            prefab.rotation != Vec3() || prefab.height != 0) {
            furnishings += placementJsonOf(prefab);
        }
    }
    state.data[furnishingsKey] = furnishings;
    return presentKit(state, palette).map([&](const std::vector<Prefab>& kit) {
        // The ground is leveled before `look` makes the real plan, so a provisional plan gives it an extent
        // to level.
        if (state.data.value(plannedForKey).toString() != layoutHash(state, kit)) {
            noteExtent(state, planTrack(kit, state.values, {}));
        }
    });
}

/// Converts a plan to the moves of `kit`, and drops the pieces that `kit` lacks.
TrackPlan withKit(TrackPlan plan, const std::vector<Prefab>& kit) {
    const PieceMoves before = plan.moves();
    plan.kit = kit;
    const PieceMoves after = plan.moves();
    for (PlannedPiece& piece : plan.pieces) {
        const PieceMove& old = before[piece.move];
        piece.move = static_cast<int>(std::ranges::find_if(after,
                                                           [&](const PieceMove& move) {
                                                               return move.prefab == old.prefab &&
                                                                      move.enter == old.enter &&
                                                                      move.leave == old.leave;
                                                           }) -
                                      after.begin());
    }
    std::erase_if(plan.pieces, [&](const PlannedPiece& piece) { return piece.move == std::ssize(after); });
    return plan;
}

void lookRoundTrack(RecipeState& state, const Surroundings& surroundings) {
    const Palette& palette = surroundings.prefabs.palette();
    Result<std::vector<Prefab>> kit = presentKit(state, palette);
    if (!kit) {
        return;
    }
    const Result<TrackPlan> last = storedPlan(state);
    const auto pinCount = [&] { return static_cast<qint64>(state.pins.allCells().size()); };
    TrackPlan plan = last.value_or(TrackPlan());
    if (plan.moves().size() == movesOf(*kit, Grid()).size() &&
        state.data.value(plannedForKey).toString() == layoutHash(state, *kit) &&
        pinCount() >= state.data.value(plannedPinsKey).toInteger() &&
        fitsSurroundings(plan, state, surroundings)) {
        plan.kit = *kit;
    } else {
        TrackSite site = siteOf(state, surroundings, withKit(plan, *kit));
        if (site.kept.empty()) {
            kit = chosenKit(state, palette, site.begunWith);
        }
        plan = planTrack(*kit, state.values, std::move(site));
        state.data[plannedForKey] = layoutHash(state, *kit);
        PlanPlacer(plan, state).unpinPieces(state.pins);
        state.data[plannedPinsKey] = pinCount();
    }
    storePlan(state, plan);
}

void widenTrackPins(const RecipeState& state, const ObjectStore& /*objects*/, PrefabTable& /*prefabs*/,
                    Pins& pins) {
    if (!pins.isEmpty()) {
        const TrackPlan plan = storedPlan(state).value_or(TrackPlan());
        PlanPlacer(plan, state).widen(pins);
    }
}

Result<RecipeOutput> generateTrack(const RecipeState& state, const Assets& /*assets*/,
                                   const Progress& /*progress*/) {
    Palette furnishings;
    for (const QJsonValue entry : state.data[furnishingsKey].toArray()) {
        const Result<Prefab> prefab = prefabFromJson(entry.toObject(), {});
        if (!prefab) {
            return fail(prefab.error());
        }
        furnishings.put(*prefab);
    }
    return storedPlan(state).map(
        [&](const TrackPlan& plan) { return trackObjects(plan, state, furnishings); });
}

const Registration<Recipe> registration([] {
    Recipe recipe{.order = 15, .kind = trackKind, .label = "Track", .parameters = trackParameters()};
    recipe.grid = [](const Values&) { return Grid{Plane::XZ, defaultTrackStep}; };
    recipe.firstGrid = firstGridOfTrack;
    recipe.ownGrid = trackGrid;
    recipe.generate = generateTrack;
    recipe.reachesBeyondExtent = true;
    recipe.routesAroundObstacles = true;
    recipe.prepare = prepareTrack;
    recipe.look = lookRoundTrack;
    recipe.widenPins = widenTrackPins;
    recipe.followEdit = followMovedTrack;
    return recipe;
});

} // namespace
} // namespace levelweft
