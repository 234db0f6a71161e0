#include "core/sketch/sketch_file.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/packed_text.h"
#include "core/base/parallel.h"
#include "core/sketch/image_map.h"
#include "core/sketch/svg/svg_sketch.h"

#include <QFileInfo>

#include <deque>
#include <mutex>

namespace levelweft {
namespace {

/// For a file that is not a sketch, a message that says what it is and what to do. Empty when it may be a
/// sketch.
QString wrongFormatMessage(const QByteArray& bytes) {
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

/// Caches the last few parsed sketches. Regenerating from a changed sketch needs both its old and its new
/// version, and a level may link several.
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
        files_.resize(std::min<std::size_t>(files_.size(), 4));
    }

private:
    std::mutex mutex_;
    std::deque<SketchFile> files_;
};

/// Parses a sketch and caches it. If `copy` is empty, it is made on another thread meanwhile.
Result<SketchFile> parsed(const QByteArray& bytes, QString copy, SketchEdition edition,
                          RecentSketches& recentSketches) {
    Result<std::shared_ptr<const Sketch>> read;
    parallelFor(copy.isEmpty() ? 2 : 1, [&](std::size_t task) {
        if (task == 0) {
            read =
                imageFormatOf(bytes).isEmpty() ? readSvgSketch(bytes, edition) : readImageMap(bytes, edition);
        } else {
            copy = packedText(bytes, Packing::Zstd);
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
    const QString kind = bytes ? wrongFormatMessage(*bytes) : QString();
    return kind.isEmpty() ? bytes : fail(kind, path);
}

Result<SketchFile> loadSketch(const QString& path, const Assets& assets, SketchEdition edition) {
    auto& recentSketches = assets.part<RecentSketches>();
    return readSketchBytes(path)
        .and_then([&](const QByteArray& bytes) {
            const std::optional<SketchFile> known = recentSketches.find(&SketchFile::bytes, bytes, edition);
            return known ? *known : parsed(bytes, {}, edition, recentSketches);
        })
        .map_error([&](const Error& error) { return error.in(path); });
}

Result<SketchFile> sketchFromCopy(const QString& copy, const Assets& assets, SketchEdition edition) {
    auto& recentSketches = assets.part<RecentSketches>();
    const std::optional<SketchFile> known = recentSketches.find(&SketchFile::copy, copy, edition);
    return known ? *known : parsed(bytesOfCopy(copy), copy, edition, recentSketches);
}

QByteArray bytesOfCopy(const QString& copy) {
    return unpackedText(copy, Packing::Zstd, limits::levelBytes);
}

} // namespace levelweft
