#pragma once

#include "core/generate/blocks/stored_objects.h"

#include <map>

namespace levelweft {

/// Whether a pattern leaves objects of this role out of what it repeats, because a level needs just so many
/// of them.
bool isPlacedByPuzzle(Role role);

/// What one cell holds.
struct Content {
    /// Their positions count in cells from the middle of the cell: x is u, z is v, and y is the height.
    Objects objects;
    /// Those of the level that they were read in, which their rotations and scales are meant for.
    Plane plane = Plane::XZ;
    bool hasFloor = false;
    bool isSolid = false;
    bool isDeadly = false;
    /// Whether there is something that a piece should not share the cell with.
    bool isFurnished = false;
    /// The height of its highest floor, in cells.
    float height = 0;
    /// A bit for each heading that a thin wall closes.
    unsigned walledSides = 0;

    /// Where `needsFloor`, a cell without one is a hole.
    bool isOpen(bool needsFloor) const { return !isSolid && !isDeadly && (hasFloor || !needsFloor); }
};

/// A number for each cell of a rectangle, row by row from the bottom.
struct Sheet {
    Sheet(QSize cells, int number)
        : size(cells), numbers(static_cast<std::size_t>(cells.width()) * cells.height(), number) {}

    int& operator[](Cell cell) { return numbers[indexOf(cell)]; }
    int operator[](Cell cell) const { return numbers[indexOf(cell)]; }
    std::size_t indexOf(Cell cell) const { return static_cast<std::size_t>(cell.v) * size.width() + cell.u; }
    QRect cells() const { return {{}, size}; }
    bool contains(Cell cell) const { return cells().contains(cell.u, cell.v); }

    QSize size;
    std::vector<int> numbers;
};

/// Numbers the different things that cells hold, in the order in which it meets them.
class Contents {
public:
    /// The number of a cell that holds nothing.
    static constexpr int empty = 0;

    Contents() : contents_(1), numbers_{{std::string(), empty}} {}

    int count() const { return static_cast<int>(contents_.size()); }
    const Content& operator[](int number) const { return contents_[number]; }

    /// What the cells from (0, 0) hold, without the parts of a puzzle. A stretched floor or wall counts as a
    /// plain one in each cell that it covers.
    Sheet read(const Objects& objects, const std::function<Role(const Object&)>& roleOf, const Grid& grid,
               QSize size);

private:
    int numberOf(Objects objects, const std::function<Role(const Object&)>& roleOf, const Grid& grid);

    std::vector<Content> contents_;
    std::map<std::string, int> numbers_;
};

/// Appends the objects of `content` as they stand in a cell of a level.
void appendContent(Objects& objects, const Content& content, Cell cell, const Grid& grid);

} // namespace levelweft
