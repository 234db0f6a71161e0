#pragma once

#include "core/edit/dressing/set_plan.h"

#include <QHash>

#include <map>
#include <span>

namespace levelweft {

/// What a rule set needs to know about the objects of one prefab on one layer.
struct PlainKind {
    /// The indexes of the plan's filters that match them, ascending.
    std::vector<int> filters;
    /// How far above their storey they stand.
    float height = 0;
};

/// A plain object as a rule set sees it.
struct PlainObject {
    /// The cells whose centers the object covers, or else the one that it lies in. For an object that is not
    /// turned by a multiple of 90 degrees, it is the box round those cells.
    QRect cells;
    const PlainKind* kind = nullptr;
    ObjectId id = 0;
    /// The height of its storey, in thousandths of a unit. Only objects on the same storey are neighbors.
    std::int32_t storey = 0;
};

constexpr double storeysPerUnit = 1000;

/// The plain objects of all storeys in each cell of a window. The table is made when it is first needed.
class PlainByCell {
public:
    /// `plain` must outlive this.
    PlainByCell(std::span<const PlainObject> plain, const QRect& window) : plain_(plain), window_(window) {}

    std::span<const PlainObject> all() const { return plain_; }
    std::span<const PlainObject* const> in(QPoint cell);

private:
    std::span<const PlainObject> plain_;
    QRect window_;
    QHash<QPoint, std::vector<const PlainObject*>> byCell_;
};

/// Converts objects to `PlainObject`s for one plan. The results point into the reader, so they must not
/// outlive it. Use one per thread.
class PlainReader {
public:
    PlainReader(const SetPlan& plan, PrefabTable& prefabs) : plan_(plan), prefabs_(prefabs) {}

    /// Null when no rule looks at such an object.
    std::optional<PlainObject> read(ObjectId id, const Object& object);

private:
    const PlainKind& kindOf(const Object& object);
    QRect cellsOf(const Object& object);

    const SetPlan& plan_;
    PrefabTable& prefabs_;
    NameTable<PlainKind> onOwnLayer_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, PlainKind> onOtherLayers_;
    /// A cache of parsed scales, by `Fields::number`.
    std::unordered_map<std::uint32_t, QPointF> scales_;
};

} // namespace levelweft
