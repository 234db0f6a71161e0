#pragma once

#include "core/edit/dressing/set_plan.h"

#include <map>

namespace levelweft {

/// What the objects of one prefab on one layer are to a rule set.
struct PlainKind {
    /// The plan's filters that take them, ascending.
    std::vector<int> filters;
    /// How far above their storey they stand.
    float height = 0;
};

/// A plain object as a rule set sees it.
struct PlainObject {
    /// The cells whose middles it covers, or else the one that it lies in. Of an object that is turned askew,
    /// the box round those.
    QRect cells;
    const PlainKind* kind = nullptr;
    ObjectId id = 0;
    /// In thousandths of a unit. Only objects on the same storey are neighbors.
    std::int32_t storey = 0;
};

constexpr double storeysPerUnit = 1000;

/// Reads objects for one plan. What it gives stays valid for as long as it lives. Use one per thread.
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
    /// By the number of the fields.
    std::unordered_map<std::uint32_t, QPointF> scales_;
};

} // namespace levelweft
