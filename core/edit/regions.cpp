#include "core/edit/regions.h"

#include "core/base/limits.h"

#include <bitset>
#include <cmath>
#include <unordered_map>

namespace levelweft {

Cells lineCells(Cell from, Cell to) {
    const Cell span = to - from;
    const int steps = std::min<int>(std::max(std::abs(span.u), std::abs(span.v)), limits::objects);
    Cells cells = {from};
    for (int step = 1; step <= steps; ++step) {
        const double along = static_cast<double>(step) / steps;
        cells.push_back(from + Cell{static_cast<int>(std::lround(span.u * along)),
                                    static_cast<int>(std::lround(span.v * along))});
    }
    return cells;
}

Result<Cells> shapeCells(Shape shape, Cell corner, Cell opposite, bool filled) {
    const Cell low{std::min(corner.u, opposite.u), std::min(corner.v, opposite.v)};
    const int width = std::abs(corner.u - opposite.u) + 1;
    const int height = std::abs(corner.v - opposite.v) + 1;
    if ((filled ? static_cast<double>(width) * height : 2.0 * width + 2.0 * height) > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    // How many cells a row leaves out at each end.
    const auto inset = [&](int row) {
        if (row < 0 || row >= height) {
            return width;
        }
        const double y = (row + 0.5) / height * 2 - 1;
        const int margin = static_cast<int>(std::lround(width / 2.0 * (1 - std::sqrt(1 - y * y))));
        return shape == Shape::Rectangle ? 0 : std::min(margin, (width - 1) / 2);
    };
    Cells cells;
    for (int row = 0; row < height; ++row) {
        const int first = inset(row);
        const int hollow = filled ? width : std::max({first + 1, inset(row - 1), inset(row + 1)});
        for (int column = first; column < width - first; ++column) {
            column = column == hollow ? std::max(column, width - hollow) : column;
            cells.push_back(low + Cell{column, row});
        }
    }
    return cells;
}

Result<FillRegion> fillRegion(const Document& document, Cell start, const QString& layer, double height,
                              const Area& bounds) {
    const Level& level = document.level();
    const Grid& grid = level.grid;
    const Area area = bounds.united(grid.areaOf(start)).grown(-grid.cellSize / 4);
    const Cell low = grid.cellAt({area.left, area.bottom});
    const Cell size = grid.cellAt({area.right, area.top}) - low + Cell{1, 1};
    if (static_cast<double>(size.u) * size.v > limits::objects) {
        return fail("the area is too large to fill; zoom in on the part that you mean");
    }
    const auto inside = [&](Cell at) { return at.u >= 0 && at.v >= 0 && at.u < size.u && at.v < size.v; };
    const auto slot = [&](Cell at) { return static_cast<std::size_t>(at.v) * size.u + at.u; };

    std::vector<std::uint32_t> contents(slot({0, size.v}));
    DrawOrder& order = document.drawOrder();
    const int rank = order.rankOf(layer);
    for (const ObjectId id : document.index().candidates(area)) {
        const Object& object = level.objects[id];
        const Prefab& prefab = document.prefab(object.prefab);
        const bool counts = layer.isEmpty() || order.rankOf(object) == rank ||
                            (prefab.role == Role::Solid && order.rankOf(object) > rank);
        const double rise =
            grid.heightOf(object.position) - height - (grid.plane == Plane::XZ ? prefab.height : 0);
        if (const Cell at = grid.cellOf(object.position) - low;
            counts && inside(at) && std::abs(rise) < grid.cellSize / 100) {
            contents[slot(at)] += object.prefab.number() * 0x9e3779b1U;
        }
    }

    const std::uint32_t wanted = contents[slot(start - low)]++;
    FillRegion region{{start}};
    for (std::size_t next = 0; next < region.cells.size(); ++next) {
        for (const Cell step : headings) {
            const Cell at = region.cells[next] + step - low;
            if (!inside(at)) {
                region.isOpen = region.isOpen || wanted == 0;
            } else if (contents[slot(at)] == wanted) {
                ++contents[slot(at)];
                region.cells.push_back(at + low);
            }
        }
    }
    // Reading the cells back row by row is quicker than sorting them.
    std::vector<bool> isFilled(contents.size());
    for (const Cell cell : region.cells) {
        isFilled[slot(cell - low)] = true;
    }
    region.cells.clear();
    for (Cell at; at.v < size.v; ++at.v) {
        for (at.u = 0; at.u < size.u; ++at.u) {
            if (isFilled[slot(at)]) {
                region.cells.push_back(at + low);
            }
        }
    }
    return region;
}

std::optional<std::pair<Cell, Cell>> selectionCorners(const Document& document) {
    const Level& level = document.level();
    const Area area = positionBounds(level, document.selection().ids());
    if (area.isEmpty()) {
        return std::nullopt;
    }
    return std::pair(level.grid.cellAt({area.left, area.bottom}), level.grid.cellAt({area.right, area.top}));
}

ObjectIds connectedObjects(const Document& document, ObjectId start) {
    // Cells are looked up a block at a time as the region reaches them, so the cost follows the region.
    constexpr int side = 64;
    struct Block {
        std::bitset<std::size_t{side} * side> unreached;
        std::vector<std::pair<ObjectId, int>> objects;
    };
    const Level& level = document.level();
    const auto cornerOf = [](Cell cell) { return Cell{cell.u & -side, cell.v & -side}; };
    const auto slotOf = [](Cell cell) { return (cell.v & (side - 1)) * side + (cell.u & (side - 1)); };
    const Name layer = document.drawOrder().layerOf(level.objects[start]);
    std::unordered_map<Cell, Block> blocks;
    const auto blockOf = [&](Cell cell) -> Block& {
        const Cell corner = cornerOf(cell);
        const auto [entry, isNew] = blocks.try_emplace(corner);
        const Area area =
            level.grid.areaOf(corner).united(level.grid.areaOf(corner + Cell{side - 1, side - 1}));
        for (const ObjectId id : isNew ? document.index().candidates(area) : ObjectIds()) {
            const Object& object = level.objects[id];
            if (const Cell home = level.grid.cellOf(object.position);
                object.prefab == level.objects[start].prefab && cornerOf(home) == corner &&
                document.drawOrder().layerOf(object) == layer && document.storey().holds(object)) {
                entry->second.unreached.set(slotOf(home));
                entry->second.objects.emplace_back(id, slotOf(home));
            }
        }
        return entry->second;
    };
    for (Cells pending = {level.grid.cellOf(level.objects[start].position)}; !pending.empty();) {
        const Cell cell = pending.back();
        pending.pop_back();
        if (Block& block = blockOf(cell); block.unreached[slotOf(cell)]) {
            block.unreached.reset(slotOf(cell));
            for (const Cell step : headings) {
                pending.push_back(cell + step);
            }
        }
    }
    ObjectIds found;
    for (const auto& [corner, block] : blocks) {
        for (const auto& [id, slot] : block.objects) {
            if (!block.unreached[slot]) {
                found.push_back(id);
            }
        }
    }
    return found;
}

} // namespace levelweft
