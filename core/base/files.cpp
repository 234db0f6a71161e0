#include "core/base/files.h"

#include "core/base/file_names.h"

#include <QBuffer>
#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#ifdef Q_OS_LINUX
#include <fcntl.h>
#endif

#include <algorithm>

namespace levelweft {
namespace {

/// Small enough to stay in the processor's cache.
constexpr qint64 bytesPerRead = 64 << 10;

/// QSaveFile sets no error when a disk fills up part of the way through a write, and would commit the stub.
class WholeFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

protected:
    qint64 writeData(const char* data, qint64 length) override {
        for (qint64 done = 0; done < length;) {
            const qint64 more = QSaveFile::writeData(data + done, length - done);
            if (more <= 0) {
                return -1;
            }
            done += more;
        }
        startWritingOut(length);
        return length;
    }

private:
    /// Starts flushing what has been written so far, which shortens the wait for the disk in `commit`.
    void startWritingOut([[maybe_unused]] qint64 added) {
#ifdef Q_OS_LINUX
        constexpr qint64 batch = 2 << 20;
        if (written_ += added; written_ - started_ >= batch) {
            sync_file_range(handle(), started_, written_ - started_, SYNC_FILE_RANGE_WRITE);
            started_ = written_;
        }
#endif
    }

    qint64 written_ = 0;
    qint64 started_ = 0;
};

} // namespace

Result<> readFile(const QString& path, qint64 limit, const std::function<void(QIODevice&)>& read) {
    if (QFileInfo(path).isDir()) {
        return fail("this is a folder, not a file", path);
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        return fail("cannot be read: " + file.errorString(), path);
    }
    // A pipe or a device states no size, so it is taken into memory, as far as the limit.
    QBuffer taken;
    for (QByteArray more;
         file.size() == 0 && taken.size() <= limit && !(more = file.read(1 << 16)).isEmpty();) {
        taken.buffer() += more;
    }
    QIODevice& device =
        taken.size() > 0 && taken.open(QIODevice::ReadOnly) ? static_cast<QIODevice&>(taken) : file;
    if (device.size() > limit) {
        const bool gibibytes = limit >= qint64{1} << 30;
        return fail(QString("the file is larger than the limit of %1 %2")
                        .arg(limit >> (gibibytes ? 30 : 20))
                        .arg(gibibytes ? "GiB" : "MiB"),
                    path);
    }
    read(device);
    return file.error() == QFile::NoError ? Result<>() : fail("cannot be read: " + file.errorString(), path);
}

Result<QByteArray> readFile(const QString& path, qint64 limit) {
    QByteArray bytes;
    return readFile(path, limit, [&](QIODevice& device) { bytes = device.read(device.size()); }).map([&] {
        return std::move(bytes);
    });
}

Result<> writeFile(const QString& path, const std::function<Result<>(QIODevice&)>& write) {
    if (const QFileInfo target(path);
        target.exists() &&
        !(target.permissions() & (QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther))) {
        return fail("cannot be written: the file is read-only", path);
    }
    if (!QFileInfo(path).dir().exists()) {
        return fail("cannot be written: its folder does not exist", path);
    }
    // A level that has such a name already must still be saved, with its recipe file.
    if (const QFileInfo target(path);
        isReservedName(target.fileName()) && !target.isFile() &&
        !QFileInfo(target.dir().filePath(target.completeBaseName() + ".txt")).isFile()) {
        return fail("cannot be written: " + reservedNameProblem(target.fileName()), path);
    }
    WholeFile file(path);
    // Unbuffered, because QSaveFile::commit() in Qt 6.4 can miss a failure to flush its buffer.
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        // QSaveFile would give the owner whatever rights this user has by way of the group, or as root.
        if (QFileInfo::exists(path)) {
            file.setPermissions(QFile::permissions(path) &
                                ~(QFile::ReadUser | QFile::WriteUser | QFile::ExeUser));
        }
        if (Result<> written = write(file); !written) {
            return fail(written.error().in(path));
        }
        // Committing after an error would lose its text.
        if (file.error() == QFile::NoError && file.commit()) {
            return {};
        }
    }
    return fail("cannot be written: " + file.errorString(), path);
}

Result<> writeFile(const QString& path, const QByteArray& bytes) {
    return writeFile(path, [&](QIODevice& device) -> Result<> {
        device.write(bytes);
        return {};
    });
}

void writeBytes(QIODevice& device, std::string_view bytes) {
    if (!bytes.empty()) {
        device.write(&bytes.front(), std::ssize(bytes));
    }
}

QString realPath(const QString& path) {
    constexpr int mostLinks = 40;
    QFileInfo file(path);
    for (int links = 0; !file.exists() && file.isSymLink() && links < mostLinks; ++links) {
        file = QFileInfo(file.symLinkTarget());
    }
    if (file.exists()) {
        return file.canonicalFilePath();
    }
    const QString folder = file.dir().canonicalPath();
    return folder.isEmpty() ? file.absoluteFilePath() : QDir(folder).filePath(file.fileName());
}

bool isPresent(const QString& path) {
    const QFileInfo file(path);
    return file.exists() || file.isSymLink();
}

bool haveSameBytes(const QString& path, const QString& otherPath) {
    if (QFileInfo(path).size() != QFileInfo(otherPath).size()) {
        return false;
    }
    QFile one(path);
    QFile other(otherPath);
    bool isSame = one.open(QIODevice::ReadOnly) && other.open(QIODevice::ReadOnly);
    for (qint64 left = one.size(); isSame && left > 0; left -= bytesPerRead) {
        isSame = one.read(bytesPerRead) == other.read(bytesPerRead);
    }
    return isSame && one.error() == QFile::NoError && other.error() == QFile::NoError;
}

bool fileMayContain(const QString& path, std::initializer_list<std::string_view> words) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        return true;
    }
    const std::size_t overlap = std::ranges::max(words, {}, &std::string_view::size).size();
    std::string buffer(overlap + bytesPerRead, ' ');
    for (qint64 count = 0; (count = file.read(&buffer[overlap], bytesPerRead)) > 0;) {
        const std::string_view text(buffer.data(), overlap + count);
        const auto hasByte = [&](char byte) { return text.find(byte) != std::string_view::npos; };
        // Most pieces lack one of a word's letters, which is ten times quicker to find out.
        const auto hasWord = [&](std::string_view word) {
            return std::ranges::all_of(word, hasByte) && text.find(word) != std::string_view::npos;
        };
        // UTF-16 holds zero bytes, which hide the words.
        if (hasByte('\0') || std::ranges::any_of(words, hasWord)) {
            return true;
        }
        std::char_traits<char>::move(buffer.data(), &buffer[count], overlap);
    }
    return file.error() != QFile::NoError;
}

QString asideEnding(const QStringList& paths) {
    QString ending = ".old";
    const auto isTaken = [&](const QString& path) { return isPresent(path + ending); };
    for (int number = 2; std::ranges::any_of(paths, isTaken); ++number) {
        ending = QString(".%1.old").arg(number);
    }
    return ending;
}

QStringList fileNames(QStringList paths) {
    for (QString& path : paths) {
        path = QFileInfo(path).fileName();
    }
    return paths;
}

QString withExtension(const QString& path, const QString& extension) {
    const QString suffix = QFileInfo(path).suffix();
    return (suffix.isEmpty() ? path + '.' : path.chopped(suffix.size())) + extension;
}

} // namespace levelweft
