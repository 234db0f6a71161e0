#include "core/generate/prefab_renames.h"

#include "core/edit/painting.h"
#include "core/generate/output.h"
#include "core/model/objects/name_table.h"

namespace levelweft {
namespace {

void renameIn(RecipeState& state, Name from, Name to) {
    QJsonObject names = state.data[renamedPrefabsKey].toObject();
    for (QJsonValueRef name : names) {
        name = name.toString() == from.text() ? to.text() : name.toString();
    }
    if (!names.contains(from.text())) {
        names[from.text()] = to.text();
    }
    state.data[renamedPrefabsKey] = names;
    if (const auto layer = state.layers.find(from.text()); layer != state.layers.end()) {
        state.layers.emplace(to.text(), layer->second);
    }
    if (const Prefab* role = state.roles.find(from); role && !state.roles.find(to)) {
        state.roles.prefabs.push_back({.name = to, .role = role->role, .link = role->channel()});
    }
    for (PieceEdit& edit : state.pieceEdits) {
        edit.generated.prefab = edit.generated.prefab == from ? to : edit.generated.prefab;
    }
    for (Object& object : state.bystanders) {
        object.prefab = object.prefab == from ? to : object.prefab;
    }
}

} // namespace

void renamePrefab(Level& level, Name from, Name to) {
    const ObjectIds renamed = objectsNamed(level, from);
    setPrefab(level, renamed, to);
    for (auto recipe = level.recipes.begin(); !renamed.empty() && recipe != level.recipes.end(); ++recipe) {
        amendRecipe(*recipe, level.assets, [&](RecipeState& state) { renameIn(state, from, to); });
    }
}

void applyRenames(const RecipeState& state, Objects& output) {
    const QJsonObject names = state.data[renamedPrefabsKey].toObject();
    NameTable<Name> renamed;
    for (auto object = output.begin(); !names.isEmpty() && object != output.end(); ++object) {
        object->prefab = renamed.get(object->prefab, [&] {
            const QString to = names[object->prefab.text()].toString();
            return Name::problemWith(to).isEmpty() ? Name(to) : object->prefab;
        });
    }
}

} // namespace levelweft
