#pragma once

#include "core/model/level.h"

namespace levelweft::tmx {

/// What something of that name seems to be, as "Spikes" is a hazard; decor when the name says nothing.
Role roleCalled(const QString& name);

struct RoleSuggestion {
    Name prefab;
    Role role = Role::Decor;
};
using RoleSuggestions = std::vector<RoleSuggestion>;

/// For prefabs without a role, by name: what they seem to be, since they, all their objects or the layers of
/// all those are called "start", "exit", "collision" or the like.
RoleSuggestions suggestRoles(const Level& level, const Palette& palette);
/// Such as "start as spawn, 3 tiles as solid".
QString suggestionsText(const RoleSuggestions& suggestions, const Palette& palette);
void giveRoles(Palette& palette, const RoleSuggestions& suggestions);

} // namespace levelweft::tmx
