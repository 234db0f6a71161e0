#include "core/sketch/svg/syntax/page.h"

#include "core/sketch/svg/shapes/geometry.h"
#include "core/sketch/svg/syntax/transform.h"

namespace levelweft::svg {

QRectF Page::closedAt(QPointF corner) const {
    return {0, 0, area.width() > 0 ? area.width() : corner.x(),
            area.height() > 0 ? area.height() : corner.y()};
}

Page pageOf(const Tree& tree) {
    const Style plain;
    const QPointF size = Lengths{tree, 0, plain}.point("width", "height");
    const QRectF sheet(0, 0, size.x(), size.y());
    const std::optional<QRectF> viewBox = parseViewBox(tree.text(0, "viewBox"));
    if (!viewBox) {
        return {sheet, sheet.isEmpty() ? QSizeF(100, 100) : sheet.size()};
    }
    // Editors round the two sizes separately, which must not shift the cells.
    constexpr double roundingError = 0.005;
    const double mismatch = sheet.width() * viewBox->height() / (sheet.height() * viewBox->width());
    if (sheet.isEmpty() || std::abs(mismatch - 1) < roundingError) {
        return {*viewBox, viewBox->size()};
    }
    const QTransform fit = viewBoxTransform(*viewBox, sheet, tree.text(0, "preserveAspectRatio"));
    const QTransform stretch = QTransform::fromScale(1, fit.m22() / fit.m11());
    return {(fit.inverted() * stretch).mapRect(sheet), viewBox->size(), stretch};
}

} // namespace levelweft::svg
