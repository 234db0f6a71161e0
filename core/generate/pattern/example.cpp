#include "core/generate/pattern/example.h"

#include "core/model/dressing/level_dressing.h"
#include "core/model/ground/ground.h"
#include "core/model/level_settings.h"
#include "core/model/objects/outline.h"

#include <set>

namespace levelweft {
namespace {

constexpr int longestExample = 512;

QRect cellsOfObject(const Object& object, const Grid& grid) {
    const Cell home = grid.cellOf(object.position);
    const Area area = grid.footprint(object).grown(-grid.cellSize * 0.49);
    const Cell low = grid.isScaled(object) ? grid.cellAt({area.left, area.bottom}) : home;
    const Cell high = grid.isScaled(object) ? grid.cellAt({area.right, area.top}) : home;
    return {QPoint(std::min(low.u, home.u), std::min(low.v, home.v)),
            QPoint(std::max(high.u, home.u), std::max(high.v, home.v))};
}

/// The stored objects mirrored left to right, and then turned clockwise by quarters, within their rectangle.
/// Only prefabs that face somewhere are turned themselves: a plain wall stays the same wall.
Objects transformed(const StoredObjects& stored, const Grid& grid, QSize size, bool isMirrored,
                    int quarters) {
    NameTable<bool> faces;
    for (const Object& object : stored.objects) {
        faces[object.prefab] |=
            grid.turnOf(object) != 0 || grid.isScaled(object) || stored.roleOf(object) == Role::Barrier;
    }
    Objects objects = stored.objects;
    for (Object& object : objects) {
        QPointF point = grid.pointOf(object.position);
        QPointF last = grid.centerOf({size.width() - 1, size.height() - 1});
        point.setX(isMirrored ? last.x() - point.x() : point.x());
        for (int quarter = 0; quarter < quarters; ++quarter) {
            point = {point.y(), last.x() - point.x()};
            last = last.transposed();
        }
        object.position = grid.positionAt(point, grid.heightOf(object.position));
        if (faces[object.prefab]) {
            const double own = grid.turnOf(object);
            double turn = (isMirrored ? -own : own) + 90 * quarters;
            // A wall looks the same from both sides.
            turn = stored.roleOf(object) == Role::Barrier || grid.isScaled(object)
                       ? std::fmod(turn + 720, 180)
                       : turn;
            float& angle = object.rotation[grid.heightAxis()];
            angle = wrappedDegrees(angle + (grid.plane == Plane::XZ ? turn - own : own - turn));
        }
    }
    return objects;
}

/// Gives each puzzle piece that has no floor a copy of a neighboring floor. In a sketch, a key or a spawn
/// takes the place of its floor.
void floorPieces(StoredObjects& stored, const Grid& grid) {
    std::map<Cell, Object> floors;
    for (const Object& object : stored.objects) {
        for (const Cell cell : stored.roleOf(object) == Role::Floor
                                   ? cellsTakenBy(object, grid, {0, 0, longestExample, longestExample})
                                   : Cells()) {
            floors.emplace(cell, object);
        }
    }
    for (const Object& object : Objects(stored.objects)) {
        const Cell cell = grid.cellOf(object.position);
        for (const Cell side : headings) {
            if (isPlacedByPuzzle(stored.roleOf(object)) && !floors.contains(cell) &&
                floors.contains(cell + side)) {
                Object floor = floors.at(cell + side);
                floor.position = grid.positionOf(cell, grid.heightOf(floor.position));
                floor.fields = floor.fields.without("scale");
                stored.objects.push_back(floors[cell] = floor);
            }
        }
    }
}

} // namespace

Result<QJsonObject> exampleJson(const Level& level, const Palette& palette, std::optional<QRect> cells,
                                bool withPuzzle) {
    const Grid& grid = level.grid;
    const ArtLayers art(level);
    PrefabTable prefabs(palette);
    Objects objects;
    QRect used;
    bool hasGround = false;
    level.objects.forEach([&](ObjectId, const Object& object) {
        const Prefab& prefab = prefabs[object.prefab];
        hasGround = hasGround || isGroundPrefab(object.prefab);
        if (const QRect own = cellsOfObject(object, grid);
            (!cells || cells->intersects(own)) && !art.holds(object) && !isGroundPrefab(object.prefab) &&
            !isMarkup(object, prefab)) {
            objects.push_back(object);
            used |= own;
        }
    });
    if (objects.empty()) {
        return fail("the example has no objects");
    }
    used = cells ? *cells & used : used;
    if (std::max(used.width(), used.height()) > longestExample) {
        return fail(
            QString("the example is %1 x %2 cells, past the limit of %3 x %3; a small sample is enough")
                .arg(used.width())
                .arg(used.height())
                .arg(longestExample));
    }
    // What stands on terrain is lifted onto it again wherever the pattern goes.
    const auto heightOf = [&](const Object& object) { return exactValue(grid.heightOf(object.position)); };
    const double base = hasGround ? heightOf(std::ranges::min(objects, {}, heightOf)) : 0;
    for (Object& object : objects) {
        object.position =
            grid.positionAt(grid.pointOf(object.position) - grid.centerOf({used.left(), used.top()}),
                            heightOf(object) - base);
    }
    return QJsonObject{{"objects", StoredObjects::json(objects, prefabs)},
                       {"plane", planeNames()[static_cast<int>(grid.plane)]},
                       {"cellSize", grid.cellSize},
                       {"left", used.left()},
                       {"bottom", used.top()},
                       {"width", used.width()},
                       {"height", used.height()},
                       {"withPuzzle", withPuzzle}};
}

Grid gridOfExample(const QJsonValue& json) {
    const double cellSize = json["cellSize"].toDouble();
    return {json["plane"] == planeNames()[static_cast<int>(Plane::XY)] ? Plane::XY : Plane::XZ,
            cellSize > 0 ? cellSize : 1};
}

Example::Example(const QJsonValue& json, const QString& symmetry)
    : corner{json["left"].toInt(), json["bottom"].toInt()} {
    const Grid grid = gridOfExample(json);
    const QSize size(std::clamp(json["width"].toInt(), 0, longestExample),
                     std::clamp(json["height"].toInt(), 0, longestExample));
    StoredObjects stored(json["objects"]);
    floorPieces(stored, grid);
    const auto roleOf = [&](const Object& object) { return stored.roleOf(object); };
    sheets.push_back(contents.read(stored.objects, roleOf, grid, size));
    for (int variant = 1; variant < (symmetry == "all" ? 8 : (symmetry == "mirror" ? 2 : 1)); ++variant) {
        const int quarters = variant / 2;
        sheets.push_back(contents.read(transformed(stored, grid, size, variant % 2 == 1, quarters), roleOf,
                                       grid, quarters % 2 == 0 ? size : size.transposed()));
    }
    std::set<std::string_view> doors;
    std::set<std::string_view> gates;
    std::optional<Cell> start;
    for (const Object& object : stored.objects) {
        const Role role = roleOf(object);
        needsFloor = needsFloor || role == Role::Floor;
        start = role == Role::Spawn && !start ? grid.cellOf(object.position) : start;
        if (!json["withPuzzle"].toBool()) {
            continue;
        }
        if (role == Role::Spawn || role == Role::Exit) {
            (role == Role::Spawn ? spawn : exit) = object.prefab;
        } else if (role == Role::Door || role == Role::Gate) {
            (role == Role::Door ? doors : gates).insert(object.prefab.view());
        }
    }
    needsFloor = start && sheets[0].contains(*start) ? contents[sheets[0][*start]].hasFloor : needsFloor;
    keys = static_cast<int>(doors.size());
    switches = static_cast<int>(gates.size());
}

} // namespace levelweft
