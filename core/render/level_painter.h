#pragma once

#include "core/edit/selection.h"
#include "core/model/layer_states.h"
#include "core/model/layers.h"
#include "core/model/space/spatial_index.h"
#include "core/model/stage.h"
#include "core/render/art_painter.h"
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

/// Draws objects, for the canvas, thumbnails and the command line alike. It caches pictures, so keep it for
/// as long as the palette and layers are unchanged, and use it on one thread at a time.
class LevelPainter {
public:
    LevelPainter(const Palette& palette, const LayerList& layers, const LayerStates& states = {},
                 PaintStyle style = PaintStyle::Art);

    /// The objects that may be drawn within `area`, given that layers shift them and pictures overhang.
    ObjectIds candidates(const Level& level, const SpatialIndex& index, const Area& area);
    /// Shifts the layers that have parallax for a view that is centered on `camera`.
    void setCamera(QPointF camera) { order_.setCamera(camera); }
    /// Sets the time that selects the frames of animated tiles.
    void setTime(qint64 milliseconds) { art_.setTime(milliseconds); }
    /// Whether the prefab shows different frames at the two times.
    bool changesBetween(Name prefab, qint64 from, qint64 to);
    /// The box round the object as it is drawn, in the level that was last painted.
    Area areaOf(const Grid& grid, const Object& object);

    /// Leaves out zones, paths, notes, hidden tiles and the outlines of other objects, as in play.
    void hideOutlines() { showsOutlines_ = false; }

    /// Draws the listed objects and the level's image layers over `image`, which must be 32-bit premultiplied
    /// or opaque. Far out, each is a dot of color; close in, it is its picture with its heading and, if it
    /// has no art, its name.
    void paint(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
               const Selection& selection = {});

    static constexpr QRgb selectionColor = 0xff4cb8ff;

private:
    /// What drawing needs to know of a prefab.
    struct Look {
        Prefab prefab;
        QRgb color = 0;
        bool isDrawn = true;
        /// Plants are pictured from the side, so a rotation seen from above must not turn their picture.
        bool isPlant = false;
        /// Set for a prefab whose picture is drawn at its own size, and not fitted to the cell.
        std::optional<ArtPainter::Art> art;
    };

    /// The opacity and tint of a layer. A hidden layer has an opacity of 0.
    struct LayerBlend {
        double opacity = 1;
        QRgb tint = noTint;

        /// Applies the tint and the opacity to a premultiplied color.
        QRgb of(QRgb color) const;
    };
    static constexpr QRgb noTint = 0xffffffff;

    const Look& look(Name name) {
        return looks_.get(name, [&] { return makeLook(name); });
    }
    Look makeLook(Name name) const;
    bool isShown(const Object& object) {
        return look(object.prefab).isDrawn && layerBlends_[order_.rankOf(object)].opacity > 0;
    }
    QPointF centerOf(const Grid& grid, const Object& object) {
        return grid.pointOf(object.position) + order_.shifts()[order_.rankOf(object)];
    }
    const QImage& picture(const Look& look, QRgb tint, int size, int quarterTurns);
    void paintDots(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                   const Selection& selection);
    ObjectIds withoutBuried(const QImage& image, const Viewport& view, const Level& level,
                            const ObjectIds& ids);
    /// Draws the objects in depth order, interleaved with the image layers from `firstRank` to `lastRank`.
    void paintInOrder(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                      const Selection& selection, int firstRank, int lastRank);
    QTransform transformOf(const Viewport& view, int rank) const {
        return view.transform().translate(order_.shifts()[rank].x(), order_.shifts()[rank].y());
    }
    void paintImageLayers(QPainter& painter, const Viewport& view, const Level& level, int rank);
    void paintArt(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                  const ArtPainter::Art& art, bool selected);
    /// Draws an object's picture, its outline, or both.
    void paintWhole(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                    bool selected);
    void paintObject(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                     bool selected);

    Palette palette_;
    DrawOrder order_;
    /// Indexed by the layer's rank.
    std::vector<LayerBlend> layerBlends_;
    PaintStyle style_;
    bool showsOutlines_ = true;
    /// The stage of the level that is being painted.
    Stage stage_;
    ArtPainter art_;
    NameTable<Look> looks_;
    QHash<std::pair<quint64, QRgb>, QImage> pictures_;
    qsizetype pictureBytes_ = 0;
};

} // namespace levelweft
