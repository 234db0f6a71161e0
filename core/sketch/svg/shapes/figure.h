#pragma once

#include <QPainterPath>
#include <QTransform>

namespace levelweft::svg {

constexpr int none = -1;

enum class Form : std::uint8_t { Rectangle, Ellipse, Other };

/// An area of the page. A rectangle or an ellipse is the unit shape about the origin, transformed by `place`.
struct Figure {
    Form form = Form::Other;
    /// The clip that cuts it, or `none`.
    int clip = none;
    QTransform place;
    /// The outline before `place` is applied. Empty for a plain rectangle or ellipse, which saves most shapes
    /// an allocation.
    QPainterPath outline;

    static Figure filling(Form form, const QRectF& box);
    static Figure ellipse(QPointF center, QSizeF radii);
    /// A path that is a rectangle or an ellipse is recognized as one.
    static Figure of(const QPainterPath& path);

    /// This figure with another outline. `placedOutline` is given as it should be after `place` is applied.
    Figure withOutline(const QPainterPath& placedOutline) const;
    /// Qt computes a path's bounds on first use and without a lock, so call this before threads share the
    /// figure.
    void cacheBounds() const;
    QPainterPath path() const;
    QRectF bounds() const;
    /// The clip is not taken into account.
    bool contains(QPointF point) const;
    /// Whether it is a rectangle whose sides follow the axes, with square corners.
    bool isBox() const;
};

/// Whether filling the path would paint anything: false for a straight line.
bool enclosesArea(const QPainterPath& path);

} // namespace levelweft::svg
