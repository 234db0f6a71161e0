#include "core/project/models/model_kit.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/model/meshes/model.h"
#include "core/model/meshes/side_files.h"
#include "core/project/engines/game_project.h"
#include "core/project/engines/unity_models.h"
#include "core/project/models/model_guesses.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace levelweft {
namespace {

constexpr int mostModelFiles = 5000;

/// `path` without its extension, also where that is double, as in "wall.gltf.glb".
QString withoutModelExtension(QString path) {
    static const QRegularExpression extension(R"((\.gltf)?\.\w+$)",
                                              QRegularExpression::CaseInsensitiveOption);
    return path.remove(extension);
}

/// The name by which the game's loader would find the model, or else the file's own name.
QString nameOfModel(const QString& path, const Result<GameProject>& game) {
    QString name;
    if (game && liesWithin(path, game->prefabFolder()) && game->engine != Engine::Unity) {
        name = withoutModelExtension(QDir(game->prefabFolder()).relativeFilePath(path));
    } else if (game && liesWithin(path, game->folder) && game->engine == Engine::Unity) {
        name = resourceName(QDir(game->folder).relativeFilePath(path));
    }
    static const QRegularExpression forbidden(R"([^\p{L}\p{N}_ ./()-])");
    name = name.isEmpty() ? withoutModelExtension(QFileInfo(path).fileName()) : name;
    name = Name::problemWith(name).isEmpty() ? name : name.replace(forbidden, "_").trimmed();
    return Name::problemWith(name).isEmpty() ? name : "Model";
}

Result<GameProject> gameAround(const QString& folder) {
    return folder.isEmpty() ? fail("there is no project") : findGameProject(folder);
}

bool liesOutside(const Prefab& prefab, const QString& folder) {
    return !liesWithin(prefab.model.path(), projectRootOf(folder));
}

/// The files that are to be copied, and the nearest folder that holds them all.
std::pair<QStringList, QDir> filesToCopy(const ModelKit& kit, const QString& folder) {
    QStringList files;
    for (const Prefab& prefab : kit.prefabs) {
        files += liesOutside(prefab, folder) ? prefab.model.loaded().files : QStringList();
    }
    files.removeDuplicates();
    files.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    QDir common = QFileInfo(files.value(0)).dir();
    for (const QString& file : std::as_const(files)) {
        while (common.relativeFilePath(file).startsWith("../") && common.cdUp()) {
        }
    }
    return {files, common};
}

/// The palette's prefab for the same model file, or one of the same name whose model is an identical copy of
/// that file.
const Prefab* prefabWithSameModel(const Prefab& prefab, const Palette& palette) {
    const auto found = std::ranges::find_if(palette.prefabs, [&](const Prefab& other) {
        return other.model.path() == prefab.model.path() ||
               (other.name == prefab.name && !other.model.isEmpty() &&
                haveSameBytes(other.model.path(), prefab.model.path()));
    });
    return found == palette.prefabs.end() ? nullptr : &*found;
}

} // namespace

QStringList modelFilesAmong(const QStringList& paths) {
    QStringList files;
    for (const QString& path : paths) {
        const QFileInfo given(path);
        if (!given.isDir()) {
            files += QDir::cleanPath(given.absoluteFilePath());
            continue;
        }
        for (QDirIterator found(given.absoluteFilePath(), QDir::Files | QDir::NoSymLinks,
                                QDirIterator::Subdirectories);
             found.hasNext() && files.size() <= mostModelFiles;) {
            if (const QString file = found.next(); hasModelExtension(file)) {
                files += QDir::cleanPath(file);
            }
        }
    }
    files.removeIf([](const QString& file) { return !hasModelExtension(file); });
    files.removeDuplicates();
    // Of one model in several formats, the first gets the plain name.
    std::ranges::sort(files, {}, [](const QString& file) {
        return std::pair(modelExtensions().indexOf(QFileInfo(file).suffix().toLower()), file);
    });
    return files;
}

