#include "core/model/palette/palette.h"

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/base/words.h"
#include "core/model/palette/palette_json.h"

#include <QColor>
#include <QRegularExpression>

namespace levelweft {
namespace {

/// The built-in prefab that lends its role, layer and art to names of the same family.
const Prefab* relativeOf(const QString& name) {
    static const QRegularExpression family(
        "^(?:Building|Enemy|Tree|Grass|Flower|(?:Key|Door|Switch|Gate|Portals)(?=\\p{Lu}))");
    const QString prefix = family.match(name).captured();
    const std::vector<Prefab>& prefabs = Palette::builtIn().prefabs;
    const auto found = std::ranges::find_if(prefabs, [&](const Prefab& prefab) {
        return !prefix.isEmpty() && prefab.name.text().startsWith(prefix);
    });
    return found == prefabs.end() ? nullptr : &*found;
}

} // namespace

const QStringList& roleNames() {
    static const QStringList names = {"floor",  "solid", "barrier", "hazard",  "spawn",  "exit",
                                      "pickup", "key",   "door",    "switch",  "gate",   "portal",
                                      "enemy",  "decor", "ladder",  "one-way", "spring", "mover"};
    return names;
}

QString defaultLayerOf(Role role) {
    switch (role) {
    case Role::Floor:
        return "Ground";
    case Role::Solid:
    case Role::Barrier:
    case Role::Door:
    case Role::Gate:
    case Role::OneWay:
    case Role::Mover:
        return "Structure";
    case Role::Spawn:
    case Role::Enemy:
        return "Actors";
    case Role::Decor:
        return "Decor";
    default:
        return "Items";
    }
}

QRgb Prefab::color() const {
    if (!colors.empty()) {
        return colors.front();
    }
    std::uint64_t hash = 0;
    for (const char letter : name.view()) {
        hash = hashOf(hash, static_cast<unsigned char>(letter));
    }
    const auto part = [&](int shift, int count) { return static_cast<int>((hash >> shift) % count); };
    return QColor::fromHsv(part(0, 360), 110 + part(20, 100), 170 + part(40, 70)).rgb();
}

QString Prefab::channel() const {
    if (!link.isEmpty()) {
        return link;
    }
    static const QRegularExpression roleWord("key|door|switch|gate|portals?|[ _-]",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression twinNumber("\\d$");
    QString rest = name.text().section('/', -1).remove(roleWord);
    return role == Role::Portal ? rest.remove(twinNumber) : rest;
}

const Palette& Palette::builtIn() {
    static const Palette palette = parsePalette(readFile(":/palette.json").value(), {}).value();
    return palette;
}

const Prefab* Palette::find(Name name) const {
    const auto found = std::ranges::find(prefabs, name, &Prefab::name);
    return found == prefabs.end() ? nullptr : &*found;
}

Prefab Palette::describe(Name name) const {
    const Prefab* entry = find(name);
    if (std::optional<TileOfSet> tile =
            tileNamed(entry && !entry->tileName.isEmpty() ? entry->tileName : name)) {
        const TileTraits own = tile->set.tiles.value(tile->id);
        Prefab prefab = entry ? *entry
                              : Prefab{.name = name,
                                       .layer = tile->set.layer,
                                       .role = own.role,
                                       .properties = own.properties,
                                       .group = tile->set.name};
        prefab.tile = prefab.sprite.isEmpty() && prefab.model.isEmpty() ? std::move(tile) : std::nullopt;
        return prefab;
    }
    if (const Prefab* listed = entry ? entry : builtIn().find(name)) {
        return *listed;
    }
    const QString text = name.text();
    Prefab guess{.name = name};
    static const QRegularExpression unmappedColor("^Color_([0-9A-Fa-f]{6})$");
    if (const auto match = unmappedColor.match(text); match.hasMatch()) {
        guess.colors = {0xff000000 | match.captured(1).toUInt(nullptr, 16)};
        guess.art = "swatch";
        guess.layer = "Structure";
    } else if (const Prefab* relative = relativeOf(text)) {
        guess = {.name = name, .art = relative->art, .layer = relative->layer, .role = relative->role};
    }
    return guess;
}

void Palette::put(const Prefab& prefab) {
    const auto found = std::ranges::find(prefabs, prefab.name, &Prefab::name);
    if (found == prefabs.end()) {
        prefabs.emplace_back(prefab).tile.reset();
    } else {
        (*found = prefab).tile.reset();
    }
    if (!layers.contains(prefab.layer)) {
        layers += prefab.layer;
    }
}

const Tileset* Palette::findTileset(const QString& name) const {
    const auto found = std::ranges::find(tilesets, name, &Tileset::name);
    return found == tilesets.end() ? nullptr : &*found;
}

std::optional<TileOfSet> Palette::tileNamed(Name name) const {
    if (tilesets.empty()) {
        return std::nullopt;
    }
    const QString text = name.text();
    const Tileset* set = findTileset(text.section('_', 0, -2));
    const int id = text.section('_', -1).toInt();
    return set && set->has(id) && set->prefabName(id) == name ? std::optional(TileOfSet{*set, id})
                                                              : std::nullopt;
}

void Palette::putTileset(const Tileset& tileset) {
    const auto found = std::ranges::find(tilesets, tileset.name, &Tileset::name);
    if (found == tilesets.end()) {
        tilesets.push_back(tileset);
    } else {
        *found = tileset;
    }
    if (!layers.contains(tileset.layer)) {
        layers.prepend(tileset.layer);
    }
}

QString Palette::freeTilesetName(const QString& wanted) const {
    static const QRegularExpression unfit(R"([^\p{L}\p{N}_ .-])");
    QString stem = QString(wanted).replace(unfit, "_").trimmed();
    if (!Name::problemWith(stem).isEmpty()) {
        stem = "Tiles";
    }
    const auto isTaken = [&](const QString& name) {
        const QRegularExpression tileName('^' + QRegularExpression::escape(name) + R"(_\d+$)");
        return findTileset(name) || std::ranges::any_of(prefabs, [&](const Prefab& prefab) {
                   return tileName.match(prefab.name.text()).hasMatch();
               });
    };
    return freeName(stem, {}, isTaken);
}

void Palette::addDefaultLayer(Role role) {
    const QString layer = defaultLayerOf(role);
    if (layers.contains(layer)) {
        return;
    }
    const QStringList usual = Palette().layers;
    const auto above = std::ranges::find_if(
        layers, [&](const QString& other) { return usual.indexOf(other) > usual.indexOf(layer); });
    layers.insert(role == Role::Floor ? 0 : above - layers.begin(), layer);
}

} // namespace levelweft
