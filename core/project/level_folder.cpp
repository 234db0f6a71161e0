#include "core/project/level_folder.h"

#include "core/base/file_names.h"
#include "core/base/files.h"
#include "core/base/natural_order.h"
#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/output.h"
#include "core/rules/next_level.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace levelweft {
namespace {

bool isTaken(const QString& path) {
    return QFileInfo::exists(path) || QFileInfo::exists(recipePathOf(path));
}

/// Whether a level other than the one at `own` has the name of `path`. Case is ignored, as most file systems
/// ignore it.
bool clashes(const QString& path, const QString& own) {
    const QFileInfo wanted(path);
    const QString ownName = own.isEmpty() ? own : QFileInfo(own).completeBaseName();
    return std::ranges::any_of(
        wanted.dir().entryInfoList({"*.txt", "*.weft"}, QDir::AllEntries | QDir::System),
        [&](const QFileInfo& file) {
            const QString name = file.completeBaseName();
            return name.compare(wanted.completeBaseName(), Qt::CaseInsensitive) == 0 &&
                   (name != ownName || name == wanted.completeBaseName());
        });
}

template <class IsWanted>
QStringList levelsWith(QStringList paths, std::string_view word, const IsWanted& isWanted) {
    paths.removeIf([&](const QString& path) {
        const Result<LoadedLevel> loaded = fileMayContain(path, {word})
                                               ? loadLevel(path, BadLines::Keep, {}, OriginalText::Drop)
                                               : LoadedLevel();
        return !loaded || loaded->level.objects.idsWhere(isWanted).empty();
    });
    return paths;
}

bool leadsTo(const Object& object, const QString& name) {
    if (object.fields.view().find("next") == std::string_view::npos) {
        return false;
    }
    return levelNamedBy(object.fields.value("next").value_or(QString())) == name;
}

Fields ledTo(const Fields& fields, const QString& name) {
    return fields.with("next", fields.value("next")->endsWith(".txt") ? name + ".txt" : name);
}

/// Updates one level's file after a renaming.
Result<> relink(const QString& path, const QString& from, const QString& to) {
    const bool isRenamed = QFileInfo(path).completeBaseName() == to;
    if (!isRenamed && !fileMayContain(path, {"next"})) {
        return {};
    }
    return changeLevelFile(path, renameFollower(from, to, isRenamed));
}

} // namespace

QStringList levelsIn(const QString& folder, bool withSubfolders) {
    QStringList paths;
    for (QDirIterator files(folder, {"*.txt"}, QDir::Files,
                            withSubfolders ? QDirIterator::Subdirectories : QDirIterator::NoIteratorFlags);
         files.hasNext();) {
        paths += files.next();
    }
    std::ranges::sort(paths, naturalOrder());
    return paths;
}

QString freeLevelPath(const QString& folder, const QString& stem) {
    static const QRegularExpression numbered("^(.*?)(\\d{1,9})$");
    const QRegularExpressionMatch match = numbered.match(stem);
    const QString base = match.hasMatch() ? match.captured(1) : stem;
    QString path = QDir(folder).filePath(stem + ".txt");
    for (int number = match.hasMatch() ? match.captured(2).toInt() + 1 : 2; isTaken(path); ++number) {
        path = QDir(folder).filePath(base + QString::number(number) + ".txt");
    }
    return path;
}

QString problemWithLevelName(const QString& folder, const QString& name, const QString& renamed) {
    static const QRegularExpression unportable(R"([\\/:*?"<>|\x00-\x1f]|^[.\s]|[.\s]$)");
    if (name.isEmpty()) {
        return "A level needs a name.";
    }
    if (name.contains(unportable)) {
        return R"(A level's name cannot hold \ / : * ? " < > |, or start or end with a dot or a space.)";
    }
    if (isReservedName(name)) {
        return capitalized(reservedNameProblem(name)) + '.';
    }
    if (levelNamedBy(name) != name) {
        return QString("The game would take that name for %1.").arg(levelNamedBy(name));
    }
    return clashes(QDir(folder).filePath(name + ".txt"), renamed)
               ? "This folder already has a level of that name."
               : QString();
}

