#include "core/edit/dressing/setup/terrain_rules.h"

#include "core/base/words.h"
#include "core/edit/dressing/setup/neighbor_masks.h"
#include "core/edit/tileset_edits.h"

#include <QColor>

#include <cmath>
#include <map>
#include <numeric>

namespace levelweft {
namespace {

/// The terrain of a tile's top edge, its top right corner and so on, clockwise. 0 is none.
using TileTerrains = std::array<int, 8>;

/// Tiled paints terrains on the corners and edges of tiles, and here they are whole cells. With corners
/// alone, each cell becomes the corner of four tiles. With edges, an edge or corner between cells of
/// different terrains takes the one that is more of a background.
class TerrainRuleMaker {
public:
    TerrainRuleMaker(const QJsonObject& json, const Tileset& tileset, const std::vector<Name>& prefabs,
                     const QString& layer)
        : prefabs_(prefabs), set_{.layer = layer, .pixels = tileset.tileSize.width()} {
        for (const QJsonValue tile : json["wangtiles"].toArray()) {
            TileTerrains terrains{};
            for (int at = 0; at < 8; ++at) {
                const int terrain = tile["wangid"][at].toInt();
                terrains[at] = terrain >= 0 && terrain <= std::ssize(prefabs) ? terrain : 0;
                (at % 2 == 0 ? usesEdges_ : usesCorners_) |= terrains[at] != 0;
            }
            if (const int id = tile["tileid"].toInt(-1); tileset.has(id) && terrains != TileTerrains{}) {
                tiles_[terrains].emplace_back(tileset.prefabName(id), tileset.tiles.value(id).probability);
            }
        }
        std::ranges::transform(prefabs, std::back_inserter(set_.hides), &Name::text);
    }

    RuleSet rules() {
        if (usesEdges_) {
            addEdgeRules();
        } else {
            addCornerRules();
        }
        return set_;
    }

private:
    QString nameOf(int terrain) const { return terrain == 0 ? "nothing" : prefabs_[terrain - 1].text(); }

    void addRule(const TileTerrains& terrains, std::vector<RuleTerm> pattern, const QString& ending = {}) {
        QStringList names;
        for (int at = 0; at < 8; ++at) {
            names +=
                (at % 2 == 0 ? usesEdges_ : usesCorners_) ? QStringList(nameOf(terrains[at])) : QStringList();
        }
        names.removeDuplicates();
        DressingRule rule{
            .id = set_.freeRuleId(), .name = names.join(", ") + ending, .pattern = std::move(pattern)};
        const std::vector<std::pair<Name, double>>& tiles = tiles_[terrains];
        const double likeliest = std::ranges::max(tiles, {}, &std::pair<Name, double>::second).second;
        for (const auto& [prefab, probability] : tiles) {
            // A tile that is never chosen is still better than a hole.
            if (probability > 0 || likeliest == 0) {
                const double share = likeliest == 0 || tiles.size() == 1 ? 0 : probability / likeliest;
                rule.variants.push_back(
                    {{{prefab}}, std::max(static_cast<int>(std::lround(share * 1000)), 1)});
            }
        }
        set_.rules.push_back(std::move(rule));
    }

    /// A term which requires that a cell has none of these terrains.
    RuleTerm noneOf(QPoint at, const std::vector<int>& terrains) {
        QStringList names;
        std::ranges::transform(terrains, std::back_inserter(names),
                               [&](int terrain) { return nameOf(terrain); });
        return {at, filterTextFor(set_, names.join(" or "), names), false};
    }

