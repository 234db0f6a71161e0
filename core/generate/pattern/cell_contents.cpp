#include "core/generate/pattern/cell_contents.h"

#include "core/model/objects/record.h"

namespace levelweft {
namespace {

/// Converts a length to cells, rounded to a thousandth so that equal contents compare equal in every cell.
float inCells(double length, const Grid& grid) {
    return static_cast<float>(std::round(length / grid.cellSize * 1000) / 1000) + 0.0F;
}

/// The edge that a thin wall lies on, or else the one that it faces.
int sideOf(const Object& wall, const Grid& grid) {
    const Vec3 offset = wall.position;
    if (std::max(std::abs(offset.x), std::abs(offset.z)) < 0.25F) {
        return grid.headingOf(wall);
    }
    return std::abs(offset.x) > std::abs(offset.z) ? (offset.x > 0 ? 1 : 3) : (offset.z > 0 ? 0 : 2);
}

} // namespace

bool isPlacedByPuzzle(Role role) {
    return role == Role::Spawn || role == Role::Exit || role == Role::Key || role == Role::Door ||
           role == Role::Switch || role == Role::Gate || role == Role::Portal;
}

Sheet Contents::read(const Objects& objects, const std::function<Role(const Object&)>& roleOf,
                     const Grid& grid, QSize size) {
    Sheet sheet(size, empty);
    std::vector<std::pair<std::size_t, Object>> found;
    for (Object object : objects) {
        const Role role = roleOf(object);
        const Cell home = grid.cellOf(object.position);
        const bool isSpread = grid.isScaled(object) && (role == Role::Floor || role == Role::Solid ||
                                                        role == Role::Hazard || role == Role::OneWay);
        const Cells cells =
            isSpread ? cellsTakenBy(object, grid, sheet.cells()) : Cells(sheet.contains(home) ? 1 : 0, home);
        const QPointF offset = isSpread ? QPointF() : grid.pointOf(object.position) - grid.centerOf(home);
        object.position = {inCells(offset.x(), grid), inCells(grid.heightOf(object.position), grid),
                           inCells(offset.y(), grid)};
        if (isSpread) {
            Vec3 scale = object.fields.scale();
            scale.x = scale[grid.vAxis()] = 1;
            object.fields = object.fields.withScale(scale);
        }
        if (object.fields.hasIdOrLink()) {
            object.fields = object.fields.without("id").without("link");
        }
        for (const Cell cell : isPlacedByPuzzle(role) ? Cells() : cells) {
            found.emplace_back(sheet.indexOf(cell), object);
        }
    }
    std::ranges::stable_sort(found, {}, &std::pair<std::size_t, Object>::first);
    for (auto next = found.begin(); next != found.end();) {
        const std::size_t index = next->first;
        Objects together;
        for (; next != found.end() && next->first == index; ++next) {
            together.push_back(next->second);
        }
        sheet.numbers[index] = numberOf(std::move(together), roleOf, grid);
    }
    return sheet;
}

int Contents::numberOf(Objects objects, const std::function<Role(const Object&)>& roleOf, const Grid& grid) {
    std::ranges::sort(objects, {}, [&](const Object& object) {
        return std::tuple(roleOf(object), object.prefab.view(), object.position.y, object.position.x,
                          object.position.z, object.fields.view());
    });
    objects.erase(std::ranges::unique(objects).begin(), objects.end());
    std::string text;
    for (const Object& object : objects) {
        appendRecord(text, object);
        text += '\n';
    }
    const auto [known, isNew] = numbers_.try_emplace(text, count());
    if (!isNew) {
        return known->second;
    }
    Content& content = contents_.emplace_back(Content{std::move(objects), grid.plane});
    // The objects are sorted by role, so the floors come first.
    for (const Object& object : content.objects) {
        const Role role = roleOf(object);
        const bool isUnderFloor =
            grid.plane == Plane::XZ && content.hasFloor && object.position.y < content.height - 0.45F;
        if (role == Role::Floor) {
            content.height =
                content.hasFloor ? std::max(content.height, object.position.y) : object.position.y;
            content.hasFloor = true;
        } else if (role == Role::Barrier && grid.plane == Plane::XZ) {
            content.walledSides |= 1U << sideOf(object, grid);
        } else if (!isUnderFloor) {
            content.isSolid =
                content.isSolid || role == Role::Solid || role == Role::Barrier || role == Role::OneWay;
            content.isDeadly = content.isDeadly || role == Role::Hazard || role == Role::Spring;
            content.isFurnished = content.isFurnished || role != Role::Decor;
        }
    }
    return known->second;
}

void appendContent(Objects& objects, const Content& content, Cell cell, const Grid& grid) {
    for (const Object& own : content.objects) {
        Object& object = objects.emplace_back(own);
        const auto exact = [](float value) { return value == 0 ? 0 : exactValue(value); };
        object.position = grid.positionAt(
            QPointF(cell.u + exact(own.position.x), cell.v + exact(own.position.z)) * grid.cellSize,
            exact(own.position.y) * grid.cellSize);
        if (content.plane != grid.plane) {
            const float turn = Grid{content.plane}.turnOf(own);
            object.rotation = grid.plane == Plane::XZ ? Vec3{0, wrappedDegrees(turn), 0}
                                                      : Vec3{0, 0, wrappedDegrees(-turn)};
        }
    }
}

} // namespace levelweft
