#include "core/sketch/svg/drawing_objects.h"

#include <cmath>

using namespace levelweft;

/// Whatever is read must become objects at finite places, in each of the shape modes.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const Result<svg::Drawing> drawing = svg::readDrawing(QByteArray(data, static_cast<qsizetype>(size)));
    if (!drawing) {
        return 0;
    }
    Legend legend;
    for (const SketchKey& key : drawing->keys) {
        legend.push_back({.object = {key.color == 0xffffffff ? Name() : Name("Wall")}});
    }
    // Few cells keep each run short.
    const QRectF bounds = drawing->bounds();
    const SketchLayout layout{.units = std::clamp(std::max(bounds.width(), bounds.height()) / 40, 1e-6, 1e9),
                              .shapes = static_cast<ShapeMode>(size % 3)};
    if (std::max(bounds.width(), bounds.height()) > 1e12) {
        return 0;
    }
    for (const Object& object :
         svg::objectsOf(*drawing, legend, layout, {}).value_or(RecipeOutput()).objects) {
        if (!std::isfinite(object.position.x) || !std::isfinite(object.position.z) ||
            !std::isfinite(object.rotation.y)) {
            qFatal("an object has no finite place");
        }
    }
    return 0;
}
