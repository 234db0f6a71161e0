#include "core/sketch/legend.h"

#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/model/objects/record.h"
#include "core/sketch/mapping.h"
#include "core/sketch/photograph.h"
#include "core/sketch/stray_colors.h"

#include <QSet>

namespace levelweft {
namespace {

const QString mergedPrefix = "merged ";
/// Written in a legend's entry in place of the placing "auto" when the entry `isSingleObject`.
const QString pieceWord = "piece";

void addRules(Rules& rules, const std::vector<QRgb>& colors, const QStringList& selectors,
              const QString& name) {
    for (const QRgb color : colors) {
        rules.push_back({colorKey(color), name});
    }
    for (const QString& selector : selectors) {
        rules.push_back({selector, name, std::nullopt});
    }
}

Rules defaultRules(const SketchHints& hints, const Palette& palette) {
    Rules rules;
    for (auto hint = hints.prefabs.begin(); hint != hints.prefabs.end(); ++hint) {
        if (Name::problemWith(hint->toString()).isEmpty()) {
            rules.push_back({hint.key(), hint->toString()});
        }
    }
    addRules(rules, palette.ignoredColors, palette.ignoredSelectors, {});
    for (const Prefab& prefab : palette.prefabs) {
        addRules(rules, prefab.colors, prefab.selectors, prefab.name.text());
    }
    return rules;
}

const Rule* ruleFor(const SketchKey& key, const Rules& rules, int tolerance) {
    const Rule* nearest = nullptr;
    int least = std::numeric_limits<int>::max();
    for (const Rule& rule : rules) {
        if (key.color == 0 && !rule.color && rule.key == key.text) {
            return &rule;
        }
        if (key.color != 0 && rule.color) {
            const int red = qRed(key.color) - qRed(*rule.color);
            const int green = qGreen(key.color) - qGreen(*rule.color);
            const int blue = qBlue(key.color) - qBlue(*rule.color);
            const int distance = red * red + green * green + blue * blue;
            if (channelDistance(key.color, *rule.color) <= tolerance && distance < least) {
                least = distance;
                nearest = &rule;
            }
        }
    }
    return nearest;
}

/// `rules` with their ids spelled as the sketch's keys are.
Rules spelledFor(const Sketch& sketch, Rules rules) {
    for (Rule& rule : rules) {
        if (sketch.edition > SketchEdition::First && rule.key.startsWith('#')) {
            rule.key = unescapedId(rule.key);
        }
    }
    return rules;
}

Result<Mapping> mappingFor(const Sketch& sketch, const Values& values) {
    return mappingOf(values).map([&](const Mapping& mapping) {
        return Mapping{spelledFor(sketch, mapping.prefabs), spelledFor(sketch, mapping.placings)};
    });
}

/// Finds the rule that says what a key becomes.
struct Rulebook {
    /// The rules that win throughout their tolerance, even where another rule's color is nearer.
    Rules overriding;
    Rules all;
    int tolerance = 0;

