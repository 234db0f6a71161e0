#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// A sketch, and the copy of its file that a recipe keeps.
struct SketchFile {
    QByteArray bytes;
    /// `bytes` compressed, in base64.
    QString copy;
    std::shared_ptr<const Sketch> sketch;
};

/// The extensions of image maps and of drawings.
const QStringList& imageExtensions();
const QStringList& drawingExtensions();

/// The bytes of a PNG, BMP, GIF, SVG or SVGZ file. For any other, the error says what it is instead.
Result<QByteArray> readSketchBytes(const QString& path);

/// This and `sketchFromCopy` cache the latest sketches in `assets`, so that trying other settings does not
/// parse them again.
Result<SketchFile> loadSketch(const QString& path, const Assets& assets,
                              SketchEdition edition = SketchEdition::Latest);
Result<SketchFile> sketchFromCopy(const QString& copy, const Assets& assets, SketchEdition edition);

/// Unpacks a `SketchFile::copy`. Empty when the copy is damaged.
QByteArray bytesOfCopy(const QString& copy);

} // namespace levelweft