Result<ModelKit> surveyModels(const QStringList& paths, const QString& folder, const Progress& progress) {
    if (const auto missing = std::ranges::find_if_not(paths, qOverload<const QString&>(&QFileInfo::exists));
        missing != paths.end()) {
        return fail("there is no such file", *missing);
    }
    const QStringList files = modelFilesAmong(paths);
    if (files.isEmpty() || files.size() > mostModelFiles) {
        return fail(files.isEmpty() ? "there is no glTF, GLB, OBJ or FBX file here"
                                    : "this is past the limit of 5,000 models at a time",
                    paths.value(0));
    }
    const Result<GameProject> game = gameAround(folder);
    ModelKit kit;
    kit.prefabs.reserve(files.size());
    for (const QString& file : files) {
        // A model from outside the project may refer to any file in the folder that the designer chose.
        const auto given =
            std::ranges::find_if(paths, [&](const QString& path) { return liesWithin(file, path); });
        const QString home = given == paths.end() ? QFileInfo(file).path() : *given;
        kit.prefabs.push_back({.name = Name(nameOfModel(file, game)),
                               .group = QFileInfo(realPath(home)).fileName(),
                               .model = {file, liesWithin(file, projectRootOf(folder)) ? folder : home, {}}});
    }
    std::atomic<std::size_t> read = 0;
    parallelFor(kit.prefabs.size(), [&](std::size_t at) {
        if (!progress.cancelled()) {
            kit.prefabs[at].model.loaded();
            progress.report(static_cast<double>(++read) / static_cast<double>(kit.prefabs.size()));
        }
    });
    if (progress.cancelled()) {
        return cancellation();
    }
    kit.cellSize = suggestedCellSize(kit.prefabs);
    for (Prefab& prefab : kit.prefabs) {
        guessRole(prefab, kit.cellSize);
        for (const QString& complaint : modelWarnings(prefab)) {
            kit.notes += capitalized(complaint) + '.';
        }
    }
    return kit;
}

QString copyFolderOf(const ModelKit& kit, const QString& folder) {
    const auto [files, source] = filesToCopy(kit, folder);
    if (folder.isEmpty() || files.isEmpty()) {
        return {};
    }
    const Result<GameProject> game = gameAround(folder);
    const QString first = QDir(game ? game->prefabFolder() : folder + "/models").filePath(source.dirName());
    for (int number = 1;; ++number) {
        const QDir target(number == 1 ? first : first + QString::number(number));
        bool isFree = true;
        for (const QString& file : files) {
            const QString copy = target.filePath(source.relativeFilePath(file));
            isFree = isFree && (!isPresent(copy) || haveSameBytes(copy, file));
        }
        if (isFree) {
            return target.path();
        }
    }
}

Result<ModelKit> copyIntoProject(ModelKit kit, const QString& folder) {
    const QString target = copyFolderOf(kit, folder);
    if (target.isEmpty()) {
        return kit;
    }
    const auto [files, source] = filesToCopy(kit, folder);
    for (const QString& file : files) {
        const QString copy = QDir(target).filePath(source.relativeFilePath(file));
        if (!isPresent(copy) && !(QDir().mkpath(QFileInfo(copy).path()) && QFile::copy(file, copy))) {
            return fail("the model could not be copied here", copy);
        }
    }
    const Result<GameProject> game = gameAround(folder);
    for (Prefab& prefab : kit.prefabs) {
        if (liesOutside(prefab, folder)) {
            const QString copy = QDir(target).filePath(source.relativeFilePath(prefab.model.path()));
            prefab.model = {copy, folder, {}};
            prefab.name = Name(nameOfModel(copy, game));
        }
    }
    return kit;
}

std::vector<Name> addModels(Palette& palette, const ModelKit& kit, const QString& folder) {
    const Result<GameProject> game = gameAround(folder);
    std::vector<Name> names;
    names.reserve(kit.prefabs.size());
    for (Prefab prefab : kit.prefabs) {
        if (game && game->engine == Engine::Unity) {
            placeAsUnityDoes(prefab, folder);
        }
        const Prefab* sameModel = prefabWithSameModel(prefab, palette);
        const Prefab* sameName = palette.find(prefab.name);
        if (sameModel || (sameName && !sameName->hasPicture())) {
            const ModelFile model =
                sameModel ? ModelFile(prefab.model.path(), folder, sameModel->model.fit()) : prefab.model;
            const Vec3 rotation = sameModel ? sameModel->rotation : prefab.rotation;
            prefab = sameModel ? *sameModel : *sameName;
            prefab.model = model;
            prefab.rotation = rotation;
        } else {
            const QString stem = prefab.name.text() + '_' + QFileInfo(prefab.model.path()).suffix().toLower();
            for (int number = 1; palette.find(prefab.name) || palette.tileNamed(prefab.name); ++number) {
                prefab.name = Name(number == 1 ? stem : stem + QString::number(number));
            }
            palette.addDefaultLayer(prefab.role);
        }
        palette.put(prefab);
        names.push_back(prefab.name);
    }
    return names;
}

} // namespace levelweft
