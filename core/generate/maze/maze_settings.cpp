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

const QStringList& lockColors() {
    static const QStringList colors = {"Red", "Blue", "Green", "Yellow", "Orange", "Purple", "Cyan", "Pink"};
    return colors;
}

const Parameters& mazeParameters() {
    static const Parameters parameters = {
        {.name = "size",
         .label = "Size",
         .type = Parameter::Size,
         .initial = "16x12",
         .minimum = 1,
         .maximum = limits::mazeCells,
         .sliderMaximum = 100,
         .help = "Cells across and up. In blocks and city styles, W x H cells are (2W+1) x (2H+1) tiles."},
        {.name = "seed",
         .label = "Seed",
         .initial = 1,
         .minimum = 0,
         .maximum = 4294967295,
         .sliderMaximum = 200,
         .help = "The same seed and settings always give the same maze."},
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
        {.name = "keys",
         .label = "Keys",
         .initial = 0,
         .maximum = 8,
         .group = "Puzzle",
         .help = "Colored keys, each with a door that the way out passes."},
        {.name = "switches",
         .label = "Switches",
         .initial = 0,
         .maximum = 8,
         .group = "Puzzle",
         .help = "Switches, each with a gate that the way out passes."},
        {.name = "enemies",
         .label = "Enemies",
         .initial = 0,
         .maximum = 1'000'000,
         .sliderMaximum = 40,
         .group = "Puzzle",
         .help = "Enemies of several kinds, away from the spawn."},
        {.name = "coins",
         .label = "Coins",
         .type = Parameter::Number,
         .initial = 0.5,
         .maximum = 1,
         .group = "Puzzle",
         .help = "The share of dead ends that hold a coin."},
        {.name = "next",
         .label = "Next level",
         .type = Parameter::Text,
         .initial = "",
         .group = "Puzzle",
         .help = "The level that the Exit leads to, such as Level2."},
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
        {.name = "join",
         .label = "Join up",
         .type = Parameter::Flag,
         .initial = false,
         .group = "Layout",
         .help =
             "Open the outer wall wherever a way leads up to it. A maze that is added to a level starts so."},
        {.name = "mask",
         .label = "Shape",
         .type = Parameter::File,
         .initial = "",
         .group = "Layout",
         .help = "A picture whose shape the maze takes: its opaque part, or its dark part if it has no "
                 "transparency."},
    };
    return parameters;
}

MazeSettings::MazeSettings(const Values& values)
    : width(values.size("size").width()), height(values.size("size").height()), seed(values.integer("seed")),
      algorithm(values.text("algorithm")),
      style(static_cast<MazeStyle>(styleNames.indexOf(values.text("style")))), braid(values.number("braid")),
      rooms(static_cast<int>(values.integer("rooms"))), straightness(values.number("straightness")),
      symmetry(static_cast<Symmetry>(symmetryNames.indexOf(values.text("symmetry")))),
      keys(static_cast<int>(values.integer("keys"))), switches(static_cast<int>(values.integer("switches"))),
      enemies(static_cast<int>(values.integer("enemies"))), coins(values.number("coins")),
      next(values.text("next")) {}

} // namespace levelweft
