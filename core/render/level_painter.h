#pragma once

#include "core/edit/selection.h"
#include "core/model/layer_states.h"
#include "core/model/level.h"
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
    explicit LevelPainter(const Palette& palette, LayerStates layers = {},
                          PaintStyle style = PaintStyle::Art);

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
        int rank = 0;
        double opacity = 1;
        /// Its picture is from the side, and would lie on its back if it followed a turn seen from above.
        bool isPlant = false;
    };

    const Look& look(Name name) {
        return name.number() < looks_.size() && looks_[name.number()] ? *looks_[name.number()] : learn(name);
    }
    const Look& learn(Name name);
    const QImage& picture(const Look& look, int size, int quarterTurns);

    void paintDots(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                   const Selection& selection);
    ObjectIds withoutBuried(const QImage& image, const Viewport& view, const Level& level,
                            const ObjectIds& ids);
    void paintInOrder(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                      const Selection& selection);
    void paintObject(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                     bool selected);
    /// A number that orders objects from the bottom up: by layer, then by nearness.
    std::uint32_t depthOf(const Grid& grid, const Object& object);

    Palette palette_;
    LayerStates layers_;
    PaintStyle style_;
    std::vector<std::shared_ptr<const Look>> looks_;
    QHash<quint64, QImage> pictures_;
    qsizetype pictureBytes_ = 0;
};

} // namespace levelweft
