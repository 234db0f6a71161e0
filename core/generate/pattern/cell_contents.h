#pragma once

#include "core/generate/blocks/stored_objects.h"

#include <map>

namespace levelweft {

/// Whether objects of this role are placed by the puzzle instead of being repeated from the example, because
/// a level needs an exact number of them.
bool isPlacedByPuzzle(Role role);

/// The objects in one cell, and what they mean for walking there.
struct Content {
    /// Positions are in cells from the middle of the cell: x is u, z is v, and y is the height.
    Objects objects;
    /// The plane of the level that the objects were read from, which their rotations and scales are meant
    /// for.
    Plane plane = Plane::XZ;
    bool hasFloor = false;
    bool isSolid = false;
    bool isDeadly = false;
    /// Whether there is something that a piece should not share the cell with.
    bool isFurnished = false;
    /// The height of the highest floor, in cells.
    float height = 0;
    /// A bit for each heading that a thin wall closes.
    unsigned walledSides = 0;

    /// Whether the player can be in the cell. With `needsFloor`, a cell without a floor is a hole.
    bool isOpen(bool needsFloor) const { return !isSolid && !isDeadly && (hasFloor || !needsFloor); }
};

/// A rectangle of cells with a number in each, row by row from the bottom. The numbers are usually those of
/// `Contents`.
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

/// Gives each distinct `Content` a number, in the order in which they are first read.
class Contents {
public:
    /// The number of a cell that holds nothing.
    static constexpr int empty = 0;

    Contents() : contents_(1), numbers_{{std::string(), empty}} {}

    int count() const { return static_cast<int>(contents_.size()); }
    const Content& operator[](int number) const { return contents_[number]; }

    /// Returns the content number of each of `size` cells from (0, 0), leaving out the puzzle's pieces. A
    /// stretched floor or wall counts as a plain one in each cell that it covers.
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