Result<QString> duplicateLevel(const QString& path) {
    const QFileInfo original(path);
    const QString copy = freeLevelPath(original.absolutePath(), original.completeBaseName());
    const auto copyFile = [](const QString& from, const QString& to) {
        return readFile(from).and_then([&](const QByteArray& bytes) { return writeFile(to, bytes); });
    };
    return copyFile(path, copy)
        .and_then([&] {
            return QFileInfo::exists(recipePathOf(path)) ? copyFile(recipePathOf(path), recipePathOf(copy))
                                                         : Result<>();
        })
        .map([&] { return QString(copy); });
}

Result<QStringList> renameLevel(const QString& path, const QString& newPath, const QStringList& skipped) {
    if (clashes(newPath, path)) {
        return fail("a level of that name exists already", newPath);
    }
    QFile text(path);
    if (!text.rename(newPath)) {
        return fail("cannot be renamed: " + text.errorString(), path);
    }
    if (QFile recipe(recipePathOf(path)); recipe.exists() && !recipe.rename(recipePathOf(newPath))) {
        text.rename(path);
        return fail("cannot be renamed: " + recipe.errorString(), recipe.fileName());
    }
    QStringList notes;
    for (const QString& level : levelsIn(QFileInfo(path).absolutePath())) {
        const Result<> linked = skipped.contains(level) ? Result<>()
                                                        : relink(level, QFileInfo(path).completeBaseName(),
                                                                 QFileInfo(newPath).completeBaseName());
        if (!linked) {
            notes += linked.error().text() + "; its links were not changed";
        }
    }
    return notes;
}

QStringList levelsUsing(const QStringList& paths, Name prefab) {
    return levelsWith(paths, prefab.view(), [&](const Object& object) { return object.prefab == prefab; });
}

QStringList levelsLeadingTo(const QStringList& paths, const QString& name) {
    return levelsWith(paths, "next", [&](const Object& object) { return leadsTo(object, name); });
}

Result<> changeLevelFile(const QString& path, const std::function<void(Level&)>& change) {
    return loadLevel(path, BadLines::Keep).and_then([&](const LoadedLevel& loaded) -> Result<> {
        Level level = loaded.level;
        change(level);
        return level == loaded.level ? Result<>() : saveLevel(level, path).map([](const QStringList&) {});
    });
}

void followRename(Level& level, const QString& from, const QString& to) {
    changeFields(level, level.objects.idsWhere([&](const Object& object) { return leadsTo(object, from); }),
                 [&](Fields fields) { return ledTo(fields, to); });
    // A recipe's `next` setting changes too, or regenerating would restore the old link.
    for (auto& recipe : level.recipes) {
        if (levelNamedBy(recipe->values.text("next")) == from) {
            amendRecipe(recipe, level.assets, [&](RecipeState& state) { state.values.set("next", to); });
        }
    }
}

void followRename(Object& exit, const QString& from, const QString& to) {
    exit.fields = leadsTo(exit, from) ? ledTo(exit.fields, to) : exit.fields;
}

std::function<void(Level&)> renameFollower(const QString& from, const QString& to, bool isRenamed) {
    return [=, lastBefore = Recipes(), lastAfter = Recipes()](Level& level) mutable {
        // Amending a recipe runs it, and most states share their recipes with the one before.
        if (std::exchange(lastBefore, level.recipes) == level.recipes) {
            level.recipes = lastAfter;
        }
        followRename(level, from, to);
        lastAfter = level.recipes;
        level.title = isRenamed && level.title == from ? to : level.title;
    };
}

Result<> trashLevel(const QString& path) {
    for (const QString& name : {path, recipePathOf(path)}) {
        if (QFile file(name); file.exists() && !file.moveToTrash()) {
            return fail("cannot be moved to the trash: " + file.errorString(), name);
        }
    }
    return {};
}

} // namespace levelweft
