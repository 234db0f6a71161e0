#pragma once

#include "core/edit/dressing/dress.h"
#include "core/model/dressing/rule_set.h"

namespace levelweft {

/// A rule whose pattern is a square of letters with an odd side: `#` Wall, `-` no Wall, `=` Ground, `.`
/// anything or nothing.
inline DressingRule ruleFromRows(const QStringList& rows, const char* prefab) {
    DressingRule rule{.variants = {{{{Name(prefab)}}}}};
    const int half = static_cast<int>(rows.size()) / 2;
    for (int y = -half; y <= half; ++y) {
        for (int x = -half; x <= half; ++x) {
            if (const QChar letter = rows[y + half][x + half]; letter != '.') {
                rule.pattern.push_back({{x, y}, letter == '=' ? "Ground" : "Wall", letter != '-'});
            }
        }
    }
    return rule;
}

/// The built-in palette with a sheet `T` of 64 tiles, and these rules, numbered from 1, on the layer "Art".
inline Palette paletteWithRules(std::vector<DressingRule> rules, RuleSet set = {}) {
    Palette palette = Palette::builtIn();
    palette.putTileset({.name = "T", .image = "/none/T.png", .imageSize = {128, 128}});
    set.layer = "Art";
    for (DressingRule& rule : rules) {
        rule.id = set.freeRuleId();
        set.rules.push_back(std::move(rule));
    }
    putRuleSet(palette, set);
    return palette;
}

inline Objects artOf(const Level& level) {
    const ArtLayers layers(level);
    return level.objects.at(
        level.objects.idsWhere([&](const Object& object) { return layers.holds(object); }));
}

/// The names of the art in a cell, joined by spaces.
inline QString artInCell(const Level& level, Cell cell) {
    QStringList names;
    for (const Object& art : artOf(level)) {
        names += level.grid.cellOf(art.position) == cell ? QStringList(art.prefab.text()) : QStringList();
    }
    names.sort();
    return names.join(' ');
}

} // namespace levelweft
