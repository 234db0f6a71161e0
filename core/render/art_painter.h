#pragma once

#include "core/model/art/art_shape.h"
#include "core/render/models/model_painter.h"

#include <QHash>
#include <QImage>

class QPainter;

namespace levelweft {

/// The placeholder that is drawn for a picture that cannot be read.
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
        /// The prefab's model. Null if it has none, or if the file cannot be read, in which case a one-cell
        /// marker is drawn.
        const Model* model;
        ArtShape shape;
        bool isAnimated = false;
        /// Caches the result of `overhangs`, with the level's pixels per cell that it was computed for.
        mutable std::optional<std::pair<QSize, bool>> overhang;
    };

    /// The fields of an object that affect its picture.
    struct PictureFields {
        Flip flip;
        /// Whether the object has `visible=false`, so that only the editor shows it.
        bool isHidden = false;
        /// The value of `tileOpacity=`, which `paint` applies.
        double opacity = 1;
    };
    /// Parses the fields, and caches the result for each distinct text.
    PictureFields pictureFieldsOf(const Fields& fields);

    /// The level's `Stage::cellPixels`.
    void setLevelPixels(QSize pixels) { levelPixels_ = pixels; }
    /// Sets the time that selects the frames of animated tiles.
    void setTime(qint64 milliseconds) { time_ = milliseconds; }
    /// Makes QPainter do the flipping, which is slower but rounds translucent pixels exactly as Tiled does.
    void roundAsTiledDoes() { roundsAsTiledDoes_ = true; }

    /// Whether the art may reach outside its object's cell.
    bool overhangs(const Art& art) const {
        if (!art.overhang || art.overhang->first != levelPixels_) {
            art.overhang = {levelPixels_, art.shape.reach(levelPixels_) > 0};
        }
        return art.overhang->second || art.model;
    }
    Area areaOf(const Grid& grid, const Object& object, const Art& art);
    /// Draws one object and returns the bounding box in pixels. `toPixels` maps the working plane to the
    /// painter's device.
    QRectF paint(QPainter& painter, const QTransform& toPixels, const Grid& grid, const Object& object,
                 const Art& art, QRgb tint);

private:
    /// The picture, flipped and tinted, and scaled to `size` unless that is empty.
    const QImage& picture(const Art& art, int frame, Flip flip, QRgb tint, QSize size);

    ModelPainter models_;
    QSize levelPixels_;
    qint64 time_ = 0;
    bool roundsAsTiledDoes_ = false;
    /// Keyed by `Fields::number`. The entry keeps the fields alive, so that their number cannot be reused.
    QHash<std::uint32_t, std::pair<Fields, PictureFields>> pictureFields_;
    QHash<std::pair<quint64, quint64>, QImage> pictures_;
    qsizetype pictureBytes_ = 0;
};

} // namespace levelweft
