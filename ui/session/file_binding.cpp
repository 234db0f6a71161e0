#include "ui/session/file_binding.h"

#include "core/base/files.h"
#include "core/base/words.h"
#include "core/format/recipe_file.h"
#include "core/model/source_text.h"
#include "core/project/disk_stamp.h"
#include "core/project/dressing/typed_art.h"
#include "core/project/hand_edit_backup.h"

#include <QFileInfo>

namespace levelweft {
namespace {

struct SaveOutcome {
    Result<QStringList> notes;
    QString stamp;
    std::optional<Error> recipeProblem;
};

} // namespace

struct FileBinding::DiskVersion {
    QString stamp;
    Result<LoadedLevel> loaded;
    bool textIsAsSaved = false;
    bool recipeIsAsSaved = false;
};

FileBinding::FileBinding(Document& document, NoticeBoard& notices, QString name, QString folder)
    : document_(document), notices_(notices), name_(std::move(name)), folder_(std::move(folder)),
      saved_(document.committed()) {
    connect(&document, &Document::historyChanged, this, &FileBinding::statusChanged);
    noteBadLines();
}

QString FileBinding::name() const {
    return path_.isEmpty() ? name_ : QFileInfo(path_).fileName();
}

void FileBinding::open(const QString& path, const LoadedLevel& loaded, const QString& stamp) {
    attach(path, loaded.level, stamp);
    lacksRecipeFile_ = loaded.recipeProblem.has_value();
    setRecipeProblem(loaded.recipeProblem);
}

void FileBinding::basedOnOlderVersion(const QString& stamp) {
    attach(path_, std::nullopt, stamp);
}

void FileBinding::renamed(const QString& path) {
    attach(path, saved_, diskStamp(path));
}

void FileBinding::matchesDisk() {
    attach(path_, document_.committed(), diskStamp(path_));
}

void FileBinding::attach(const QString& path, std::optional<Level> savedLevel, const QString& stamp) {
    path_ = QFileInfo(path).absoluteFilePath();
    folder_ = QFileInfo(path_).absolutePath();
    saved_ = std::move(savedLevel);
    reloaded_.reset();
    stamp_ = stamp;
    notices_.remove("disk");
    watch_.setPaths({path_, recipePathOf(path_), folder_});
    // The file may have changed again since it had that stamp.
    watch_.reportSoon();
    emit attached();
    emit statusChanged();
}

bool FileBinding::isModified() const {
    if (!saved_) {
        return true;
    }
    Level now = document_.committed();
    now.trackCursor = saved_->trackCursor;
    return now != *saved_;
}

void FileBinding::markModified() {
    saved_.reset();
    emit statusChanged();
}

void FileBinding::save(const QString& path, const std::function<void(const Result<QStringList>&)>& done) {
    const Level level = relinked(document_.committed(), path_, path);
    const bool isRelinked = level.objects != document_.committed().objects;
    const bool isInPlace = !path_.isEmpty() && realPath(path) == realPath(path_);
    reloading_.cancel();
    saving_.start(
        [level, path, isInPlace, stored = saved_.value_or(Level()),
         palette = document_.palette()](const Progress& progress) {
            const auto write = [&] { return saveLevel(level, path, progress); };
            return SaveOutcome{isInPlace ? withTypedArtBackup(path, stored, level, palette, write)
                                         : withHandEditBackup(path, write),
                               diskStamp(path), recipeFileProblem(path)};
        },
        [this, level, isRelinked, path, done](const SaveOutcome& outcome) {
            if (outcome.notes) {
                const QString from = path_;
                attach(path, level, outcome.stamp);
                lacksRecipeFile_ = lacksRecipeFile_ && outcome.recipeProblem;
                setRecipeProblem(outcome.recipeProblem);
                if (isRelinked) {
                    document_.edit("Point at the maps from the new folder",
                                   [&](Level& now) { now = relinked(now, from, path); });
                }
                emit saved();
            }
            done(outcome.notes);
        },
        [done](const Error& error) { done(fail(error)); });
}

bool FileBinding::changedOnDisk() const {
    const QString now = path_.isEmpty() || isSaving() ? QString() : diskStamp(path_);
    return !now.isEmpty() && now != stamp_;
}

void FileBinding::checkDisk() {
    emit folderChanged();
    if (isSaving()) {
        watch_.reportSoon();
    } else if (changedOnDisk()) {
        readDiskVersion(false);
    } else if (!stamp_.isEmpty() && !QFileInfo::exists(path_)) {
        stamp_.clear();
        markModified();
        notices_.add(
            {"disk", name() + " is no longer on disk. Save to write it again.", {}, Notice::Kind::Condition});
    }
}

void FileBinding::readDiskVersion(bool evenIfModified) {
    const auto read = [path = path_, folder = folder_, known = saved_](const Progress& progress) {
        DiskVersion version{diskStamp(path), loadLevel(path, BadLines::Keep, progress)};
        if (version.loaded && known) {
            const Level& level = version.loaded->level;
            version.textIsAsSaved = levelText(level) == levelText(*known, QFileInfo(path).completeBaseName());
            version.recipeIsAsSaved = recipeJson(level, folder) == recipeJson(*known, folder);
        }
        return version;
    };
    const auto refuse = [this](const Error& error) {
        notices_.add({"disk",
                      "The file changed on disk, but cannot be read. " + error.text(),
                      {},
                      Notice::Kind::Condition});
    };
    reloading_.start(
        read,
        [this, evenIfModified, refuse](const DiskVersion& version) {
            version.loaded ? applyDiskVersion(version, *version.loaded, evenIfModified)
                           : refuse(version.loaded.error());
        },
        refuse);
}

void FileBinding::applyDiskVersion(const DiskVersion& version, const LoadedLevel& loaded,
                                   bool evenIfModified) {
    const bool isClean =
        (!isModified() || document_.committed() == reloaded_) && document_.level() == document_.committed();
    if (!evenIfModified && version.textIsAsSaved && (version.recipeIsAsSaved || loaded.recipeProblem)) {
        // A recipe file that has just been damaged takes nothing away from the open level.
        attach(path_, saved_, version.stamp);
        lacksRecipeFile_ = lacksRecipeFile_ && loaded.recipeProblem;
    } else if (evenIfModified || isClean) {
        document_.replace("Reload from disk", loaded.level);
        attach(path_, loaded.level, version.stamp);
        reloaded_ = document_.committed();
        lacksRecipeFile_ = loaded.recipeProblem.has_value();
        noteBadLines();
        if (!loaded.notes.isEmpty()) {
            notices_.add({"notes", loaded.notes.join('\n')});
        }
    } else {
        const auto keepMine = [this, theirs = loaded.level, stamp = version.stamp] {
            attach(path_, theirs, stamp);
        };
        const bool isOnlyRepaired = lacksRecipeFile_ && version.textIsAsSaved;
        if (lacksRecipeFile_ && !loaded.recipeProblem) {
            loadRepairedRecipeFile();
        }
        if (isOnlyRepaired) {
            keepMine();
        } else {
            notices_.add({"disk",
                          name() +
                              " changed on disk, and you have unsaved edits. If you load it, Undo brings "
                              "your version back.",
                          {{"Load Their Version", [this] { reload(); }}, {"Keep Mine", keepMine}},
                          Notice::Kind::Condition});
        }
    }
    setRecipeProblem(loaded.recipeProblem);
}

/// Loads a recipe file that has been repaired. Edits made while it was damaged stay, and count as hand edits.
void FileBinding::loadRepairedRecipeFile() {
    if (const Result<Level> whole = withRecipeFile(document_.committed(), path_)) {
        document_.replace("Read the mended recipe file", *whole);
        lacksRecipeFile_ = false;
    }
}

void FileBinding::setRecipeProblem(const std::optional<Error>& problem) {
    const QString before = std::exchange(recipeProblem_, problem).value_or(Error()).text();
    if (before == problem.value_or(Error()).text()) {
        return;
    }
    if (problem) {
        notices_.add(
            {"recipeFile",
             "The recipe file cannot be read. Nothing is checked or generated until it is mended.\n" +
                 problem->text(),
             {{"Set It Aside", [this] { setRecipeFileAside(); }}},
             Notice::Kind::Hold});
    } else {
        notices_.remove("recipeFile");
    }
    emit recipeProblemChanged();
}

void FileBinding::setRecipeFileAside() {
    const bool wasCurrent = !changedOnDisk();
    QFile file(recipePathOf(path_));
    if (!file.rename(file.fileName() + asideEnding({file.fileName()}))) {
        notices_.add({"notes", "The recipe file cannot be set aside: " + file.errorString()});
        return;
    }
    if (wasCurrent) {
        attach(path_, needsRecipeFile(document_.committed()) ? std::nullopt : saved_, diskStamp(path_));
    }
    lacksRecipeFile_ = false;
    setRecipeProblem(std::nullopt);
}

void FileBinding::noteBadLines() {
    const SourceText* source = document_.level().source.get();
    if (!source || source->badLineCount == 0) {
        notices_.remove("lines");
        return;
    }
    notices_.add(
        {"lines", counted(static_cast<qint64>(source->badLineCount), "line") +
                      " could not be read, and will be saved untouched. The Problems panel lists them."});
}

} // namespace levelweft
