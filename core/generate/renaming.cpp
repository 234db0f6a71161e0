#include "core/generate/renaming.h"

#include "core/edit/painting.h"
#include "core/generate/last_output.h"

#include <unordered_map>

namespace levelweft {

void renamePrefab(Level& level, Name from, Name to) {
    const ObjectIds renamed = objectsNamed(level, from);
    setPrefab(level, renamed, to);
    if (renamed.empty() || !level.recipe || !lastOutput(*level.recipe, {})) {
        return;
    }
    RecipeState state = *level.recipe;
    QJsonObject names = state.data[renamedPrefabsKey].toObject();
    for (QJsonValueRef name : names) {
        name = name.toString() == from.text() ? to.text() : name.toString();
    }
    if (!names.contains(from.text())) {
        names[from.text()] = to.text();
    }
    state.data[renamedPrefabsKey] = names;
    if (runRecipe(state, {})) {
        level.recipe = std::make_shared<const RecipeState>(std::move(state));
    }
}

void applyRenames(const RecipeState& state, Objects& output) {
    const QJsonObject names = state.data[renamedPrefabsKey].toObject();
    std::unordered_map<std::uint32_t, Name> byNumber;
    for (const QString& from : names.keys()) {
        if (const QString to = names[from].toString(); Name::problemWith(to).isEmpty()) {
            byNumber[Name(from).number()] = Name(to);
        }
    }
    for (std::size_t at = 0; !byNumber.empty() && at < output.size(); ++at) {
        if (const auto found = byNumber.find(output[at].prefab.number()); found != byNumber.end()) {
            output[at].prefab = found->second;
        }
    }
}

} // namespace levelweft
