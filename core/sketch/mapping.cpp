#include "core/sketch/mapping.h"

namespace levelweft {
namespace {

Rule ruleFrom(const QString& text) {
    const QString key = text.section('=', 0, -2).trimmed();
    return {colorOfKey(key) ? key.toLower() : key, text.section('=', -1).trimmed()};
}

bool isKey(const QString& key) {
    return key.size() > 1 &&
           (key[0] == '#' || key[0] == '.' || key.startsWith("layer:") || key.startsWith("id:"));
}

/// Later rules come first, so that they win.
Result<Rules> rulesOf(const Values& values, const QString& name, const QString& form,
                      const std::function<QString(const QString&)>& problemWith) {
    Rules rules;
    for (const QString& text : values.list(name)) {
        const Rule rule = ruleFrom(text);
        if (!isKey(rule.key)) {
            return fail(QString("%1 takes #rrggbb=%2, #id=%2, .class=%2 or layer:label=%2, not \"%3\"")
                            .arg(name, form, text));
        }
        if (const QString problem = problemWith(rule.value); !problem.isEmpty()) {
            return fail(QString("%1 \"%2\": %3").arg(name, text, problem));
        }
        rules.push_back(rule);
    }
    std::ranges::reverse(rules);
    return rules;
}

void removeKeyFromOthers(Palette& palette, const Rule& rule) {
    const auto removeFrom = [&](std::vector<QRgb>& colors, QStringList& selectors) {
        std::erase(colors, rule.color);
        selectors.removeAll(rule.key);
    };
    removeFrom(palette.ignoredColors, palette.ignoredSelectors);
    for (Prefab& prefab : palette.prefabs) {
        if (prefab.name.text() != rule.value) {
            removeFrom(prefab.colors, prefab.selectors);
        }
    }
}

void addKey(std::vector<QRgb>& colors, QStringList& selectors, const Rule& rule) {
    if (rule.color && std::ranges::count(colors, *rule.color) == 0) {
        colors.push_back(*rule.color);
    } else if (!rule.color && !selectors.contains(rule.key)) {
        selectors += rule.key;
    }
}

} // namespace

const QStringList& placingNames() {
    static const QStringList names = {"auto", "fill", "one"};
    return names;
}

Placing placingNamed(const QString& name) {
    return static_cast<Placing>(std::max<qsizetype>(placingNames().indexOf(name), 0));
}

Result<Mapping> mappingOf(const Values& values) {
    const Result<Rules> prefabs = rulesOf(values, "map", "Prefab", [](const QString& name) {
        return name.isEmpty() ? QString() : Name::problemWith(name);
    });
    const Result<Rules> placings = rulesOf(values, "place", "fill|one", [](const QString& placing) {
        return placingNames().contains(placing) ? QString()
                                                : "it must end in one of " + placingNames().join(", ");
    });
    if (!prefabs || !placings) {
        return fail((prefabs ? placings : prefabs).error());
    }
    return Mapping{*prefabs, *placings};
}

QStringList withRule(QStringList rules, const QString& key, const std::optional<QString>& value) {
    rules.removeIf([&](const QString& rule) { return ruleFrom(rule).key == key; });
    return value ? rules << key + '=' + *value : rules;
}

Result<Palette> withMapping(Palette palette, const Values& values) {
    return mappingOf(values).map([&](Mapping mapping) {
        std::ranges::reverse(mapping.prefabs);
        for (const Rule& rule : mapping.prefabs) {
            removeKeyFromOthers(palette, rule);
            if (rule.value.isEmpty()) {
                addKey(palette.ignoredColors, palette.ignoredSelectors, rule);
            } else {
                Prefab prefab = palette.describe(Name(rule.value));
                addKey(prefab.colors, prefab.selectors, rule);
                palette.put(prefab);
            }
        }
        std::ranges::reverse(mapping.placings);
        for (const Rule& rule : mapping.placings) {
            for (Prefab& prefab : palette.prefabs) {
                if (std::ranges::count(prefab.colors, rule.color) > 0 ||
                    prefab.selectors.contains(rule.key)) {
                    prefab.placing = placingNamed(rule.value) == Placing::Automatic ? QString() : rule.value;
                }
            }
        }
        return palette;
    });
}

} // namespace levelweft
