#pragma once

#include "core/sketch/sketch.h"

namespace levelweft {

/// An SVG or SVGZ drawing as a sketch.
Result<std::shared_ptr<const Sketch>> readSvgSketch(const QByteArray& bytes,
                                                    SketchEdition edition = SketchEdition::Latest);

} // namespace levelweft
