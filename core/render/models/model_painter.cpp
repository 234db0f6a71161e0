#include "core/render/models/model_painter.h"

#include "core/model/meshes/model.h"
#include "core/render/art_painter.h"
#include "core/render/models/mesh_picture.h"
#include "core/render/viewport.h"

#include <QPainter>

#include <bit>

namespace levelweft {
namespace {

constexpr int largestModelPicture = 1024;
constexpr qsizetype mostModelBytes = 96 << 20;

/// Sizes go by powers of two, so that a forest of different trees shares a few pictures.
int sharedSide(double pixels) {
    return static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::clamp<double>(pixels, 1, largestModelPicture))));
}

} // namespace

QRectF ModelPainter::paint(QPainter& painter, const QTransform& toPixels, const Grid& grid,
                           const Object& object, const Prefab& prefab, QRgb tint) {
    // The picture is of the model under the object's tilt and quarter turns. The rest of the turn and the
    // stretch are left to the painter, so that few pictures serve many objects.
    const double turn = std::fmod(wrappedDegrees(grid.turnOf(object)), 90);
    MeshView view =
        (grid.plane == Plane::XZ ? viewFromAbove() : MeshView::Identity().eval()) * basisOf(object);
    if (turn != 0) {
        view = Eigen::AngleAxisf(static_cast<float>(turn * EIGEN_PI / 180), Eigen::Vector3f::UnitZ()) * view;
    }
    const Eigen::Vector3f stretch = view.rowwise().norm();
    if (!stretch.allFinite() || stretch.head<2>().minCoeff() <= 0) {
        return {};
    }
    std::array<int, 9> thousandths{};
    for (int at = 0; at < 9; ++at) {
        thousandths[at] = qRound(view(at) / std::max(stretch[at % 3], 1e-20F) * 1000);
        view(at) = static_cast<float>(thousandths[at]) / 1000;
    }
    if (bytes_ > mostModelBytes) {
        sides_.clear();
        bytes_ = 0;
    }
    const Mesh& mesh = modelOf(prefab)->mesh;
    const auto [entry, isNew] = sides_.try_emplace({prefab.name.number(), thousandths});
    Side& side = entry->second;
    if (isNew) {
        side.extent = meshExtent(mesh, view);
    }
    const QPointF at = grid.pointOf(object.position);
    const QTransform place =
        QTransform(1, 0, 0, -1, at.x(), at.y()).rotate(turn).scale(stretch.x(), stretch.y()) * toPixels;
    const auto picture = [&](int width, int height) -> const QImage& {
        QImage& kept = side.pictures[{tint, width, height}];
        if (kept.isNull()) {
            kept = tintedPicture(meshPicture(mesh, view, side.extent, {width, height}), tint);
            bytes_ += kept.sizeInBytes() + 256;
        }
        return kept;
    };
    const QRectF drawn = place.mapRect(side.extent);
    if (side.extent.isEmpty()) {
        // A flat model that is seen edge on is drawn as a line.
        painter.setPen(QPen(QColor(prefab.color()), 2));
        painter.drawLine(place.map(QLineF(side.extent.topLeft(), side.extent.bottomRight())));
    } else if (turn == 0 && !object.fields.hasScaleKey() &&
               std::max(drawn.width(), drawn.height()) <= largestModelPicture) {
        // On whole pixels, neighbors meet with no seam.
        const QRect pixels = wholePixelsOf(drawn);
        painter.drawImage(pixels.topLeft(),
                          picture(std::max(pixels.width(), 1), std::max(pixels.height(), 1)));
    } else {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setTransform(place);
        painter.drawImage(side.extent,
                          picture(sharedSide(side.extent.width() * std::hypot(place.m11(), place.m12())),
                                  sharedSide(side.extent.height() * std::hypot(place.m21(), place.m22()))));
        painter.resetTransform();
    }
    return drawn;
}

} // namespace levelweft