    void addCornerRules() {
        constexpr std::array<std::pair<int, QPoint>, 4> corners = {
            {{7, {0, 0}}, {1, {1, 0}}, {5, {0, 1}}, {3, {1, 1}}}};
        std::vector<int> all(prefabs_.size());
        std::iota(all.begin(), all.end(), 1);
        const auto patternOf = [&](const TileTerrains& terrains) {
            std::vector<RuleTerm> pattern;
            pattern.reserve(corners.size());
            for (const auto& [bit, at] : corners) {
                pattern.push_back(terrains[bit] == 0 ? noneOf(at, all) : RuleTerm{at, nameOf(terrains[bit])});
            }
            return pattern;
        };
        for (const auto& [terrains, tiles] : tiles_) {
            addRule(terrains, patternOf(terrains));
        }
        // A straight transition runs on to the end of what is painted.
        for (const auto& [terrains, tiles] : tiles_) {
            for (int first = 1; first < 8; first += 2) {
                const int second = (first + 2) % 8;
                TileTerrains cutOff = terrains;
                cutOff[first] = cutOff[second] = 0;
                if (terrains[first] == terrains[(first + 6) % 8] &&
                    terrains[second] == terrains[(first + 4) % 8] && terrains[first] != terrains[second] &&
                    terrains[first] != 0 && terrains[second] != 0) {
                    addRule(terrains, patternOf(cutOff), ", at the edge");
                }
            }
        }
        // Where the sheet has no transition, the plain tile of one of the four cells stands in.
        for (const auto& [bit, at] : corners) {
            for (const int terrain : all) {
                if (const TileTerrains plain = {0, terrain, 0, terrain, 0, terrain, 0, terrain};
                    tiles_.contains(plain)) {
                    addRule(plain, {{at, nameOf(terrain)}}, ", for want of a transition");
                }
            }
        }
        set_.shift = {0.5, 0.5};
    }

    /// The terrains from foreground to background, with "none" last. A terrain counts as background when it
    /// is in more corners than edges.
    std::vector<int> terrainsInOrder() const {
        std::vector<int> cornersOverEdges(prefabs_.size() + 1);
        bool hasNone = false;
        for (const auto& [terrains, tiles] : tiles_) {
            for (int at = 0; at < 8; at += usesCorners_ ? 1 : 2) {
                cornersOverEdges[terrains[at]] += usesCorners_ ? at % 2 * 2 - 1 : 0;
                hasNone = hasNone || terrains[at] == 0;
            }
        }
        std::vector<int> order(prefabs_.size());
        std::iota(order.begin(), order.end(), 1);
        std::ranges::stable_sort(order, {}, [&](int terrain) { return cornersOverEdges[terrain]; });
        if (hasNone) {
            order.push_back(0);
        }
        return order;
    }

    /// The pattern under which a cell of the terrain `order[own]` gets a tile with these terrains. Null if it
    /// never does.
    std::optional<std::vector<RuleTerm>> patternFor(const TileTerrains& terrains,
                                                    const std::vector<int>& order, std::ptrdiff_t own) {
        const auto rankOf = [&](int at) {
            return std::ranges::find(order, terrains[at & 7]) - order.begin();
        };
        std::vector<RuleTerm> pattern = {{{}, nameOf(order[own])}};
        for (int at = 0; at < 8; at += usesCorners_ ? 1 : 2) {
            const std::ptrdiff_t rank = rankOf(at);
            const std::ptrdiff_t implied = at % 2 == 0 ? own : std::max(rankOf(at - 1), rankOf(at + 1));
            if (rank < implied) {
                return std::nullopt;
            }
            // An empty cell counts as the last terrain.
            const bool isLast = rank + 1 == std::ssize(order);
            if (isLast && rank > implied) {
                pattern.push_back(noneOf(maskNeighbors[at], {order.begin(), order.end() - 1}));
            } else if (!isLast) {
                RuleTerm term = noneOf(maskNeighbors[at], {order.begin() + (rank > implied ? rank : 0),
                                                           order.begin() + rank + 1});
                term.isWanted = true;
                pattern.push_back(term);
            }
        }
        return pattern;
    }

