#include "core/generate/terrain/profile.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/model/objects/record.h"

#include <QJsonArray>
#include <QSet>

#include <unordered_map>

namespace levelweft {
namespace {

/// The member of the recipe's data that lists the lines of the designer's objects that do not follow the
/// surface.
constexpr const char* floatingKey = "floating";

struct Profile {
    explicit Profile(const GeneratedGround& seen)
        : ground(seen), grid{Plane::XY, seen.spacing()},
          patch(seen.patch({seen.extent().x, seen.extent().z, seen.extent().width})) {}

    int bottom() const { return ground.shift().v; }
    Cell topOf(int column) const {
        return grid.cellOf(ground.positionOn(patch, column, 0)) + Cell{0, bottom()};
    }

    /// The row of the highest block in the column of `cell`. Empty beyond the ends of the ground.
    std::optional<int> surfaceAt(Cell cell) const {
        const std::int64_t column = cell.u - patch.lattice.x;
        return column >= 0 && column < patch.lattice.width ? std::optional(topOf(static_cast<int>(column)).v)
                                                           : std::nullopt;
    }

    /// Seen from the side, an object's position is its middle.
    Objects plants() const {
        Objects objects = ground.plants(patch);
        for (Object& plant : objects) {
            const double lift = ((1 + double{plant.fields.scale().y}) / 2 + bottom()) * grid.cellSize;
            plant.position = grid.positionAt({plant.position.x, plant.position.y + lift});
            plant.rotation = {};
        }
        return objects;
    }

    const GeneratedGround& ground;
    Grid grid;
    Patch patch;
};

/// The cells that belong to the surface wherever it goes, sorted.
Cells anchorsOf(const Profile& profile, const Pins& pins) {
    Cells anchors;
    // Pickups hover about a cell above what they stand on.
    const auto addIfNear = [&](Cell cell, double bottom) {
        if (const auto top = profile.surfaceAt(cell); top && std::abs(bottom - (*top + 0.5)) <= 1.1) {
            anchors.push_back(cell);
        }
    };
    for (const Cell cell : pins.cells) {
        addIfNear(cell, cell.v - 0.5);
    }
    for (const Object& object : pins.objects) {
        addIfNear(profile.grid.cellOf(object.position),
                  object.position.y / profile.grid.cellSize - std::abs(object.fields.scale().y) / 2);
    }
    for (const Object& plant : profile.plants()) {
        anchors.push_back(profile.grid.cellOf(plant.position));
    }
    sortCells(anchors);
    return anchors;
}

/// Returns `pins` without the objects that match `isLeftOut`, and without the cells that contained only such
/// objects.
Pins without(Pins pins, const Grid& grid, const std::function<bool(const Object&)>& isLeftOut) {
    std::unordered_map<Cell, bool> isEmptied;
    for (const Object& object : pins.objects) {
        bool& emptied = isEmptied.try_emplace(grid.cellOf(object.position), true).first->second;
        emptied = emptied && isLeftOut(object);
    }
    std::erase_if(pins.objects, isLeftOut);
    std::erase_if(pins.cells, [&](Cell cell) { return isEmptied.contains(cell) && isEmptied.at(cell); });
    return pins;
}

/// For each pinned cell that follows the surface, the number of rows that it rises.
std::unordered_map<Cell, int> risesOf(const Profile& from, const Profile& to, const Pins& pins) {
    std::unordered_map<Cell, int> rises;
    for (const Cell anchor : anchorsOf(from, pins)) {
        const std::optional<int> before = from.surfaceAt(anchor);
        const std::optional<int> after = to.surfaceAt(anchor);
        if (!before || !after || !holds(pins.cells, anchor) || rises.contains(anchor)) {
            continue;
        }
        for (const int direction : {-1, 1}) {
            for (Cell cell = anchor; holds(pins.cells, cell); cell.v += direction) {
                rises[cell] = *after - *before;
            }
        }
    }
    return rises;
}

} // namespace

Result<Objects> profileOf(const GeneratedGround& ground) {
    const Profile profile(ground);
    const int width = profile.patch.lattice.width;
    if (profile.patch.heights.cast<double>().sum() / profile.grid.cellSize + width > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    Objects objects;
    const Name block("Ground");
    for (int column = 0; column < width; ++column) {
        const Cell top = profile.topOf(column);
        for (int v = profile.bottom(); v <= top.v; ++v) {
            objects.push_back({block, profile.grid.positionOf({top.u, v})});
        }
    }
    std::ranges::copy(profile.plants(), std::back_inserter(objects));
    return objects;
}

void carryAlongProfile(const GeneratedGround& from, const GeneratedGround& to, CarriedEdits& edits) {
    RecipeState& state = edits.after;
    // Moving the recipe has already moved all edits with it, so only the list of floating objects needs
    // updating.
    if (from.shift() != to.shift()) {
        QJsonArray moved;
        const QStringList noted = state.data[floatingKey].toVariant().toStringList();
        for (std::size_t at = 0; at < edits.was.size(); ++at) {
            if (noted.contains(recordText(edits.was[at]))) {
                moved += recordText(edits.now[at]);
            }
        }
        state.data.insert(floatingKey, moved.isEmpty() ? QJsonValue(QJsonValue::Undefined) : moved);
        return;
    }
    const Profile before(from);
    const QStringList noted = state.data.take(floatingKey).toVariant().toStringList();
    const QSet<QString> floating(noted.begin(), noted.end());
    const auto floats = [&](const Object& object) { return floating.contains(recordText(object)); };
    const OwnGrid grid = ownGridOf(state);
    const Pins pins{.cells = grid.levelCells(state.pins.allCells()), .objects = edits.now};
    const std::unordered_map<Cell, int> rises =
        risesOf(before, Profile(to), without(pins, before.grid, floats));
    Cells left;
    QJsonArray staying;
    for (Object& object : edits.now) {
        const Cell cell = before.grid.cellOf(object.position);
        if (floats(object) || !rises.contains(cell)) {
            staying += recordText(object);
            left.push_back(cell - from.shift());
        } else if (const int rise = rises.at(cell); rise != 0) {
            object.position.y = typedValue(exactValue(object.position.y) + rise * before.grid.cellSize);
        }
    }
    sortCells(left);
    const auto raise = [&](Cells& cells) {
        for (const Cell own : std::exchange(cells, {})) {
            const auto rise = rises.find(own + from.shift());
            cells.push_back(own + Cell{0, rise == rises.end() ? 0 : rise->second});
            if (holds(left, own)) {
                cells.push_back(own);
            }
        }
    };
    raise(state.pins.cells);
    for (auto& [layer, cells] : state.pins.onLayers) {
        raise(cells);
    }
    if (!staying.isEmpty()) {
        state.data[floatingKey] = staying;
    }
}

} // namespace levelweft
