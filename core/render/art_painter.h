#pragma once

#include "core/model/art_shape.h"
#include "core/render/models/model_painter.h"

#include <QHash>
#include <QImage>

class QPainter;

namespace levelweft {

/// What stands for a picture that cannot be read.
QImage missingPictureMarker();

/// `picture` with its colors and its opacity multiplied by `tint`.
QImage tintedPicture(const QImage& picture, QRgb tint);

/// Draws tiles, sprites and models at their own size. Upright ones begin and end on whole pixels, so that
/// neighbors meet with no seam, and are never blurred when enlarged. It caches pictures; use it on one thread
/// at a time.
class ArtPainter {
public:
    /// What drawing needs to know of a prefab that `hasPicture`.
    struct Art {
        explicit Art(const Prefab& drawn);

        Prefab prefab;
        /// Null also when it cannot be read; a marker of one cell is then drawn.
        const Model* model;
        ArtShape shape;
        bool isAnimated = false;
        /// The last answer of `overhangs`, and the level's pixels that it was for.
        mutable std::optional<std::pair<QSize, bool>> overhang;
    };

    /// What an object's fields say of its picture.
    struct Marks {
        Flip flip;
        /// It has `visible=false`, so only the editor shows it.
        bool isHidden = false;
        /// Its `tileOpacity=`, which `paint` applies.
        double opacity = 1;
    };
    /// Each text is read once.
    Marks marksOf(const Fields& fields);

    /// The level's `Stage::cellPixels`.
    void setLevelPixels(QSize pixels) { levelPixels_ = pixels; }
    /// How far into their animations tiles are.
    void setTime(qint64 milliseconds) { time_ = milliseconds; }
    /// Has QPainter do the flipping, which is slower but rounds half-clear pixels as in Tiled's pictures.
    void roundAsTiledDoes() { roundsAsTiledDoes_ = true; }

    bool overhangs(const Art& art) const {
        if (!art.overhang || art.overhang->first != levelPixels_) {
            art.overhang = {levelPixels_, art.shape.reach(levelPixels_) > 0};
        }
        return art.overhang->second || art.model;
    }
    Area areaOf(const Grid& grid, const Object& object, const Art& art);
    /// `toPixels` maps the working plane. Returns the box round what was drawn.
    QRectF paint(QPainter& painter, const QTransform& toPixels, const Grid& grid, const Object& object,
                 const Art& art, QRgb tint);

private:
    /// The picture mirrored and tinted, and brought to `size` unless that is empty.
    const QImage& picture(const Art& art, int frame, Flip flip, QRgb tint, QSize size);

    ModelPainter models_;
    QSize levelPixels_;
    qint64 time_ = 0;
    bool roundsAsTiledDoes_ = false;
    /// By the number of the fields, which are held so that it stays theirs.
    QHash<std::uint32_t, std::pair<Fields, Marks>> marks_;
    QHash<std::pair<quint64, quint64>, QImage> pictures_;
    qsizetype pictureBytes_ = 0;
};

} // namespace levelweft
