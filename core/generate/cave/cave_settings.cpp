#include "core/generate/cave/cave_settings.h"

#include "core/base/limits.h"

namespace levelweft {

Parameters caveParameters() {
    Parameters parameters = {{.name = "size",
                              .label = "Size",
                              .type = Parameter::Size,
                              .initial = "64x48",
                              .minimum = 4,
                              .maximum = 2 * limits::mazeCells + 1,
                              .sliderMaximum = 200,
                              .help = "Tiles across and up, with the outer wall."},
                             seedParameter("cave"),
                             {.name = "view",
                              .label = "Seen from",
                              .type = Parameter::Choice,
                              .initial = "above",
                              .choices = {"above", "side"},
                              .help = "From the side it is a platformer, with ladders and platforms where "
                                      "the level's jump falls short."}};
    const Parameters layout = {
        {.name = "cavern-size",
         .label = "Cavern size",
         .initial = 13,
         .minimum = 6,
         .maximum = 200,
         .sliderMaximum = 40,
         .group = "Layout",
         .help = "Tiles from one cavern to the next, and the most along a plain room."},
        {.name = "openness",
         .label = "Openness",
         .type = Parameter::Number,
         .initial = 0.45,
         .maximum = 1,
         .group = "Layout",
         .help = "From bare tunnels to caverns that run into each other."},
        {.name = "loops",
         .label = "Loops",
         .type = Parameter::Number,
         .initial = 0.05,
         .maximum = 1,
         .group = "Layout",
         .help = "The share of neighboring caverns that get a second way between them."},
        {.name = "rooms",
         .label = "Rooms",
         .initial = 0,
         .maximum = 10'000,
         .sliderMaximum = 30,
         .group = "Layout",
         .help = "Rooms joined by corridors, in place of caverns. They are the project's saved groups, if "
                 "any of those is a room."},
        {.name = "room-names",
         .label = "Saved rooms",
         .type = Parameter::Text,
         .initial = "",
         .group = "Layout",
         .help = "The saved groups to use as rooms, with commas between them. By default, all that are built "
                 "like one."},
        joinParameter("cave")};
    std::ranges::copy(puzzleParameters(0), std::back_inserter(parameters));
    std::ranges::copy(layout, std::back_inserter(parameters));
    return parameters;
}

CaveSettings::CaveSettings(const Values& values)
    : PuzzleSettings(values), size(values.size("size")), isSeenFromSide(values.text("view") == "side"),
      cavernSize(static_cast<int>(values.integer("cavern-size"))), openness(values.number("openness")),
      loops(values.number("loops")), rooms(static_cast<int>(values.integer("rooms"))) {}

OwnGrid caveGrid(const RecipeState& state) {
    const double size = state.place.tileSize;
    return {.level = state.grid,
            .origin = QPointF(state.place.at.u, state.place.at.v) + QPointF(size - 1, size - 1) / 2,
            .step = size,
            .extent = {{}, state.values.size("size")},
            .base = state.elevation};
}

TileDrawing caveDrawing(const RecipeState& state, double height) {
    const CaveSettings settings(state.values);
    const Tiles::Form form{.size = settings.size,
                           .footing =
                               settings.isSeenFromSide ? Tiles::Footing::Ground : Tiles::Footing::Anywhere};
    return {state, caveGrid(state), form, WallStyle::Blocks, height};
}

} // namespace levelweft
