#include "core/model/level_settings.h"

namespace levelweft {

const QStringList& planeNames() {
    static const QStringList names = {"XY", "XZ"};
    return names;
}

QHash<QString, QString> planeLabels() {
    return {{"XY", "XY: side view"}, {"XZ", "XZ: top-down"}};
}

const Parameters& settingParameters() {
    static const Parameters parameters = {
        {.name = "plane",
         .label = "Plane",
         .type = Parameter::Choice,
         .initial = "XZ",
         .choices = planeNames(),
         .choiceLabels = planeLabels(),
         .help = "XY is seen from the side, XZ from above. Objects stay where they are."},
        {.name = "cellSize",
         .label = "Cell size",
         .type = Parameter::Number,
         .initial = 1,
         .minimum = 0.001,
         .maximum = 10000,
         .sliderMaximum = 10,
         .help = "The width of a grid cell in world units. Objects stay where they are."},
        {.name = "movement",
         .label = "Movement",
         .type = Parameter::Choice,
         .initial = "auto",
         .choices = QStringList("auto") + movementNames(),
         .help = "How the checker and the playtest move the player."},
        {.name = "jumpHeight",
         .label = "Jump height",
         .initial = MovementRules().jumpHeight,
         .minimum = 0,
         .maximum = 16,
         .group = "Platformer",
         .help = "The highest ledge that a platformer's jump reaches, in cells."},
        {.name = "jumpDistance",
         .label = "Jump distance",
         .initial = MovementRules().jumpDistance,
         .minimum = 1,
         .maximum = 16,
         .group = "Platformer",
         .help = "The widest gap that a platformer's jump clears on the level, in cells."},
        {.name = "doubleJump",
         .label = "Double jump",
         .type = Parameter::Flag,
         .initial = MovementRules().doubleJump,
         .group = "Platformer",
         .help = "The player can jump once more while in the air."},
        {.name = "playerWidth",
         .label = "Player width",
         .type = Parameter::Number,
         .initial = MovementRules().playerWidth,
         .minimum = 0.25,
         .maximum = 4,
         .group = "Platformer",
         .help = "In cells. It is rounded up to a quarter of a cell."},
        {.name = "playerHeight",
         .label = "Player height",
         .type = Parameter::Number,
         .initial = MovementRules().playerHeight,
         .minimum = 0.5,
         .maximum = 4,
         .group = "Platformer",
         .help = "In cells. It is rounded up to an eighth of a cell."},
        {.name = "trackGap",
         .label = "Track gap",
         .initial = MovementRules().trackGap,
         .minimum = 0,
         .maximum = 8,
         .group = "Seen from above",
         .help = "How many missing tiles a jump clears between any two loose ends of a track."},
        {.name = "maxSlope",
         .label = "Steepest slope",
         .initial = MovementRules().maxSlope,
         .minimum = 0,
         .maximum = 90,
         .group = "Seen from above",
         .help = "The steepest terrain that can be walked, in degrees."},
    };
    return parameters;
}

Values settingsOf(const Level& level) {
    const MovementRules& rules = level.rules;
    return Values(QJsonObject{
        {"plane", planeNames()[static_cast<int>(level.grid.plane)]},
        {"cellSize", level.grid.cellSize},
        {"movement", rules.movement ? movementNames()[static_cast<int>(*rules.movement)] : "auto"},
        {"jumpHeight", rules.jumpHeight},
        {"jumpDistance", rules.jumpDistance},
        {"trackGap", rules.trackGap},
        {"maxSlope", rules.maxSlope},
        {"playerWidth", rules.playerWidth},
        {"playerHeight", rules.playerHeight},
        {"doubleJump", rules.doubleJump}});
}

QJsonObject storedSettingsOf(const Level& level) {
    QJsonObject stored = settingsOf(level).json();
    const Values defaults(settingParameters());
    for (const char* name : {"maxSlope", "playerWidth", "playerHeight", "doubleJump"}) {
        if (stored.value(name) == defaults.json().value(name)) {
            stored.remove(name);
        }
    }
    return stored;
}

Result<Level> withSettings(Level level, const Values& values) {
    Values merged = settingsOf(level);
    for (const QString& name : values.json().keys()) {
        merged.set(name, values.json()[name]);
    }
    return merged.completed(settingParameters()).map([&](const Values& settings) {
        const qsizetype movement = movementNames().indexOf(settings.text("movement"));
        level.grid = {static_cast<Plane>(planeNames().indexOf(settings.text("plane"))),
                      settings.number("cellSize")};
        level.rules = {movement < 0 ? std::nullopt : std::optional(static_cast<Movement>(movement)),
                       static_cast<int>(settings.integer("jumpHeight")),
                       static_cast<int>(settings.integer("jumpDistance")),
                       static_cast<int>(settings.integer("trackGap")),
                       static_cast<int>(settings.integer("maxSlope")),
                       settings.number("playerWidth"),
                       settings.number("playerHeight"),
                       settings.flag("doubleJump")};
        return std::move(level);
    });
}

} // namespace levelweft
