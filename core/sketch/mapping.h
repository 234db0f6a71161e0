#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// "KEY=VALUE": what a color or a selector becomes, or how it is placed.
struct Rule {
    QString key;
    QString value;
    std::optional<QRgb> color = colorOfKey(key);
};

/// The first rule that fits decides.
using Rules = std::vector<Rule>;

/// The "map" and "place" rules of an import.
struct Mapping {
    Rules prefabs;
    Rules placings;
};

Result<Mapping> mappingOf(const Values& values);

/// The placings as rules spell them, in the order of the enum.
const QStringList& placingNames();
/// The placing of that name; `Automatic` for an unknown name.
Placing placingNamed(const QString& name);

/// A list of "KEY=VALUE" rules with the one for `key` replaced, or removed when there is no value.
QStringList withRule(QStringList rules, const QString& key, const std::optional<QString>& value);

/// `palette` with the "map" and "place" rules of `values` stored in its prefabs, so that later imports need
/// no rules.
Result<Palette> withMapping(Palette palette, const Values& values);

} // namespace levelweft