    void addEdgeRules() {
        const std::vector<int> order = terrainsInOrder();
        for (std::ptrdiff_t own = 0; own < std::ssize(prefabs_); ++own) {
            TileTerrains plain{};
            for (int at = 0; at < 8; at += usesCorners_ ? 1 : 2) {
                plain[at] = order[own];
            }
            for (const auto& [terrains, tiles] : tiles_) {
                if (const auto pattern = patternFor(terrains, order, own)) {
                    addRule(terrains, *pattern);
                }
            }
            if (tiles_.contains(plain)) {
                addRule(plain, {{{}, nameOf(order[own])}}, ", for want of a transition");
            }
        }
    }

    const std::vector<Name>& prefabs_;
    RuleSet set_;
    /// The tiles for each combination of terrains, with their probabilities.
    std::map<TileTerrains, std::vector<std::pair<Name, double>>> tiles_;
    bool usesEdges_ = false;
    bool usesCorners_ = false;
};

/// Adds a prefab for a terrain under a free name, or reuses the one from an earlier import of the same set.
Name addTerrainPrefab(Palette& palette, const QJsonValue& color, const QString& group, const Tileset& tileset,
                      const std::vector<Name>& earlier) {
    QString stem = color["name"].toString().remove(':').remove(',').remove('*').simplified();
    stem = Name::problemWith(stem).isEmpty() ? stem : "Land";
    const auto isTaken = [&](Name name) {
        const Prefab* entry = palette.find(name);
        return std::ranges::count(earlier, name) > 0 ||
               (entry ? entry->group != group : Palette::builtIn().find(name) || palette.tileNamed(name));
    };
    const Name name(freeName(stem, {}, [&](const QString& text) { return isTaken(Name(text)); }));
    if (!palette.find(name)) {
        const QColor given = QColor::fromString(color["color"].toString());
        const bool isFree =
            given.isValid() && std::ranges::none_of(palette.prefabs, [&](const Prefab& prefab) {
                return std::ranges::count(prefab.colors, given.rgb()) > 0;
            });
        Prefab prefab{.name = name, .art = "swatch", .layer = tileset.layer, .group = group};
        prefab.colors = {isFree ? given.rgb() : prefab.color()};
        palette.put(prefab);
    }
    return name;
}

} // namespace

bool hasTerrainSets(const Tileset& tileset) {
    return !tileset.extraJson[terrainSetsMember].toArray().isEmpty();
}

Result<std::vector<Name>> addTerrainRules(Palette& palette, const Tileset& tileset) {
    constexpr qsizetype mostTerrains = 255;
    if (!hasTerrainSets(tileset)) {
        return fail("this tileset has no terrain sets");
    }
    Palette edited = palette;
    Tileset named = tileset;
    named.name = addTileset(edited, tileset);
    std::vector<Name> all;
    QStringList layers;
    for (const QJsonValue json : tileset.extraJson[terrainSetsMember].toArray()) {
        const QString ownName = json["name"].toString().simplified();
        QString name = ownName.isEmpty() || ownName == named.name ? named.name : named.name + ' ' + ownName;
        name += layers.contains(name) ? ' ' + QString::number(layers.size() + 1) : QString();
        layers += name;
        if (json["colors"].toArray().size() > mostTerrains) {
            return fail(QString("a terrain set can have at most %1 terrains").arg(mostTerrains));
        }
        std::vector<Name> prefabs;
        for (const auto color : json["colors"].toArray()) {
            prefabs.push_back(addTerrainPrefab(edited, color, name + " terrains", named, prefabs));
        }
        const RuleSet set = TerrainRuleMaker(json.toObject(), named, prefabs, name + " art").rules();
        if (const QString problem = set.problem(); !problem.isEmpty()) {
            return fail(problem);
        }
        if (!set.rules.empty()) {
            putRuleSet(edited, set);
            all.insert(all.end(), prefabs.begin(), prefabs.end());
        }
    }
    if (all.empty()) {
        return fail("no tile of this tileset is marked with a terrain");
    }
    palette = std::move(edited);
    return all;
}

} // namespace levelweft
