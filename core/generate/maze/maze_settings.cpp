#include "core/generate/maze/maze_settings.h"

#include "core/base/limits.h"
#include "core/generate/maze/passages.h"

namespace levelweft {
namespace {

const QStringList styleNames = {"blocks", "walls", "city"};
const QStringList symmetryNames = {"none", "mirror", "rotate"};

QStringList algorithmNames() {
    QStringList names;
    for (const MazeAlgorithm& algorithm : mazeAlgorithms()) {
        names += algorithm.name;
    }
    return names;
}

} // namespace

Parameters mazeParameters() {
    Parameters parameters = {
        {.name = "size",
         .label = "Size",
         .type = Parameter::Size,
         .initial = "16x12",
         .minimum = 1,
         .maximum = limits::mazeCells,
         .sliderMaximum = 100,
         .help = "Cells across and up. In blocks and city styles, W x H cells are (2W+1) x (2H+1) tiles."},
        seedParameter("maze"),
        {.name = "algorithm",
         .label = "Algorithm",
         .type = Parameter::Choice,
         .initial = "backtracker",
         .choices = algorithmNames(),
         .help = "How passages are carved: backtracker winds the most, and prim branches the most."},
        {.name = "style",
         .label = "Style",
         .type = Parameter::Choice,
         .initial = "blocks",
         .choices = styleNames,
         .help = "Walls as whole tiles, as thin walls on cell edges, or as buildings along streets."},
    };
    const Parameters layout = {
        {.name = "floors",
         .label = "Floors",
         .initial = 1,
         .minimum = 1,
         .maximum = 64,
         .sliderMaximum = 8,
         .group = "Layout",
         .help = "Storeys, joined by stairs. The way leads from the lowest to the highest."},
        {.name = "stairs",
         .label = "Stairs",
         .initial = 2,
         .minimum = 1,
         .maximum = 10'000,
         .sliderMaximum = 10,
         .group = "Layout",
         .help = "The most flights of stairs between two floors. With more, the way goes up and down more."},
        {.name = "bridges",
         .label = "Bridges",
         .initial = 0,
         .maximum = 1'000'000,
         .sliderMaximum = 40,
         .group = "Layout",
         .help = "Places where one passage crosses over another."},
        {.name = "corridor",
         .label = "Corridor width",
         .initial = 1,
         .minimum = 1,
         .maximum = 64,
         .sliderMaximum = 8,
         .group = "Layout",
         .help =
             "How many times wider than its walls a passage is. With thin walls, set the tile size instead."},
        {.name = "braid",
         .label = "Braid",
         .type = Parameter::Number,
         .initial = 0,
         .maximum = 1,
         .group = "Layout",
         .help = "The share of dead ends that are opened into loops."},
        {.name = "rooms",
         .label = "Rooms",
         .initial = 0,
         .maximum = 10'000,
         .sliderMaximum = 20,
         .group = "Layout",
         .help = "Open rooms, or plazas in a city."},
        {.name = "straightness",
         .label = "Straightness",
         .type = Parameter::Number,
         .initial = 0,
         .maximum = 1,
         .group = "Layout",
         .help = "How much passages prefer to run straight on."},
        {.name = "symmetry",
         .label = "Symmetry",
         .type = Parameter::Choice,
         .initial = "none",
         .choices = symmetryNames,
         .group = "Layout",
         .help = "Whether the right half is the left half mirrored, or turned half round."},
        joinParameter("maze"),
        {.name = "mask",
         .label = "Shape",
         .type = Parameter::File,
         .initial = "",
         .group = "Layout",
         .help = "A picture whose shape the maze takes: its opaque part, or its dark part if it has no "
                 "transparency."},
    };
    std::ranges::copy(puzzleParameters(0.5), std::back_inserter(parameters));
    std::ranges::copy(layout, std::back_inserter(parameters));
    return parameters;
}

MazeSettings::MazeSettings(const Values& values)
    : PuzzleSettings(values), width(values.size("size").width()), height(values.size("size").height()),
      algorithm(values.text("algorithm")),
      style(static_cast<WallStyle>(styleNames.indexOf(values.text("style")))), braid(values.number("braid")),
      rooms(static_cast<int>(values.integer("rooms"))), straightness(values.number("straightness")),
      symmetry(static_cast<Symmetry>(symmetryNames.indexOf(values.text("symmetry")))),
      floors(std::max(static_cast<int>(values.integer("floors")), 1)),
      stairs(static_cast<int>(values.integer("stairs"))),
      bridges(static_cast<int>(values.integer("bridges"))),
      corridor(style == WallStyle::Thin ? 1 : std::max(static_cast<int>(values.integer("corridor")), 1)) {}

Tiles::Form MazeSettings::form() const {
    return {{2 * width + 1, 2 * height + 1},
            true,
            style == WallStyle::Thin ? Tiles::Footing::MazeCells : Tiles::Footing::Anywhere,
            symmetry};
}

OwnGrid mazeGrid(const RecipeState& state) {
    const MazeSettings settings(state.values);
    const QSize tiles = settings.form().size;
    const double size = state.place.tileSize;
    const QPointF corner = QPointF(state.place.at.u, state.place.at.v) - QPointF(0.5, 0.5);
    const auto padded = [&](int count, int axis) {
        return state.data[mazeRegionKey][axis].toInt() / state.place.tileSize == count + 1 ? count + 1
                                                                                           : count;
    };
    OwnGrid grid{state.grid, corner + QPointF(size, size) / 2, size, {{}, tiles}};
    if (settings.style == WallStyle::Thin) {
        grid = {state.grid, corner, size / 2, {{}, tiles}, true};
    } else if (settings.corridor > 1) {
        grid.step = size * (settings.corridor + 1) / 2;
        grid.evenWidth = size;
    } else {
        grid.extent.setSize({padded(tiles.width(), 0), padded(tiles.height(), 1)});
    }
    grid.base = state.elevation;
    if (settings.floors > 1 || settings.bridges > 0) {
        grid.storeys = settings.floors;
        // The most that stairs climb over two walls and a cell, with steps that are one cell high.
        grid.storeyHeight = (3 * size + 1) * state.grid.cellSize;
    }
    return grid;
}

TileDrawing mazeDrawing(const RecipeState& state, double height) {
    const MazeSettings settings(state.values);
    return {state, mazeGrid(state), settings.form(), settings.style, height};
}

} // namespace levelweft
