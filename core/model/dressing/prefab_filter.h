#pragma once

#include "core/model/dressing/rule_set.h"

namespace levelweft {

constexpr QLatin1StringView groupPrefix("group:");
constexpr QLatin1StringView rolePrefix("role:");
constexpr QLatin1StringView layerPrefix("layer:");

/// Matches prefabs against filter texts that are spelled as `RuleTerm::what` is. One matching text is
/// enough.
class PrefabFilter {
public:
    PrefabFilter(const QStringList& filters, const RuleSet& set);

    /// Why `what` is not a valid filter text in `set`; empty when it is.
    static QString problemWith(const QString& what, const RuleSet& set);

    /// Whether an object of `prefab` on `layer` matches.
    bool matches(const Prefab& prefab, const QString& layer) const;
    bool matches(const Prefab& prefab) const { return matches(prefab, prefab.layer); }
    /// The matching prefabs, among the palette's, the built-in ones and any that the filter names outright.
    std::vector<Prefab> prefabsIn(const Palette& palette) const;

private:
    QStringList filters_;
};

} // namespace levelweft
