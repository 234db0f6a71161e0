#include "core/sketch/sketch_recipe.h"

#include "core/base/registry.h"
#include "core/model/level_settings.h"
#include "core/sketch/legend.h"
#include "core/sketch/map_frame.h"
#include "core/sketch/photograph.h"
#include "core/sketch/sketch_file.h"

#include <QFileInfo>
#include <QJsonArray>

namespace levelweft {
namespace {

const QStringList shapeModeNames = {"auto", "fill", "exact"};

Grid gridOf(const Values& values) {
    const double cellSize = values.number("cell-size");
    return {values.text("plane") == "XZ" ? Plane::XZ : Plane::XY, cellSize > 0 ? cellSize : 1};
}

SketchLayout layoutOf(const RecipeState& state) {
    const QPoint origin = state.values.point("origin");
    return {state.grid,
            std::max(state.values.number("units"), 1e-6),
            {origin.x(), origin.y()},
            static_cast<ShapeMode>(shapeModeNames.indexOf(state.values.text("shapes")))};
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

/// What the designer should hear about units that they did not choose.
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

Result<> copyInto(RecipeState& state, const SketchFile& file, const Palette& palette) {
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
        const SketchLayout layout = layoutOf(state);
        const QSize size = QRectF({}, sketch.page / layout.units).toAlignedRect().size();
        state.data[mapFrameKey] = frameJson({QPoint(layout.origin.u, layout.origin.v), size});
    }
    return {};
}

Result<> prepare(RecipeState& state, const Palette& palette) {
    const QString path = state.values.text("file");
    if (path.isEmpty()) {
        return fail("no sketch file is set");
    }
    return loadSketch(path, editionOf(state.data))
        .and_then([&](const SketchFile& file) { return copyInto(state, file, palette); })
        .map_error([&](const Error& error) { return error.in(path); });
}

Result<RecipeOutput> generate(const RecipeState& state, const Progress& progress) {
    return sketchFromCopy(state.data["copy"].toString(), editionOf(state.data))
        .and_then([&](const SketchFile& file) {
            const Sketch& sketch = *file.sketch;
            Result<RecipeOutput> output = sketch.objects(
                legendFromJson(sketch, state.data["legend"].toObject()), layoutOf(state), progress);
            if (output) {
                output->notes += idleRuleNotes(sketch, state.values) + sketch.notes;
            }
            return output;
        })
        .map_error([&](const Error& error) { return error.in(state.values.text("file")); });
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
                  .generate = generate,
                  .prepare = prepare};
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

Result<Regenerated> importSketch(const QString& path, const Values& values, const Palette& palette,
                                 const Progress& progress) {
    const Result<Values> given = values.completed(sketchParameters());
    const Result<SketchFile> file = given ? loadSketch(path) : fail(given.error());
    if (!file) {
        return fail(file.error());
    }
    Values settled = settledValues(*file->sketch, *given);
    settled.set("file", QFileInfo(path).absoluteFilePath());
    Result<Regenerated> made = regenerate({}, {sketchKind, settled}, palette, progress);
    if (made && given->number("units") == 0) {
        made->notes = unitsNotes(*file->sketch, settled.number("units")) + made->notes;
    }
    return made;
}

SketchEdition editionOf(const QJsonObject& data) {
    return data.contains("copy") && !data.contains("edition") ? SketchEdition::First : SketchEdition::Second;
}

QString linkedSketchPath(const Level& level) {
    return level.recipe && level.recipe->kind == sketchKind ? level.recipe->values.text("file") : QString();
}

Result<bool> linkedSketchChanged(const Level& level) {
    return loadSketch(linkedSketchPath(level), editionOf(level.recipe->data))
        .map([&](const SketchFile& file) {
            // Two versions of the compressor may pack the same bytes differently.
            const QString copy = level.recipe->data["copy"].toString();
            return file.copy != copy && file.bytes != bytesOfCopy(copy);
        });
}

} // namespace levelweft
