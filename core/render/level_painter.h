#pragma once

#include "core/edit/selection.h"
#include "core/model/layer_states.h"
#include "core/model/layers.h"
#include "core/model/spatial_index.h"
#include "core/render/viewport.h"

#include <QHash>
#include <QImage>

class QPainter;

namespace levelweft {

enum class PaintStyle {
    /// Each prefab's picture.
    Art,
    /// One flat square of the prefab's map color per object, as in an exported image map.
    MapColors,
};

/// Draws objects, for the canvas, thumbnails and the command line alike. It caches pictures, so keep one for
/// as long as the palette and layers stand, and use it on one thread at a time.
class LevelPainter {
public:
    LevelPainter(const Palette& palette, const LayerList& layers, const LayerStates& states = {},
                 PaintStyle style = PaintStyle::Art);

    /// The objects that may be drawn within `area`, given that layers shift them.
    ObjectIds candidates(const Level& level, const SpatialIndex& index, const Area& area);
    /// The box round everywhere that something within `area` may be drawn.
    Area reachOf(const Area& area) const { return order_.reachOf(area); }
    /// Shifts the layers that have parallax for a view that is centered on `camera`.
    void setCamera(QPointF camera) { order_.setCamera(camera); }

    /// Leaves out zones, paths and notes, and the outlines of other objects, as in play.
    void hideOutlines() { showsOutlines_ = false; }

    /// Draws the listed objects over `image`, which must be 32-bit premultiplied or opaque. Far out, each is
    /// a dot of color; close in, it is its picture with its heading and, if it has no art, its name.
    void paint(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
               const Selection& selection = {});

    static constexpr QRgb selectionColor = 0xff4cb8ff;

private:
    /// What drawing needs to know of a prefab.
    struct Look {
        Prefab prefab;
        QRgb color = 0;
        bool isDrawn = true;
        /// Its picture is from the side, and would lie on its back if it followed a turn seen from above.
        bool isPlant = false;
    };

    /// What drawing needs to know of a layer. A hidden one has no opacity.
    struct Wash {
        double opacity = 1;
        QRgb tint = noTint;

        /// Tinted and faded, and premultiplied.
        QRgb of(QRgb color) const;
    };
    static constexpr QRgb noTint = 0xffffffff;

    const Look& look(Name name) {
        return looks_.get(name, [&] { return learn(name); });
    }
    Look learn(Name name) const;
    bool isShown(const Object& object) {
        return look(object.prefab).isDrawn && washes_[order_.rankOf(object)].opacity > 0;
    }
    QPointF centerOf(const Grid& grid, const Object& object) {
        return grid.pointOf(object.position) + order_.shifts()[order_.rankOf(object)];
    }
    const QImage& picture(const Look& look, QRgb tint, int size, int quarterTurns);
    void paintDots(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                   const Selection& selection);
    ObjectIds withoutBuried(const QImage& image, const Viewport& view, const Level& level,
                            const ObjectIds& ids);
    void paintInOrder(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                      const Selection& selection);
    /// Draws its picture, its outline or both.
    void paintWhole(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                    bool selected);
    void paintObject(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                     bool selected);

    Palette palette_;
    DrawOrder order_;
    /// By rank.
    std::vector<Wash> washes_;
    PaintStyle style_;
    bool showsOutlines_ = true;
    NameTable<Look> looks_;
    QHash<std::pair<quint64, QRgb>, QImage> pictures_;
    qsizetype pictureBytes_ = 0;
};

} // namespace levelweft
