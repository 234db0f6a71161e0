#include "core/model/dressing/prefab_filter.h"

namespace levelweft {

PrefabFilter::PrefabFilter(const QStringList& filters, const RuleSet& set) {
    for (const QString& what : filters) {
        filters_ += what.startsWith(groupPrefix) ? set.prefabGroups.value(what.sliced(groupPrefix.size()))
                                                 : QStringList(what);
    }
}

QString PrefabFilter::problemWith(const QString& what, const RuleSet& set) {
    const QString name = what.section(':', 1);
    if (what.startsWith(groupPrefix)) {
        return set.prefabGroups.contains(name)
                   ? QString()
                   : QString("there is no group of prefabs called \"%1\"").arg(name);
    }
    if (what.startsWith(rolePrefix)) {
        return roleNames().contains(name) ? QString() : "a role must be one of " + roleNames().join(", ");
    }
    return what.startsWith(layerPrefix) ? QString() : Name::problemWith(what);
}

bool PrefabFilter::matches(const Prefab& prefab, const QString& layer) const {
    const QString name = prefab.name.text();
    return std::ranges::any_of(filters_, [&](const QString& what) {
        if (what.startsWith(rolePrefix)) {
            return what.sliced(rolePrefix.size()) == roleNames()[static_cast<int>(prefab.role)];
        }
        if (what.startsWith(layerPrefix)) {
            return what.sliced(layerPrefix.size()) == layer;
        }
        return what.endsWith('*') ? name.startsWith(QStringView(what).chopped(1)) : name == what;
    });
}

std::vector<Prefab> PrefabFilter::prefabsIn(const Palette& palette) const {
    std::vector<Prefab> taken;
    NameTable<bool> isSeen;
    const auto offer = [&](Name name) {
        if (!std::exchange(isSeen[name], true)) {
            if (Prefab prefab = palette.describe(name); matches(prefab)) {
                taken.push_back(std::move(prefab));
            }
        }
    };
    for (const QString& what : filters_) {
        if (!what.endsWith('*') && Name::problemWith(what).isEmpty()) {
            offer(Name(what));
        }
    }
    for (const Palette* listing : {&palette, &Palette::builtIn()}) {
        for (const Prefab& prefab : listing->prefabs) {
            offer(prefab.name);
        }
    }
    return taken;
}

} // namespace levelweft
