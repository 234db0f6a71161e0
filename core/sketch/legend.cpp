#include "core/sketch/legend.h"

#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/model/record.h"
#include "core/sketch/image_map.h"
#include "core/sketch/mapping.h"

namespace levelweft {
namespace {

/// Every picture with a color table fits in this, and no photograph in color does.
constexpr qint64 mostUnmappedColors = 256;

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
            const int red = std::abs(qRed(key.color) - qRed(*rule.color));
            const int green = std::abs(qGreen(key.color) - qGreen(*rule.color));
            const int blue = std::abs(qBlue(key.color) - qBlue(*rule.color));
            const int distance = red * red + green * green + blue * blue;
            if (std::max({red, green, blue}) <= tolerance && distance < least) {
                least = distance;
                nearest = &rule;
            }
        }
    }
    return nearest;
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
    const bool keepsUnmapped = values.text("unmapped") == "keep";
    PrefabTable prefabs(palette);
    Legend legend;
    qint64 invented = 0;
    for (const SketchKey& key : sketch.keys) {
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
    if (invented > mostUnmappedColors) {
        return fail(photographError(counted(invented, "unmapped color")));
    }
    return legend;
}

QJsonObject legendJson(const Sketch& sketch, const Legend& legend) {
    QJsonObject json;
    for (std::size_t at = 0; at < legend.size(); ++at) {
        const auto& [object, placing, isMapped] = legend[at];
        if (isMapped || object.exists() || placing != Placing::Automatic) {
            json[sketch.keys[at].text] =
                QString("%1 %2 %3")
                    .arg(isMapped ? "mapped" : "unmapped", placingNames()[static_cast<int>(placing)],
                         object.exists() ? recordText(object) : "")
                    .trimmed();
        }
    }
    return json;
}

Legend legendFromJson(const Sketch& sketch, const QJsonObject& json) {
    Legend legend(sketch.keys.size());
    for (std::size_t at = 0; at < legend.size(); ++at) {
        if (const QString entry = json[sketch.keys[at].text].toString(); !entry.isEmpty()) {
            legend[at] = {RecordParser().parse(entry.section(' ', 2).toStdString()).value_or(Object()),
                          placingNamed(entry.section(' ', 1, 1)), entry.startsWith("mapped")};
        }
    }
    return legend;
}

QStringList unmappedNotes(const std::vector<SketchKey>& keys, const Legend& legend,
                          const std::vector<qint64>& counts, const QString& noun) {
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
    return notes;
}

} // namespace levelweft
