#include "core/edit/dressing/ceilings.h"

#include <cmath>

namespace levelweft {

std::optional<double> Ceilings::heightAbove(QPoint cell, std::int32_t storey) const {
    const PlainObject* lowest = nullptr;
    for (const PlainObject* plain : plain_.in(cell)) {
        if (plain->storey > storey && (!lowest || plain->storey < lowest->storey)) {
            lowest = plain;
        }
    }
    if (!lowest) {
        return std::nullopt;
    }
    double height = lowest->storey / storeysPerUnit;
    for (const SetPlan::Rule& rule : plan_.rules) {
        if (!rule.source.fitsSteps) {
            continue;
        }
        for (const PlainObject* plain : plain_.in(cell)) {
            if (plain->storey == lowest->storey && isFollowedBy(rule, *plain)) {
                height = std::min(height,
                                  steps_.stepOf(*plain, rule).value_or(StairStep{.bottom = height}).bottom);
            }
        }
    }
    return height;
}

Objects stackedOn(const Object& base, double height, double ceiling) {
    constexpr double mostCopies = 7;
    // Ending a little short keeps the top from showing through the floor above.
    const double room = ceiling - base.position.y - height * 1.02;
    const double count = std::round(room / height);
    Objects copies;
    for (int at = 0; count <= mostCopies && at < count; ++at) {
        const auto rounded = [](double value) { return typedValue(std::round(value * 10'000) / 10'000); };
        Object copy = base;
        Vec3 scale = base.fields.scale();
        scale.y = rounded(scale.y * room / count / height);
        copy.fields = base.fields.withScale(scale);
        copy.position.y = rounded(base.position.y + height + at * room / count);
        copies.push_back(copy);
    }
    return copies;
}

} // namespace levelweft
