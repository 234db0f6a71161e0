#include "core/sketch/sketch_recipe.h"

#include "core/base/registry.h"
#include "core/model/level_settings.h"
#include "core/sketch/legend.h"
#include "core/sketch/map_frame.h"
#include "core/sketch/page_shift.h"
#include "core/sketch/photograph.h"
#include "core/sketch/sketch_file.h"

#include <QFileInfo>
#include <QJsonArray>

namespace levelweft {
namespace {

/// The key in a recipe's data of a drawing's size. An image's size is stored as its map frame instead.
constexpr const char* pageKey = "page";

const QStringList shapeModeNames = {"auto", "fill", "exact"};

Grid gridOf(const Values& values) {
    const double cellSize = values.number("cell-size");
    return {values.text("plane") == "XZ" ? Plane::XZ : Plane::XY, cellSize > 0 ? cellSize : 1};
}

SketchLayout layoutOf(const RecipeState& state) {
    const QPoint origin = state.values.point("origin");
    return {state.grid, std::max(state.values.number("units"), 1e-6),
            Cell{origin.x(), origin.y()} + state.place.at,
            static_cast<ShapeMode>(shapeModeNames.indexOf(state.values.text("shapes")))};
}

/// The size of the sketch's page in cells.
QSize pageOf(const Sketch& sketch, const RecipeState& state) {
    const QSizeF cells = sketch.page / layoutOf(state).units;
    return QRectF({}, cells.boundedTo({Grid::farthestCell, Grid::farthestCell})).toAlignedRect().size();
}

OwnGrid ownGrid(const RecipeState& state) {
    const Cell origin = layoutOf(state).origin;
    const QJsonValue page = state.data[state.data.contains(pageKey) ? pageKey : mapFrameKey];
    return {.level = state.grid,
            .origin = QPointF(origin.u, origin.v),
            .extent = {0, 0, page["width"].toInt(), page["height"].toInt()}};
}

double unitsFor(const Sketch& sketch, const Values& values) {
    if (values.number("units") > 0) {
        return values.number("units");
    }
    if (sketch.hints.units > 0) {
        return sketch.hints.units;
    }
    return sketch.isDrawing() ? sketch.likelyUnits() : 1;
}

/// Notes for the designer when the units per cell were chosen automatically.
QStringList unitsNotes(const Sketch& sketch, double units) {
    if (sketch.hints.units > 0) {
        return {};
    }
    if (sketch.isDrawing()) {
        return {QString("Guessed the units per cell: %1. Set units to choose another size.")
                    .arg(valueText(units))};
    }
    if (const double factor = sketch.scaleFactor(); factor > 1) {
        return {
            QString("This looks like pixel art scaled up %1 times; set units to %1 for one cell per block.")
                .arg(factor)};
    }
    return {};
}

Result<> storeSketch(RecipeState& state, const SketchFile& file, const Palette& palette) {
    const Sketch& sketch = *file.sketch;
    state.values.set("units", unitsFor(sketch, state.values));
    const Result<Legend> legend = legendOf(sketch, state.values, palette, state.grid);
    if (!legend) {
        return fail(legend.error());
    }
    if (state.values.text("unmapped") != "skip") {
        if (const Result<> checked = checkUnmappedColors(sketch, *legend, state.data.isEmpty()); !checked) {
            return checked;
        }
    }
    state.data = {{"copy", file.copy}, {"legend", legendJson(sketch, *legend)}};
    if (sketch.edition > SketchEdition::First) {
        state.data["edition"] = static_cast<int>(sketch.edition);
    }
    if (!sketch.isDrawing()) {
        state.data[mapFrameKey] = frameJson({state.values.point("origin"), pageOf(sketch, state)});
    } else {
        state.data[pageKey] = frameJson({{}, pageOf(sketch, state)});
    }
    return {};
}

Result<> prepare(RecipeState& state, const Palette& palette, const Assets& assets) {
    const QString path = state.values.text("file");
    if (path.isEmpty()) {
        return fail("no sketch file is set");
    }
    return loadSketch(path, assets, editionOf(state.data))
        .and_then([&](const SketchFile& file) { return storeSketch(state, file, palette); })
        .map_error([&](const Error& error) { return error.in(path); });
}

Result<SketchFile> storedSketch(const RecipeState& state, const Assets& assets) {
    return sketchFromCopy(state.data["copy"].toString(), assets, editionOf(state.data));
}

Result<RecipeOutput> generate(const RecipeState& state, const Assets& assets, const Progress& progress) {
    return storedSketch(state, assets)
        .and_then([&](const SketchFile& file) {
            const Sketch& sketch = *file.sketch;
            Result<RecipeOutput> output = sketch.objects(
                legendFromJson(sketch, state.data["legend"].toObject()), layoutOf(state), progress);
            if (output) {
                output->notes += unusedRuleNotes(sketch, state.values) + sketch.notes;
            }
            return output;
        })
        .map_error([&](const Error& error) { return error.in(state.values.text("file")); });
}

/// Hand edits follow the drawing when it is read at another scale, or when its page grows or is cropped.
Realignment realign(const RecipeState& before, const RecipeState& after, const Assets& assets) {
    const double scale = layoutOf(before).units / layoutOf(after).units;
    const Realignment rescaled{scale, QPointF(1, 1) * (scale - 1) / 2};
    if (before.data["copy"] == after.data["copy"]) {
        return rescaled;
    }
    const Result<SketchFile> old = storedSketch(before, assets);
    const Result<SketchFile> now = storedSketch(after, assets);
    const QSizeF cells =
        old && now ? now->sketch->page / layoutOf(after).units - old->sketch->page / layoutOf(before).units
                   : QSizeF(0, 0);
    // Rounds away from zero, since growing by part of a cell can move the drawing into the next cell.
    const auto whole = [](double count) {
        return static_cast<int>(std::clamp<double>(std::copysign(std::ceil(std::abs(count) - 1e-6), count),
                                                   -Grid::farthestCell, Grid::farthestCell));
    };
    const QSize growth(whole(cells.width()), whole(cells.height()));
    // A picture that was scaled up along with its units has as many cells as it had.
    if (growth.isNull() || scale != 1) {
        return growth.isNull() ? Realignment() : rescaled;
    }
    const Result<RecipeOutput> was = generate(before, assets, {});
    const Result<RecipeOutput> is = generate(after, assets, {});
    const Cell shift = was && is ? pageShift(was->objects, ownGrid(before), is->objects, ownGrid(after),
                                             {growth.width(), growth.height()})
                                 : Cell();
    return {1, QPointF(shift.u, shift.v)};
}

const Registration<Recipe> registration([] {
    Parameters parameters = {{.name = "file",
                              .label = "Sketch",
                              .type = Parameter::File,
                              .initial = "",
                              .help = "The PNG, BMP, GIF, SVG or SVGZ file that the level follows."}};
    std::ranges::copy(sketchParameters(), std::back_inserter(parameters));
    return Recipe{.order = 30,
                  .kind = sketchKind,
                  .label = "Sketch",
                  .parameters = parameters,
                  .grid = gridOf,
                  .ownGrid = ownGrid,
                  .generate = generate,
                  .reachesBeyondExtent = true,
                  .prepare = prepare,
                  .realign = realign};
});

} // namespace

const Parameters& sketchParameters() {
    static const Parameters parameters = {
        {.name = "map",
         .label = "Mapping",
         .type = Parameter::List,
         .initial = QJsonArray(),
         .help = "'#rrggbb=Prefab', which wins over the palette within the tolerance; '#rrggbb=' is "
                 "nothing. For SVG also '#id=', '.class=' and 'layer:label='."},
        {.name = "place",
         .label = "Placing",
         .type = Parameter::List,
         .initial = QJsonArray(),
         .help = "'#rrggbb=fill' fills cells; '#rrggbb=one' gives one object per shape or patch of pixels."},
        {.name = "unmapped",
         .label = "Unmapped colors",
         .type = Parameter::Choice,
         .initial = "keep",
         .choices = {"keep", "skip", "merge"},
         .choiceLabels = {{"keep", "keep: as Color_RRGGBB"},
                          {"skip", "skip: leave them out"},
                          {"merge", "merge: with the colors meant"}},
         .help = "Keep a color without a prefab as Color_RRGGBB, or skip it. Either way it is listed. merge "
                 "first joins grain and smoothed edges to the colors that were meant."},
        {.name = "tolerance",
         .label = "Tolerance",
         .initial = 8,
         .maximum = 255,
         .sliderMaximum = 64,
         .help =
             "How far each channel of a color may be from a mapped one, or from a commoner unmapped one."},
        {.name = "units",
         .label = "Units per cell",
         .type = Parameter::Number,
         .initial = 0,
         .maximum = 1e9,
         .sliderMaximum = 100,
         .help = "SVG user units, or pixels, in one cell. 0 guesses for SVG and is 1 for an image."},
        {.name = "shapes",
         .label = "Shapes",
         .type = Parameter::Choice,
         .initial = "auto",
         .choices = shapeModeNames,
         .choiceLabels = {{"auto", "auto: a circle is one object"},
                          {"fill", "fill: circles fill cells too"},
                          {"exact", "exact: a rectangle is one object"}},
         .help = "auto: a circle is one object and other shapes fill cells. fill: circles fill too. exact: a "
                 "rectangle is one object with its rotation and scale."},
        {.name = "cell-size",
         .label = "Cell size",
         .type = Parameter::Number,
         .initial = 0,
         .maximum = 10000,
         .sliderMaximum = 10,
         .help = "World units in one cell of a sketch. 0 is 1, or the size that it was exported with."},
        {.name = "plane",
         .label = "Plane",
         .type = Parameter::Choice,
         .initial = "auto",
         .choices = QStringList("auto") + planeNames(),
         .choiceLabels = planeLabels(),
         .help = "The plane that a sketch lies on. auto is XY, or the plane that it was exported from."},
        {.name = "origin",
         .label = "Origin",
         .type = Parameter::Point,
         .initial = "0,0",
         .minimum = -Grid::farthestCell,
         .maximum = Grid::farthestCell,
         .help = "The cell at a sketch's bottom left. An exported sketch remembers its own."}};
    return parameters;
}

Values settledValues(const Sketch& sketch, Values values) {
    const SketchHints& hints = sketch.hints;
    values.set("units", unitsFor(sketch, values));
    if (values.number("cell-size") == 0) {
        values.set("cell-size", hints.grid.cellSize);
    }
    if (values.text("plane") == "auto") {
        values.set("plane", planeNames()[static_cast<int>(hints.grid.plane)]);
    }
    if (values.point("origin").isNull()) {
        values.set("origin", QString("%1,%2").arg(hints.origin.u).arg(hints.origin.v));
    }
    return values;
}

Result<RecipeRequest> sketchRequest(const QString& path, const Values& values, const Level& level) {
    return values.completed(sketchParameters()).and_then([&](const Values& given) {
        return loadSketch(path, level.assets).map([&](const SketchFile& file) {
            Values settled = settledValues(*file.sketch, given);
            settled.set("file", QFileInfo(path).absoluteFilePath());
            return RecipeRequest{sketchKind, settled, {}, freeRecipeName(level.recipes, sketchKind)};
        });
    });
}

Result<Regenerated> importSketch(const QString& path, const Values& values, const Palette& palette,
                                 const Progress& progress, const Level& into) {
    Result<Regenerated> made = sketchRequest(path, values, into).and_then([&](const RecipeRequest& request) {
        return regenerate(into, request, palette, progress);
    });
    if (made && values.number("units") == 0) {
        const RecipeState& state = *made->level.recipes.back();
        made->notes =
            unitsNotes(*storedSketch(state, into.assets)->sketch, state.values.number("units")) + made->notes;
    }
    return made;
}

SketchEdition editionOf(const QJsonObject& data) {
    return data.contains("copy") && !data.contains("edition") ? SketchEdition::First : SketchEdition::Second;
}

QString linkedSketchPath(const RecipeState& state) {
    return state.kind == sketchKind ? state.values.text("file") : QString();
}

Result<bool> linkedSketchChanged(const RecipeState& state, const Assets& assets) {
    return loadSketch(linkedSketchPath(state), assets, editionOf(state.data))
        .map([&](const SketchFile& file) {
            // Two versions of the compressor may pack the same bytes differently.
            const QString copy = state.data["copy"].toString();
            return file.copy != copy && file.bytes != bytesOfCopy(copy);
        });
}

} // namespace levelweft
