#pragma once

#include "core/model/dressing/rule_set.h"

namespace levelweft {

constexpr QLatin1StringView groupPrefix("group:");
constexpr QLatin1StringView rolePrefix("role:");
constexpr QLatin1StringView layerPrefix("layer:");

/// The objects that a `RuleTerm::what` stands for.
class PrefabFilter {
public:
    PrefabFilter(const QStringList& whats, const RuleSet& set);

    /// Why `what` stands for nothing in `set`; empty when it is well formed.
    static QString problemWith(const QString& what, const RuleSet& set);

    /// For an object of `prefab` on `layer`.
    bool takes(const Prefab& prefab, const QString& layer) const;
    bool takes(const Prefab& prefab) const { return takes(prefab, prefab.layer); }
    /// The prefabs that it takes among those that the palette lists, the built-in ones and those that it
    /// names.
    std::vector<Prefab> prefabsIn(const Palette& palette) const;

private:
    QStringList whats_;
};

} // namespace levelweft
