#include "core/render/models/picture_meshes.h"

#include "core/model/art/art_shape.h"
#include "core/model/meshes/texture.h"
#include "core/render/art_painter.h"
#include "core/render/shapes/mesh_builder.h"

#include <QFileInfo>

namespace levelweft {
namespace {

/// In cells, between one layer's pictures and the next's.
constexpr float layerGap = 0.004F;

bool isFigure(const Prefab& prefab) {
    constexpr std::array figures = {Role::Spawn, Role::Enemy, Role::Pickup, Role::Key};
    return std::ranges::count(figures, prefab.role) > 0;
}

/// Lays `part` of the texture on each face of a mesh whose faces all have four corners, which run clockwise
/// from the picture's bottom left.
void coverFaces(Mesh& mesh, const QRectF& part, Flip flip) {
    constexpr std::array<QPoint, 4> corners = {{{0, 1}, {0, 0}, {1, 0}, {1, 1}}};
    for (std::size_t at = 0; at < mesh.vertices.size(); ++at) {
        QPoint corner = corners[at % 4];
        corner = {flip.horizontal ? 1 - corner.x() : corner.x(), flip.vertical ? 1 - corner.y() : corner.y()};
        corner = flip.diagonal ? corner.transposed() : corner;
        mesh.vertices[at].uv = {static_cast<float>(part.left() + corner.x() * part.width()),
                                static_cast<float>(part.top() + corner.y() * part.height())};
    }
}

} // namespace

Mesh PictureMeshes::meshOf(const Prefab& prefab, Flip flip, int rank) {
    const std::optional<TileOfSet>& tile = prefab.tile;
    const QString file = tile ? tile->set.fileOf(tile->id) : prefab.sprite;
    const std::optional<QRgb> transparent = tile ? tile->set.transparent : std::nullopt;
    const QImage picture = tile ? tile->set.pictures.image(file, transparent) : pictureOf(prefab);
    std::shared_ptr<const Texture>& texture = textures_[{file, transparent}];
    if (!texture) {
        texture = Texture::fromImage(picture.isNull() ? missingPictureMarker() : picture,
                                     QFileInfo(file).completeBaseName());
    }
    const QSizeF pixels = texture->image().size();
    QRectF part = tile && !picture.isNull() ? tile->set.rectOf(tile->id) : QRect();
    // The inset keeps the neighbors on the sheet from showing at the edges.
    part = (part.isEmpty() ? QRectF(QPointF(), pixels) : part).adjusted(0.05, 0.05, -0.05, -0.05);

    const QRectF box = ArtShape::of(prefab).box(levelPixels_, flip.diagonal);
    const auto left = static_cast<float>(box.left());
    const auto right = static_cast<float>(box.right());
    const auto low = static_cast<float>(-box.bottom());
    const auto high = static_cast<float>(-box.top());
    const float lift = layerGap * static_cast<float>(rank + 1);
    const bool isBlock = plane_ == Plane::XZ && prefab.role == Role::Solid;
    Mesh mesh;
    const MeshBuilder build = MeshBuilder(mesh, 0xffffff).turnedBack({prefab.rotation.x, 0, 0});
    if (plane_ == Plane::XY) {
        build.litFromAbove().panel(left, low, right, high, -lift);
    } else if (isFigure(prefab)) {
        build.litFromAbove().panel(left, 0, right, high - low, 0);
    } else {
        build.turned({90, 0, 0}).panel(left, low, right, high, -lift - (isBlock ? 1.0F : 0.0F));
    }
    if (isBlock) {
        build.panel(left, 0, right, 1 + lift, low);
        build.turned({0, 90, 0}).panel(-high, 0, -low, 1 + lift, left);
        build.turned({0, 180, 0}).panel(-right, 0, -left, 1 + lift, -high);
        build.turned({0, 270, 0}).panel(low, 0, high, 1 + lift, -right);
    }
    coverFaces(mesh, QTransform::fromScale(1 / pixels.width(), 1 / pixels.height()).mapRect(part), flip);
    mesh.parts = {{0,
                   mesh.indices.size(),
                   {.name = texture->name(),
                    .maps = {texture},
                    .wrap = {Material::Wrap::Clamp, Material::Wrap::Clamp},
                    .isPixelArt = true,
                    .isDoubleSided = true,
                    .alpha = Material::Alpha::Mask}}};
    return mesh;
}

} // namespace levelweft
