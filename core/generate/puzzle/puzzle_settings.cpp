#include "core/generate/puzzle/puzzle_settings.h"

namespace levelweft {

Parameter seedParameter(const QString& made) {
    return {.name = "seed",
            .label = "Seed",
            .initial = 1,
            .minimum = 0,
            .maximum = 4294967295,
            .sliderMaximum = 200,
            .help = "The same seed and settings always give the same " + made + '.'};
}

Parameter joinParameter(const QString& made) {
    return {.name = "join",
            .label = "Join up",
            .type = Parameter::Flag,
            .initial = false,
            .group = "Layout",
            .help = "Open the outer wall wherever a way leads up to it. A " + made +
                    " that is added to a level starts so."};
}

Parameters puzzleParameters(double coins) {
    return {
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
         .initial = coins,
         .maximum = 1,
         .group = "Puzzle",
         .help = "The share of dead ends that hold a coin."},
        {.name = "next",
         .label = "Next level",
         .type = Parameter::Text,
         .initial = "",
         .group = "Puzzle",
         .help = "The level that the Exit leads to, such as Level2."},
    };
}

const QStringList& lockColors() {
    static const QStringList colors = {"Red", "Blue", "Green", "Yellow", "Orange", "Purple", "Cyan", "Pink"};
    return colors;
}

PuzzleSettings::PuzzleSettings(const Values& values)
    : seed(values.integer("seed")), keys(static_cast<int>(values.integer("keys"))),
      switches(static_cast<int>(values.integer("switches"))),
      enemies(static_cast<int>(values.integer("enemies"))), coins(values.number("coins")),
      next(values.text("next")) {}

} // namespace levelweft
