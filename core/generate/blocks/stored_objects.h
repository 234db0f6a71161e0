#pragma once

#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

#include <QRect>

namespace levelweft {

/// Objects that a recipe keeps in its data, with the roles that they had, so that its output depends neither
/// on another file nor on the palette.
class StoredObjects {
public:
    static QJsonObject json(const Objects& kept, PrefabTable& prefabs);
    /// Reads what `json` wrote, and skips damaged lines.
    explicit StoredObjects(const QJsonValue& stored);

    Role roleOf(const Object& object) const;

    Objects objects;

private:
    NameTable<Role> roles_;
};

/// Calls `visit(cell)` row by row.
template <class Visit>
void forCellsIn(const QRect& cells, const Visit& visit) {
    for (int v = cells.top(); v <= cells.bottom(); ++v) {
        for (int u = cells.left(); u <= cells.right(); ++u) {
            visit(Cell{u, v});
        }
    }
}

/// The cells among `within` that an object takes up.
Cells cellsTakenBy(const Object& object, const Grid& grid, const QRect& within);

} // namespace levelweft