    const Rule* overrideFor(const SketchKey& key) const { return ruleFor(key, overriding, tolerance); }
    const Rule* find(const SketchKey& key) const {
        const Rule* rule = overrideFor(key);
        return rule ? rule : ruleFor(key, all, tolerance);
    }
};

/// For each key, the key that it is merged into, if any. A color is never merged when a rule names it
/// exactly, or when merging would take it out of an overriding rule.
std::vector<std::optional<std::size_t>> mergesOf(const Sketch& sketch, const QString& unmapped,
                                                 const Rulebook& rules) {
    const std::vector<SketchKey>& keys = sketch.keys;
    std::vector<std::size_t> meant;
    if (unmapped == "merge") {
        meant = meantKeys(sketch, rules.tolerance);
    } else if (unmapped == "keep" && sketch.edition > SketchEdition::First && !sketch.isPhotograph) {
        std::vector<bool> isUnmapped(keys.size());
        std::transform(keys.begin(), keys.end(), isUnmapped.begin(),
                       [&](const SketchKey& key) { return !rules.find(key); });
        meant = nearKeys(sketch, rules.tolerance, isUnmapped);
    }
    std::vector<std::optional<std::size_t>> merges(keys.size());
    for (std::size_t at = 0; at < meant.size(); ++at) {
        const Rule* own = rules.overrideFor(keys[at]);
        if (meant[at] != at && !ruleFor(keys[at], rules.all, 0) &&
            (!own || own == rules.overrideFor(keys[meant[at]]))) {
            merges[at] = meant[at];
        }
    }
    return merges;
}

bool isSingleObject(Role role) {
    return role == Role::Spawn || role == Role::Exit || role == Role::Key || role == Role::Pickup;
}

/// Gives each stray color the meaning of the one that it is merged into.
Legend withMergesFollowed(Legend legend) {
    for (LegendEntry& meaning : legend) {
        if (const std::optional<std::size_t> main = meaning.mergedInto) {
            meaning = legend[*main];
            meaning.mergedInto = main;
        }
    }
    return legend;
}

QString entryOf(const Sketch& sketch, const LegendEntry& meaning) {
    if (meaning.mergedInto) {
        return mergedPrefix + sketch.keys[*meaning.mergedInto].text;
    }
    return QString("%1 %2 %3")
        .arg(meaning.isMapped ? "mapped" : "unmapped",
             meaning.isSingleObject ? pieceWord : placingNames()[static_cast<int>(meaning.placing)],
             meaning.object.exists() ? recordText(meaning.object) : "")
        .trimmed();
}

} // namespace

Result<Legend> legendOf(const Sketch& sketch, const Values& values, const Palette& palette,
                        const Grid& grid) {
    const Result<Mapping> mapping = mappingFor(sketch, values);
    if (!mapping) {
        return fail(mapping.error());
    }
    const bool isFirstEdition = sketch.edition == SketchEdition::First;
    const int tolerance = static_cast<int>(values.integer("tolerance"));
    Rulebook rules{isFirstEdition ? Rules() : mapping->prefabs, mapping->prefabs, tolerance};
    std::ranges::copy(spelledFor(sketch, defaultRules(sketch.hints, palette)), std::back_inserter(rules.all));
    const bool keepsUnmapped = values.text("unmapped") != "skip";
    PrefabTable prefabs(palette);
    Legend legend;
    qint64 invented = 0;
    const auto merges = mergesOf(sketch, values.text("unmapped"), rules);
    for (const SketchKey& key : sketch.keys) {
        if (const std::optional<std::size_t> main = merges[legend.size()]) {
            legend.push_back({.mergedInto = main});
            continue;
        }
        const Rule* rule = rules.find(key);
        LegendEntry& meaning = legend.emplace_back(LegendEntry{.isMapped = rule != nullptr});
        QString name = rule ? rule->value : QString();
        if (!rule && key.color != 0 && keepsUnmapped && ++invented <= mostUnmappedColors) {
            name = unmappedPrefix + key.text.mid(1).toUpper();
        }
        if (!name.isEmpty()) {
            const Prefab& prefab = prefabs[Name(name)];
            meaning.object = newObject(prefab, grid, {});
            meaning.placing = placingNamed(prefab.placing);
        }
        if (const Rule* placing = ruleFor(key, mapping->placings, tolerance)) {
            meaning.placing = placingNamed(placing->value);
        }
        meaning.isSingleObject = !isFirstEdition && sketch.isDrawing() &&
                                 meaning.placing == Placing::Automatic && meaning.object.exists() &&
                                 isSingleObject(prefabs[meaning.object.prefab].role);
    }
    return withMergesFollowed(std::move(legend));
}

QStringList unusedRuleNotes(const Sketch& sketch, const Values& values) {
    const Mapping mapping = mappingFor(sketch, values).value_or(Mapping());
    const int tolerance = static_cast<int>(values.integer("tolerance"));
    QStringList notes;
    for (const auto& [setting, rules] : {std::pair("map", &mapping.prefabs), {"place", &mapping.placings}}) {
        QSet<QString> used;
        for (const SketchKey& key : sketch.keys) {
            if (const Rule* rule = key.count > 0 ? ruleFor(key, *rules, tolerance) : nullptr) {
                used += rule->key;
            }
        }
        for (auto rule = rules->rbegin(); rule != rules->rend(); ++rule) {
            if (!used.contains(rule->key)) {
                notes += QString("The %1 rule %2=%3 matches nothing in the sketch.")
                             .arg(setting, rule->key, rule->value);
            }
        }
    }
    return notes;
}

QJsonObject legendJson(const Sketch& sketch, const Legend& legend) {
    // Inserting into a QJsonObject is slow unless the keys come in order, so a sorted map is built first.
    QVariantMap entries;
    for (std::size_t at = 0; at < legend.size(); ++at) {
        const LegendEntry& meaning = legend[at];
        if (meaning.isMapped || meaning.object.exists() || meaning.placing != Placing::Automatic ||
            meaning.mergedInto) {
            entries[sketch.keys[at].text] = entryOf(sketch, meaning);
        }
    }
    return QJsonObject::fromVariantMap(entries);
}

Legend legendFromJson(const Sketch& sketch, const QJsonObject& json) {
    QHash<QString, std::size_t> colors;
    for (std::size_t at = 0; at < sketch.keys.size(); ++at) {
        if (sketch.keys[at].color != 0) {
            colors[sketch.keys[at].text] = at;
        }
    }
    Legend legend(sketch.keys.size());
    for (std::size_t at = 0; at < legend.size(); ++at) {
        const QString entry = json[sketch.keys[at].text].toString();
        if (entry.startsWith(mergedPrefix)) {
            legend[at].mergedInto = colors.value(entry.sliced(mergedPrefix.size()), at);
        } else if (!entry.isEmpty()) {
            legend[at] = {RecordParser().parse(entry.section(' ', 2).toStdString()).value_or(Object()),
                          placingNamed(entry.section(' ', 1, 1)), entry.startsWith("mapped"),
                          entry.section(' ', 1, 1) == pieceWord};
        }
    }
    return withMergesFollowed(std::move(legend));
}

std::vector<qint64> mergedCounts(const Legend& legend, std::vector<qint64> counts) {
    for (std::size_t at = 0; at < legend.size(); ++at) {
        if (const std::optional<std::size_t> main = legend[at].mergedInto) {
            const qint64 count = std::exchange(counts[at], 0);
            counts[*main] += count;
        }
    }
    return counts;
}

qint64 strayCount(const Legend& legend) {
    return std::ranges::count_if(legend,
                                 [](const LegendEntry& meaning) { return meaning.mergedInto.has_value(); });
}

QStringList unmappedNotes(const std::vector<SketchKey>& keys, const Legend& legend,
                          const std::vector<qint64>& ownCounts, const QString& noun) {
    const std::vector<qint64> counts = mergedCounts(legend, ownCounts);
    std::vector<std::size_t> unmapped;
    for (std::size_t at = 0; at < legend.size(); ++at) {
        if (keys[at].color != 0 && !legend[at].isMapped && counts[at] > 0) {
            unmapped.push_back(at);
        }
    }
    std::ranges::sort(unmapped, {}, [&](std::size_t at) { return std::pair(-counts[at], at); });
    QStringList notes;
    for (const std::size_t at : unmapped) {
        if (notes.size() == mostUnmappedColors) {
            notes += counted(std::ssize(unmapped) - notes.size(), "rarer color") + " skipped too.";
            break;
        }
        const Object& object = legend[at].object;
        notes += QString("Unmapped color %1 (%2) %3.")
                     .arg(keys[at].text, counted(counts[at], noun),
                          object.exists() ? "became " + object.prefab.text() : "was skipped");
    }
    if (const qint64 strays = strayCount(legend); strays > 0) {
        notes += "Merged " + counted(strays, "stray color") + " into the nearest main color.";
    }
    return notes;
}

} // namespace levelweft
