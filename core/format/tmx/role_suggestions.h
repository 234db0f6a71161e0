#pragma once

#include "core/model/level.h"

namespace levelweft::tmx {

/// The role that a name suggests, such as hazard for "Spikes". Decor when the name suggests nothing.
Role roleCalled(const QString& name);

struct RoleSuggestion {
    Name prefab;
    Role role = Role::Decor;
};
using RoleSuggestions = std::vector<RoleSuggestion>;

/// Suggests roles for the level's decor prefabs, sorted by name. A suggestion comes from a word such as
/// "start", "exit" or "collision" in the prefab's name, or in the name or layer of every one of its objects.
RoleSuggestions suggestRoles(const Level& level, const Palette& palette);
/// A summary such as "start as spawn, 3 tiles as solid".
QString suggestionsText(const RoleSuggestions& suggestions, const Palette& palette);
void giveRoles(Palette& palette, const RoleSuggestions& suggestions);

} // namespace levelweft::tmx
