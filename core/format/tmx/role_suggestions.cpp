#include "core/format/tmx/role_suggestions.h"

#include "core/base/words.h"
#include "core/model/layers.h"

#include <QRegularExpression>

#include <map>

namespace levelweft::tmx {

Role roleCalled(const QString& name) {
    static const std::vector<std::pair<Role, QStringList>> words = {
        {Role::Spawn,
         {"start", "spawn", "player", "hero", "playerstart", "playerspawn", "spawnpoint", "startpoint",
          "startingpoint"}},
        {Role::Exit, {"exit", "goal", "finish", "end", "levelend", "levelexit"}},
        {Role::Solid,
         {"collision", "collider", "collide", "solid", "wall", "obstacle", "blocked", "blocker"}},
        {Role::Hazard, {"hazard", "spike", "lava", "death", "killzone", "deathzone"}},
        {Role::Pickup, {"coin", "gem", "pickup", "collectible", "collectable"}},
        {Role::Enemy, {"enemy", "enemies", "monster", "mob"}},
        {Role::Ladder, {"ladder"}},
        {Role::OneWay, {"oneway", "onewayplatform"}}};
    static const QRegularExpression noise("[^a-z]|layer");
    const QString word = name.toLower().remove(noise);
    const auto found = std::ranges::find_if(words, [&](const auto& each) {
        return each.second.contains(word) || (word.endsWith('s') && each.second.contains(word.chopped(1)));
    });
    return found == words.end() ? Role::Decor : found->first;
}

RoleSuggestions suggestRoles(const Level& level, const Palette& palette) {
    DrawOrder order(palette, {});
    NameTable<Role> ofLayer;
    // The role that all objects of a prefab suggest, or decor if they disagree.
    NameTable<Role> agreed;
    level.objects.forEach([&](ObjectId, const Object& object) {
        if (const Role* known = agreed.find(object.prefab); known && *known == Role::Decor) {
            return;
        }
        const Name layer = order.layerOf(object);
        Role role = ofLayer.get(layer, [&] { return roleCalled(layer.text()); });
        if (role == Role::Decor) {
            role = roleCalled(object.fields.value("name").value_or(QString()));
        }
        Role& common = agreed.get(object.prefab, [&] { return role; });
        common = common == role ? role : Role::Decor;
    });
    RoleSuggestions suggestions;
    agreed.forEach([&](Name name, Role common) {
        const Prefab prefab = palette.describe(name);
        const bool isTile = prefab.tile && prefab.tileName.isEmpty();
        const Role own =
            roleCalled(isTile ? prefab.tile->set.tiles.value(prefab.tile->id).name : name.text());
        if (const Role role = own == Role::Decor ? common : own;
            role != Role::Decor && prefab.role == Role::Decor) {
            suggestions.push_back({name, role});
        }
    });
    std::ranges::sort(suggestions, {}, [](const RoleSuggestion& each) { return each.prefab.view(); });
    return suggestions;
}

QString suggestionsText(const RoleSuggestions& suggestions, const Palette& palette) {
    QStringList parts;
    std::map<Role, qint64> tiles;
    for (const auto& [prefab, role] : suggestions) {
        if (palette.tileNamed(prefab)) {
            ++tiles[role];
        } else {
            parts += prefab.text() + " as " + roleNames()[static_cast<int>(role)];
        }
    }
    for (const auto& [role, count] : tiles) {
        parts += counted(count, "tile") + " as " + roleNames()[static_cast<int>(role)];
    }
    return parts.join(", ");
}

void giveRoles(Palette& palette, const RoleSuggestions& suggestions) {
    for (const auto& [name, role] : suggestions) {
        Prefab prefab = palette.describe(name);
        if (prefab.tile && !palette.find(name)) {
            prefab.tile->set.tiles[prefab.tile->id].role = role;
            palette.putTileset(prefab.tile->set);
        } else {
            prefab.role = role;
            palette.put(prefab);
        }
    }
}

} // namespace levelweft::tmx
