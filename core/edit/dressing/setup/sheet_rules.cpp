#include "core/edit/dressing/setup/sheet_rules.h"

#include "core/base/words.h"
#include "core/edit/tileset_edits.h"
#include "core/model/json_members.h"

#include <bit>

namespace levelweft {
namespace {

const QStringList& joiningNames() {
    static const QStringList names = {"blob", "sides", "corners"};
    return names;
}

/// "Joined up and left", for the list of rules.
QString nameOfMask(Joining joining, int mask) {
    static const QStringList sides = {"up", "right", "down", "left"};
    static const QStringList corners = {"top right", "bottom right", "bottom left", "top left"};
    QStringList named;
    for (int at = 0; at < 4; ++at) {
        if (hasBit(mask, 2 * at + (joining == Joining::Corners ? 1 : 0))) {
            named += joining == Joining::Corners ? corners[at] : sides[at];
        }
    }
    if (joining == Joining::Corners) {
        return named.size() == 4 ? "Filled all round" : "Filled " + listed(named, 4);
    }
    return named.isEmpty() ? "Alone"
                           : (named.size() == 4 ? "Joined all round" : "Joined " + listed(named, 4));
}

void addMaskRules(RuleSet& set, const QString& what, const Tileset& sheet, Joining joining,
                  const QMap<int, QList<int>>& tiles) {
    const QList<int> filled = tiles.keys();
    for (const int mask : masksOf(joining)) {
        // One wrong side looks worse than four wrong corners, and an extra edge looks worse than a missing
        // one.
        const auto unlikeness = [&](int other) {
            const auto differing = static_cast<unsigned>(mask ^ other);
            return std::popcount(differing & sideBits) * 20 + std::popcount(differing & cornerBits) * 3 +
                   std::popcount(differing & static_cast<unsigned>(mask));
        };
        DressingRule rule{.id = mask + 1,
                          .name = nameOfMask(joining, mask),
                          .pattern = patternOfMask(joining, mask, what, what)};
        for (const int id : tiles[std::ranges::min(filled, {}, unlikeness)]) {
            rule.variants.push_back({{{sheet.prefabName(id)}}});
        }
        set.rules.push_back(std::move(rule));
    }
    set.shift = joining == Joining::Corners ? QPointF(0.5, 0.5) : QPointF();
}

/// The sheet cut into quarter tiles, each of which fills a cell until its object halves it.
Tileset inQuarters(Tileset sheet) {
    sheet.cellPixels = sheet.tileSize;
    sheet.tileSize /= 2;
    sheet.fit = Tileset::Stretched;
    sheet.tiles.clear();
    return sheet;
}

void addQuarterRules(RuleSet& set, const QString& what, const Tileset& quarters, QPoint corner) {
    static const QStringList quarterNames = {"Top left", "Top right", "Bottom left", "Bottom right"};
    static const QStringList caseNames = {"inside", "inner corner", "side", "top or bottom", "outer corner"};
    constexpr std::array<std::array<QPoint, 5>, 4> places = {{{{{2, 4}, {2, 0}, {0, 4}, {2, 2}, {0, 2}}},
                                                              {{{1, 4}, {3, 0}, {3, 4}, {1, 2}, {3, 2}}},
                                                              {{{2, 3}, {2, 1}, {0, 3}, {2, 5}, {0, 5}}},
                                                              {{{1, 3}, {3, 1}, {3, 3}, {1, 5}, {3, 5}}}}};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const QPoint toward(quarter % 2 * 2 - 1, quarter / 2 * 2 - 1);
        for (int kind = 0; kind < 5; ++kind) {
            const QPoint tile = corner * 2 + places[quarter][kind];
            const RulePart part{.prefab = quarters.prefabName(tile.y() * quarters.columns() + tile.x()),
                                .at = QPointF(toward) / 4,
                                .fields = Fields("scale=0.5")};
            DressingRule rule{.id = set.freeRuleId(),
                              .name = quarterNames[quarter] + ": " + caseNames[kind],
                              .pattern = {{{}, what},
                                          {{toward.x(), 0}, what, kind != 2 && kind != 4},
                                          {{0, toward.y()}, what, kind < 3}},
                              .variants = {{{part}}},
                              .stops = false};
            if (kind < 2) {
                rule.pattern.push_back({toward, what, kind == 0});
            }
            set.rules.push_back(std::move(rule));
        }
    }
    set.ordersByDepth = false;
}

QString problemWithSetup(const SheetSetup& setup) {
    const Tileset& sheet = setup.sheet;
    if (setup.prefabs.isEmpty()) {
        return "say which prefab the sheet dresses";
    }
    if (!setup.layout) {
        return setup.tiles.isEmpty() ? "the template has no tiles yet" : QString();
    }
    const QSize size = setup.layout->size;
    if (sheet.isCollection()) {
        return "a layout needs one sheet, not a folder of pictures";
    }
    if (!QRect(0, 0, sheet.columns(), sheet.rows()).contains(QRect(setup.corner, size))) {
        return QString(
                   "the layout %1 needs %2 x %3 tiles from column %4 and row %5, but the sheet has %6 x %7")
            .arg(setup.layout->name)
            .arg(size.width())
            .arg(size.height())
            .arg(setup.corner.x())
            .arg(setup.corner.y())
            .arg(sheet.columns())
            .arg(sheet.rows());
    }
    const bool canBeQuartered = sheet.tileSize.width() % 2 == 0 && sheet.tileSize.height() % 2 == 0 &&
                                sheet.margin + sheet.spacing == 0;
    return setup.layout->usesQuarters && !canBeQuartered
               ? "the layout a2 needs tiles of an even size, with no margin or spacing"
               : QString();
}

QJsonObject setupJson(const SheetSetup& setup, const QString& tileset) {
    QJsonObject json{{"sheet", tileset}};
    if (setup.layout) {
        json["layout"] = setup.layout->name;
        putIf(json, !setup.corner.isNull(), "corner", pairJson(setup.corner));
        return json;
    }
    QJsonObject tiles;
    for (const auto [mask, ids] : setup.tiles.asKeyValueRange()) {
        QJsonArray list;
        std::ranges::copy(ids, std::back_inserter(list));
        tiles[QString::number(mask)] = list;
    }
    json["template"] = joiningNames()[static_cast<int>(setup.joining)];
    json["tiles"] = tiles;
    return json;
}

} // namespace

