#include "core/base/files.h"
#include "core/base/png.h"
#include "core/base/registry.h"
#include "core/format/format.h"
#include "core/sketch/export_image.h"
#include "core/sketch/sketch_file.h"
#include "core/sketch/sketch_recipe.h"
#include "core/sketch/svg/svg_writer.h"

namespace levelweft {
namespace {

Result<LoadedLevel> readSketch(const QString& path, const FormatOptions& options) {
    return importSketch(path, options.values, options.palette, options.progress)
        .map([](const Regenerated& made) { return LoadedLevel{made.level, made.notes}; });
}

Result<QStringList> writeImageMap(const Level& level, const QString& path, const FormatOptions& options) {
    return imageMapOf(level, options.palette).and_then([&](const ExportedImage& exported) {
        return writePng(exported.image, path).map([&] { return exported.notes; });
    });
}

Result<QStringList> writeDrawing(const Level& level, const QString& path, const FormatOptions& options) {
    return writeFile(path, [&](QIODevice& device) { return writeSvg(level, options.palette, device); })
        .map([] { return QStringList(); });
}

const Registration<Format> png([] {
    return Format{10,         "PNG image map", imageExtensions().first(1), sketchParameters(), {},
                  readSketch, writeImageMap};
});

const Registration<Format> otherImages([] {
    return Format{11,        "BMP or GIF image map", imageExtensions().sliced(1), sketchParameters(), {},
                  readSketch};
});

const Registration<Format> drawing([] {
    return Format{12,         "SVG drawing", drawingExtensions().first(1), sketchParameters(), {},
                  readSketch, writeDrawing};
});

const Registration<Format> packedDrawing([] {
    return Format{13,        "Compressed SVG drawing", drawingExtensions().sliced(1), sketchParameters(), {},
                  readSketch};
});

} // namespace
} // namespace levelweft
