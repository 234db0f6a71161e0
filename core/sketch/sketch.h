#pragma once

#include "core/generate/recipe.h"
#include "core/sketch/edition.h"

#include <QImage>

namespace levelweft {

/// Something in a sketch that can stand for a prefab: a color, or an SVG id, class or layer label.
struct SketchKey {
    /// "#rrggbb", "#id", ".class" or "layer:label".
    QString text;
    /// Opaque for a color, else 0.
    QRgb color = 0;
    /// How many pixels or shapes have it.
    qint64 count = 0;
};

QString colorKey(QRgb color);
/// The color of a key that reads "#rrggbb".
std::optional<QRgb> colorOfKey(const QString& key);

/// An id without the escapes that Illustrator writes: "spike_x5F_row" is "spike_row".
QString unescapedId(QString id);

/// The largest difference in red, green or blue.
inline int channelDistance(QRgb one, QRgb other) {
    return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other))});
}

/// Whether a pixel holds an object.
inline bool isOpaque(QRgb pixel) {
    return qAlpha(pixel) >= 128;
}

/// Whether a shape, or a patch of pixels, fills its cells or gives a single object.
enum class Placing { Automatic, Fill, One };

/// What one key stands for.
struct LegendEntry {
    /// The object as it would stand at the origin. If it does not exist, the key gives no object.
    Object object;
    Placing placing = Placing::Automatic;
    /// False for a color that no rule names, and for a selector that leaves the choice to the color.
    bool isMapped = false;
    /// Set for a spawn, exit, key or pickup: a shape gives one object, unless the placing or the shape mode
    /// asks for a fill.
    bool isSingleObject = false;
    /// For a stray color: the key whose meaning it takes, and with which it is counted.
    std::optional<std::size_t> mergedInto;
};

/// One meaning for each of a sketch's keys, in their order.
using Legend = std::vector<LegendEntry>;

enum class ShapeMode { Auto, Fill, Exact };

/// How a sketch lies on the level's grid.
struct SketchLayout {
    Grid grid;
    /// Pixels or user units per cell.
    double units = 1;
    /// The cell at the page's bottom left.
    Cell origin;
    ShapeMode shapes = ShapeMode::Auto;

    /// `object` at a place that is counted in cells from the center of the origin cell.
    Object placed(Object object, QPointF cells) const {
        const QPointF point = (cells + QPointF(origin.u, origin.v)) * grid.cellSize;
        object.position = grid.positionAt(point, grid.heightOf(object.position));
        return object;
    }
};

/// What Levelweft writes into the pictures that it exports, so that they import as the same objects.
struct SketchHints {
    Grid grid{Plane::XY};
    Cell origin;
    /// 0 in a picture that Levelweft did not export.
    double units = 0;
    /// Prefab names by color key.
    QJsonObject prefabs;

    QString text() const;
    /// Text that holds no hints gives the defaults.
    static SketchHints from(const QString& text);
};

/// A picture that has been read: an image map or an SVG drawing. It never changes, so threads may share it.
class Sketch {
public:
    virtual ~Sketch() = default;

    SketchEdition edition = SketchEdition::Latest;
    std::vector<SketchKey> keys;
    /// In pixels or user units.
    QSizeF page;
    SketchHints hints;
    /// What was left out in reading.
    QStringList notes;
    bool isPhotograph = false;

    std::vector<qint64> keyCounts() const;
    /// True for an SVG drawing, and false for an image map.
    virtual bool isDrawing() const = 0;
    /// The objects that the sketch stands for under this legend and layout, with notes.
    virtual Result<RecipeOutput> objects(const Legend& legend, const SketchLayout& layout,
                                         const Progress& progress) const = 0;
    /// The units per cell that the artist seems to have had in mind.
    virtual double likelyUnits() const = 0;
    /// The whole factor by which pixel art seems to have been scaled up; 1 for any other sketch.
    double scaleFactor() const { return isDrawing() || hints.units > 0 ? 1 : likelyUnits(); }
    /// The key that seems to be the background.
    virtual std::optional<std::size_t> likelyBackground() const = 0;
    /// Draws the sketch no larger than `size`. `highlighted` is empty, or has a flag for each key; then
    /// everything without a flagged key is drawn faintly.
    virtual QImage picture(QSize size, const std::vector<bool>& highlighted) const = 0;

protected:
    static constexpr int faintAlpha = 28;
};

} // namespace levelweft