QString artLayerFor(const QStringList& prefabs) {
    return (capitalized(prefabs.value(0).section(':', -1).remove('*')) + " art").trimmed();
}

QMap<int, QList<int>> tilesOfLayout(const SheetSetup& setup) {
    QMap<int, QList<int>> tiles;
    const SheetLayout& layout = *setup.layout;
    for (int at = 0; at < std::ssize(layout.masks); ++at) {
        const QPoint tile = setup.corner + QPoint(at % layout.size.width(), at / layout.size.width());
        if (layout.masks[at] != SheetLayout::unused && tile.x() < setup.sheet.columns() &&
            tile.y() < setup.sheet.rows()) {
            tiles[layout.masks[at]] = {tile.y() * setup.sheet.columns() + tile.x()};
        }
    }
    return tiles;
}

Result<> addSheetRules(Palette& palette, const SheetSetup& setup, const QString& layer) {
    if (const QString problem = problemWithSetup(setup); !problem.isEmpty()) {
        return fail(problem);
    }
    RuleSet set{.layer = layer, .hides = setup.prefabs, .pixels = setup.sheet.tileSize.width()};
    const QString what = filterTextFor(set, "Joined", setup.prefabs);
    if (const QString problem = set.problem(); !problem.isEmpty()) {
        return fail(problem);
    }
    const bool usesQuarters = setup.layout && setup.layout->usesQuarters;
    const Tileset sheet =
        *palette.findTileset(addTileset(palette, usesQuarters ? inQuarters(setup.sheet) : setup.sheet));
    if (usesQuarters) {
        addQuarterRules(set, what, sheet, setup.corner);
    } else {
        addMaskRules(set, what, sheet, setup.layout ? setup.layout->joining : setup.joining,
                     setup.layout ? tilesOfLayout(setup) : setup.tiles);
    }
    set.setup = setupJson(setup, sheet.name);
    putRuleSet(palette, set);
    return {};
}

std::optional<SheetSetup> sheetSetupOf(const RuleSet& set, const Palette& palette) {
    const Tileset* sheet = palette.findTileset(set.setup["sheet"].toString());
    if (!sheet) {
        return std::nullopt;
    }
    const qsizetype joining = joiningNames().indexOf(set.setup["template"].toString());
    SheetSetup setup{set.hides, *sheet, findSheetLayout(set.setup["layout"].toString()),
                     QPoint(set.setup["corner"][0].toInt(), set.setup["corner"][1].toInt()),
                     static_cast<Joining>(std::max<qsizetype>(joining, 0))};
    if (setup.layout && setup.layout->usesQuarters) {
        setup.sheet.tileSize *= 2;
        setup.sheet.cellPixels = {};
        setup.sheet.fit = Tileset::TrueSize;
    }
    const QJsonObject tiles = set.setup["tiles"].toObject();
    for (const QString& mask : tiles.keys()) {
        for (const auto id : tiles[mask].toArray()) {
            setup.tiles[mask.toInt()] += id.toInt();
        }
    }
    return setup;
}

} // namespace levelweft
