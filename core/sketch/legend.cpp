#include "core/sketch/legend.h"

#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/model/record.h"
#include "core/sketch/mapping.h"
#include "core/sketch/photograph.h"
#include "core/sketch/stray_colors.h"

namespace levelweft {
namespace {

const QString mergedPrefix = "merged ";

void addRules(Rules& rules, const std::vector<QRgb>& colors, const QStringList& selectors,
              const QString& name) {
    for (const QRgb color : colors) {
        rules.push_back({colorKey(color), name});
    }
    for (const QString& selector : selectors) {
        rules.push_back({selector, name, std::nullopt});
    }
}

void addStandingRules(Rules& rules, const SketchHints& hints, const Palette& palette) {
    for (auto hint = hints.prefabs.begin(); hint != hints.prefabs.end(); ++hint) {
        if (Name::problemWith(hint->toString()).isEmpty()) {
            rules.push_back({hint.key(), hint->toString()});
        }
    }
    addRules(rules, palette.ignoredColors, palette.ignoredSelectors, {});
    for (const Prefab& prefab : palette.prefabs) {
        addRules(rules, prefab.colors, prefab.selectors, prefab.name.text());
    }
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

/// The key that each is merged into, if any. A color that a rule names exactly is never a stray.
std::vector<std::optional<std::size_t>> mergesOf(const Sketch& sketch, const Values& values,
                                                 const Rules& rules) {
    std::vector<std::optional<std::size_t>> merges(sketch.keys.size());
    if (values.text("unmapped") == "merge") {
        const std::vector<std::size_t> meant =
            meantKeys(sketch, static_cast<int>(values.integer("tolerance")));
        for (std::size_t at = 0; at < merges.size(); ++at) {
            if (meant[at] != at && !ruleFor(sketch.keys[at], rules, 0)) {
                merges[at] = meant[at];
            }
        }
    }
    return merges;
}

/// Gives each stray color the meaning of the one that it is merged into.
Legend withMergesFollowed(Legend legend) {
    for (Meaning& meaning : legend) {
        if (const std::optional<std::size_t> main = meaning.mergedInto) {
            meaning = legend[*main];
            meaning.mergedInto = main;
        }
    }
    return legend;
}

QString entryOf(const Sketch& sketch, const Meaning& meaning) {
    if (meaning.mergedInto) {
        return mergedPrefix + sketch.keys[*meaning.mergedInto].text;
    }
    return QString("%1 %2 %3")
        .arg(meaning.isMapped ? "mapped" : "unmapped", placingNames()[static_cast<int>(meaning.placing)],
             meaning.object.exists() ? recordText(meaning.object) : "")
        .trimmed();
}

} // namespace

Result<Legend> legendOf(const Sketch& sketch, const Values& values, const Palette& palette,
                        const Grid& grid) {
    Result<Mapping> mapping = mappingOf(values);
    if (!mapping) {
        return fail(mapping.error());
    }
    addStandingRules(mapping->prefabs, sketch.hints, palette);
    const int tolerance = static_cast<int>(values.integer("tolerance"));
    const bool keepsUnmapped = values.text("unmapped") != "skip";
    PrefabTable prefabs(palette);
    Legend legend;
    qint64 invented = 0;
    const auto merges = mergesOf(sketch, values, mapping->prefabs);
    for (const SketchKey& key : sketch.keys) {
        if (const std::optional<std::size_t> main = merges[legend.size()]) {
            legend.push_back({.mergedInto = main});
            continue;
        }
        const Rule* rule = ruleFor(key, mapping->prefabs, tolerance);
        Meaning& meaning = legend.emplace_back(Meaning{.isMapped = rule != nullptr});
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
    }
    return withMergesFollowed(std::move(legend));
}

QJsonObject legendJson(const Sketch& sketch, const Legend& legend) {
    // A JSON object takes its members quickly only in sorted order.
    QVariantMap entries;
    for (std::size_t at = 0; at < legend.size(); ++at) {
        const Meaning& meaning = legend[at];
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
                          placingNamed(entry.section(' ', 1, 1)), entry.startsWith("mapped")};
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
                                 [](const Meaning& meaning) { return meaning.mergedInto.has_value(); });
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
