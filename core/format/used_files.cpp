#include "core/format/used_files.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/generate/recipe.h"
#include "core/generate/terrain/terrain_line.h"
#include "core/model/meshes/model.h"

#include <QDir>
#include <QFileInfo>

namespace levelweft {
namespace {

QStringList filesReadBy(const RecipeState& state) {
    QStringList files;
    if (const Recipe* recipe = findRecipe(state.kind)) {
        for (const Parameter& parameter : recipe->parameters) {
            if (parameter.type == Parameter::File) {
                files += state.values.text(parameter.name);
            }
        }
    }
    return files;
}

} // namespace

QStringList filesUsedBy(const Level& level, const QString& levelPath) {
    QStringList files;
    for (const auto& state : level.recipes) {
        files += filesReadBy(*state);
    }
    for (const QJsonValue section : level.sections) {
        files += section["file"].toString();
    }
    for (const TerrainLine& line : levelPath.isEmpty() ? TerrainLines() : terrainLinesOf(level)) {
        for (const QString& map : line.files()) {
            files += QFileInfo(levelPath).dir().absoluteFilePath(map);
        }
    }
    files.removeAll(QString());
    return files;
}

bool mayNameFiles(const QString& levelPath) {
    return fileMayContain(levelPath, {"heightmap"});
}

QStringList filesUsedBy(const Palette& palette) {
    QStringList files;
    for (const Prefab& prefab : palette.prefabs) {
        if (!prefab.sprite.isEmpty()) {
            files += prefab.sprite;
        }
        if (!prefab.model.isEmpty()) {
            files += prefab.model.path();
        }
    }
    for (const Tileset& tileset : palette.tilesets) {
        files += tileset.pictureFiles();
        if (!tileset.source.isEmpty()) {
            files += tileset.source;
        }
    }
    files.removeDuplicates();
    return files;
}

QStringList filesUsedByModels(const Palette& palette) {
    parallelFor(palette.prefabs.size(), [&](std::size_t at) { modelOf(palette.prefabs[at]); });
    QStringList files;
    for (const Prefab& prefab : palette.prefabs) {
        files += prefab.model.isEmpty() ? QStringList() : prefab.model.loaded().files;
    }
    files.removeDuplicates();
    return files;
}

} // namespace levelweft
