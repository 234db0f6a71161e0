#include "core/project/recovery.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/format/recipe_file.h"
#include "core/format/text/level_text.h"
#include "core/model/palette/palette_json.h"

#include <QDir>
#include <QJsonDocument>
#include <QUuid>

namespace levelweft {

// An entry is one file, so that it is replaced in one step: a line of JSON, and then the level's text.

Result<> writeRecoveryEntry(const QString& file, const RecoveryEntry& entry) {
    const QString folder = QFileInfo(file).absolutePath();
    QJsonObject header{{"name", entry.name}, {"path", entry.path}, {"stamp", entry.stamp}};
    if (entry.level) {
        header["recipe"] = QString::fromUtf8(recipeJson(*entry.level, folder));
        header["title"] = entry.level->title;
        header["hasSource"] = entry.level->source != nullptr;
    }
    if (entry.palette) {
        header["palette"] = QString::fromUtf8(paletteJson(*entry.palette, folder));
    }
    return writeFile(file, [&](QIODevice& device) {
        device.write(QJsonDocument(header).toJson(QJsonDocument::Compact) + '\n');
        return entry.level ? writeLevelText(*entry.level, device, entry.name) : Result<>();
    });
}

Result<RecoveryEntry> readRecoveryEntry(const QString& file) {
    const Result<QByteArray> bytes = readFile(file, 2 * limits::levelBytes);
    if (!bytes) {
        return fail(bytes.error());
    }
    const qsizetype textStart = bytes->indexOf('\n') + 1;
    const QJsonObject header = QJsonDocument::fromJson(bytes->left(textStart)).object();
    if (header.isEmpty()) {
        return fail("this recovery file is damaged", file);
    }
    const QString folder = QFileInfo(file).absolutePath();
    RecoveryEntry entry{header["name"].toString(), header["path"].toString(), header["stamp"].toString()};
    if (const Result<Palette> palette = parsePalette(header["palette"].toString().toUtf8(), folder)) {
        entry.palette = *palette;
    }
    if (!header.contains("recipe")) {
        return entry;
    }
    return readLevelText(bytes->mid(textStart), BadLines::Keep)
        .map([&](const Level& text) {
            const Result<Level> whole = withRecipeJson(text, header["recipe"].toString().toUtf8(), folder);
            entry.level = whole.value_or(text);
            entry.recipeProblem = whole ? QString() : whole.error().cause;
            if (!header["hasSource"].toBool()) {
                entry.level->source.reset();
                entry.level->title = header["title"].toString();
            }
            return entry;
        })
        .map_error([&](const Error& error) { return error.in(file); });
}

QString recoveryEntryTitle(const QString& file) {
    QFile entry(file);
    const QJsonObject header =
        QJsonDocument::fromJson(entry.open(QIODevice::ReadOnly) ? entry.readLine() : QByteArray()).object();
    if (header.isEmpty()) {
        return "A damaged copy, " + QFileInfo(file).fileName();
    }
    // The level's text starts with its title, which alone does not count as unsaved work.
    const bool holdsWork =
        !entry.readLine().isEmpty() && (!entry.atEnd() || !header["path"].toString().isEmpty());
    return header["name"].toString() + (holdsWork ? " (unsaved changes)" : "");
}

void removeRecoveryEntry(const QString& file) {
    QFile::remove(file);
    setOpeningMarker(file, false);
}

void setOpeningMarker(const QString& file, bool isOpening) {
    QFile mark(file + ".trial");
    // A failure is ignored here: writing the entry then fails too, and that is reported.
    static_cast<void>(isOpening ? mark.open(QIODevice::WriteOnly) : mark.remove());
}

bool hasOpeningMarker(const QString& file) {
    return QFileInfo::exists(file + ".trial");
}

RecoveryFolder::RecoveryFolder(const QString& path) : path_(path), lock_(path + ".lock") {
    // Age never makes the lock stale; only the end of its process does.
    lock_.setStaleLockTime(0);
    lock_.tryLock();
}

RecoveryFolder::~RecoveryFolder() {
    if (lock_.isLocked() && entries().isEmpty()) {
        QDir(path_).removeRecursively();
    }
}

std::unique_ptr<RecoveryFolder> RecoveryFolder::create(const QString& root) {
    QDir().mkpath(root);
    const QString path = QDir(root).filePath(QUuid::createUuid().toString(QUuid::Id128));
    // The lock comes first, so that another editor never sees the folder without it.
    auto folder = std::make_unique<RecoveryFolder>(path);
    QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return folder;
}

std::vector<std::unique_ptr<RecoveryFolder>> RecoveryFolder::claimAbandoned(const QString& root) {
    std::vector<std::unique_ptr<RecoveryFolder>> claimed;
    for (const QFileInfo& candidate :
         QDir(root).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time | QDir::Reversed)) {
        auto folder = std::make_unique<RecoveryFolder>(candidate.filePath());
        if (folder->lock_.isLocked() && !folder->entries().isEmpty()) {
            claimed.push_back(std::move(folder));
        }
    }
    return claimed;
}

QString RecoveryFolder::entryPath(int number) const {
    return QDir(path_).filePath(QString("%1.level").arg(number, 6, 10, QChar('0')));
}

QStringList RecoveryFolder::entries() const {
    QStringList files;
    for (const QFileInfo& file : QDir(path_).entryInfoList({"*.level"}, QDir::Files, QDir::Name)) {
        files += file.filePath();
    }
    return files;
}

} // namespace levelweft
