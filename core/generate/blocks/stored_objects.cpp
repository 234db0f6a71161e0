#include "core/generate/blocks/stored_objects.h"

#include "core/base/packed_text.h"
#include "core/model/objects/record.h"
#include "core/model/space/cell_coverage.h"

namespace levelweft {

QJsonObject StoredObjects::json(const Objects& kept, PrefabTable& prefabs) {
    std::string text;
    QJsonObject roles;
    NameTable<bool> isNoted;
    for (const Object& object : kept) {
        appendRecord(text, object);
        text += '\n';
        if (!std::exchange(isNoted[object.prefab], true)) {
            roles[object.prefab.text()] = roleNames()[static_cast<int>(prefabs[object.prefab].role)];
        }
    }
    return {{"lines", packedText(text, Packing::Zlib)}, {"roles", roles}};
}

StoredObjects::StoredObjects(const QJsonValue& stored) {
    constexpr qsizetype mostBytes = qsizetype{64} << 20;
    const QByteArray bytes = unpackedText(stored["lines"].toString(), Packing::Zlib, mostBytes);
    RecordParser parser;
    for (std::string_view text(bytes.constData(), bytes.size()); !text.empty();) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (const Result<Object> object = parser.parse(line)) {
            objects.push_back(*object);
            roles_.get(object->prefab, [&] {
                const qsizetype role = roleNames().indexOf(stored["roles"][object->prefab.text()].toString());
                return role < 0 ? Role::Decor : static_cast<Role>(role);
            });
        }
    }
}

Role StoredObjects::roleOf(const Object& object) const {
    const Role* role = roles_.find(object.prefab);
    return role ? *role : Role::Decor;
}

Cells cellsTakenBy(const Object& object, const Grid& grid, const QRect& within) {
    const Cell home = grid.cellOf(object.position);
    const auto [low, high] = grid.isScaled(object) ? cellsUnder(grid, object) : std::pair(home, home);
    Cells cells;
    forCellsIn(QRect(QPoint(low.u, low.v), QPoint(high.u, high.v)) & within, [&](Cell cell) {
        if (!grid.isScaled(object) || fillsCell(grid, object, cell)) {
            cells.push_back(cell);
        }
    });
    return cells;
}

} // namespace levelweft
