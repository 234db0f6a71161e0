#include "core/generate/placement.h"

#include "core/base/limits.h"

namespace levelweft {

Parameters placementParameters(const Recipe& recipe) {
    constexpr int farthestPlace = 10'000'000;
    Parameters parameters = {{.name = "at",
                              .label = "Corner",
                              .type = Parameter::Point,
                              .initial = "0,0",
                              .minimum = -farthestPlace,
                              .maximum = farthestPlace,
                              .help = "The cell of its bottom left corner."}};
    if (recipe.hasTiles) {
        parameters.push_back({.name = "tile-size",
                              .label = "Tile size",
                              .initial = 1,
                              .minimum = 1,
                              .maximum = limits::tileSize,
                              .sliderMaximum = 12,
                              .help = "Level cells along one tile, and so the width of a passage."});
    }
    return parameters;
}

Values valuesOf(const Placement& place) {
    return Values(
        QJsonObject{{"at", QString("%1,%2").arg(place.at.u).arg(place.at.v)}, {"tile-size", place.tileSize}});
}

Placement placementOf(const Values& values) {
    return {{values.point("at").x(), values.point("at").y()},
            static_cast<int>(std::max<qint64>(values.integer("tile-size"), 1))};
}

} // namespace levelweft
