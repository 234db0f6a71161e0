#include "core/sketch/sketch_file.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/sketch/image_map.h"
#include "core/sketch/svg/svg_sketch.h"

#include <QFileInfo>

#include <zstd.h>

#include <deque>
#include <mutex>

namespace levelweft {
namespace {

/// What a file that is no sketch is, and what to do about it; empty for one that may be a sketch.
QString mistakenKind(const QByteArray& bytes) {
    static const std::vector<std::pair<QByteArray, QString>> kinds = {
        {"8BPS", "this is a Photoshop document (PSD); export it as PNG"},
        {"version https://git-lfs",
         "this is a Git LFS pointer, not the picture; run \"git lfs pull\" to fetch it"},
        {"\xff\xd8\xff", "this is a JPEG, whose colors are not exact; export the original as PNG"},
        {"%PDF", "this is a PDF or an Illustrator document; export it as SVG"},
        {"gimp xcf", "this is a GIMP document (XCF); export it as PNG"}};
    for (const auto& [start, kind] : kinds) {
        if (bytes.startsWith(start)) {
            return kind;
        }
    }
    if (!imageFormatOf(bytes).isEmpty() || bytes.startsWith("\x1f\x8b") || bytes.left(4096).contains('<')) {
        return {};
    }
    return bytes.isEmpty() ? "the file is empty" : "this is not a PNG, BMP, GIF or SVG picture";
}

/// Holds two, because following a changed sketch needs both its old and its new form.
class RecentSketches {
public:
    template <class Value>
    std::optional<SketchFile> find(Value SketchFile::* member, const Value& value, SketchEdition edition) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find_if(files_, [&](const SketchFile& file) {
            return file.sketch->edition == edition && file.*member == value;
        });
        return found == files_.end() ? std::nullopt : std::optional(*found);
    }

    void keep(const SketchFile& file) {
        const std::scoped_lock lock(mutex_);
        files_.push_front(file);
        files_.resize(std::min<std::size_t>(files_.size(), 2));
    }

private:
    std::mutex mutex_;
    std::deque<SketchFile> files_;
};

/// Never destroyed: freeing a large drawing piece by piece would only delay the exit.
RecentSketches& recentSketches = *new RecentSketches;

QString copyOf(const QByteArray& bytes) {
    QByteArray packed(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.constData(), bytes.size(), 1);
    packed.truncate(ZSTD_isError(size) ? 0 : static_cast<qsizetype>(size));
    return QString::fromLatin1(packed.toBase64());
}

/// Packs the file's copy, if it has none yet, while it is parsed.
Result<SketchFile> parsed(const QByteArray& bytes, QString copy, SketchEdition edition) {
    Result<std::shared_ptr<const Sketch>> read;
    parallelFor(copy.isEmpty() ? 2 : 1, [&](std::size_t task) {
        if (task == 0) {
            read =
                imageFormatOf(bytes).isEmpty() ? readSvgSketch(bytes, edition) : readImageMap(bytes, edition);
        } else {
            copy = copyOf(bytes);
        }
    });
    return read.map([&](const std::shared_ptr<const Sketch>& sketch) {
        const SketchFile file{bytes, copy, sketch};
        recentSketches.keep(file);
        return file;
    });
}

} // namespace

const QStringList& imageExtensions() {
    static const QStringList extensions = {"png", "bmp", "gif"};
    return extensions;
}

const QStringList& drawingExtensions() {
    static const QStringList extensions = {"svg", "svgz"};
    return extensions;
}

Result<QByteArray> readSketchBytes(const QString& path) {
    const bool isDrawing = drawingExtensions().contains(QFileInfo(path).suffix().toLower());
    Result<QByteArray> bytes = readFile(path, isDrawing ? limits::svgBytes : limits::levelBytes);
    const QString kind = bytes ? mistakenKind(*bytes) : QString();
    return kind.isEmpty() ? bytes : fail(kind, path);
}

Result<SketchFile> loadSketch(const QString& path, SketchEdition edition) {
    return readSketchBytes(path)
        .and_then([&](const QByteArray& bytes) {
            const std::optional<SketchFile> known = recentSketches.find(&SketchFile::bytes, bytes, edition);
            return known ? *known : parsed(bytes, {}, edition);
        })
        .map_error([&](const Error& error) { return error.in(path); });
}

Result<SketchFile> sketchFromCopy(const QString& copy, SketchEdition edition) {
    const std::optional<SketchFile> known = recentSketches.find(&SketchFile::copy, copy, edition);
    return known ? *known : parsed(bytesOfCopy(copy), copy, edition);
}

QByteArray bytesOfCopy(const QString& copy) {
    const QByteArray packed = QByteArray::fromBase64(copy.toLatin1());
    const unsigned long long size = ZSTD_getFrameContentSize(packed.constData(), packed.size());
    QByteArray bytes(size <= limits::levelBytes ? static_cast<qsizetype>(size) : 0, Qt::Uninitialized);
    return ZSTD_decompress(bytes.data(), bytes.size(), packed.constData(), packed.size()) == size
               ? bytes
               : QByteArray();
}

} // namespace levelweft
