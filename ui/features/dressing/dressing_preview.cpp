#include "ui/features/dressing/dressing_preview.h"

#include "core/edit/dressing/dress.h"
#include "core/model/dressing/rule_set.h"
#include "core/model/dressing/shown_palette.h"
#include "core/model/meshes/model.h"
#include "core/render/level_painter.h"
#include "core/render/models/mesh_picture.h"
#include "core/render/models/object_meshes.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace levelweft {
namespace {

const QStringList sampleRows = {
    "  ####    #  ", " ######  ### ", " ## ####  #  ", " #######    #",
    "  #####  #   ", "#   #    ####", "#   ###  #  #", "##    #  ####",
};

void appendPosed(Mesh& all, const Mesh& mesh, const Object& object, const Eigen::Vector3f& scale) {
    const Eigen::Matrix3f turn = basisOf({.rotation = object.rotation});
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    for (Mesh::Part part : mesh.allParts()) {
        part.first += all.indices.size();
        all.parts.push_back(std::move(part));
    }
    for (Mesh::Vertex vertex : mesh.vertices) {
        const Vec3 at = vertex.position;
        const Eigen::Vector3f position = turn * scale.cwiseProduct(Eigen::Vector3f(at.x, at.y, at.z));
        const Eigen::Vector3f normal =
            turn * Eigen::Vector3f(vertex.normal.x, vertex.normal.y, vertex.normal.z);
        for (int axis = 0; axis < 3; ++axis) {
            vertex.position[axis] = position[axis] + object.position[axis];
            vertex.normal[axis] = normal[axis];
        }
        all.vertices.push_back(vertex);
    }
    std::ranges::transform(mesh.indices, std::back_inserter(all.indices),
                           [&](std::uint32_t index) { return first + index; });
}

} // namespace

DressingPreview::DressingPreview() {
    setAccessibleName("Preview");
    setMinimumSize(280, 220);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void DressingPreview::showDressed(Level plain, const Palette& project, const Area& window) {
    // The preview must not share, and so overwrite, the open level's dressing caches.
    plain.assets = {};
    const Result<Level> art = hasRuleSets(project) ? dressed(plain, project) : plain;
    level_ = art.value_or(plain);
    problem_ = art ? QString() : art.error().cause;
    project_ = project;
    window_ = window.isEmpty() ? boundsOf(plain).united(plain.grid.areaOf({})) : window;
    picture_ = {};
    mark({});
}

void DressingPreview::mark(std::vector<Area> areas) {
    marks_ = std::move(areas);
    update();
}

Viewport DressingPreview::view() const {
    return window_.isEmpty() ? Viewport() : Viewport::fitting(window_, size());
}

QImage DressingPreview::flatPicture() const {
    QImage image(size() * devicePixelRatio(), QImage::Format_RGB32);
    image.fill(canvasColor());
    const Viewport shown = view();
    const QRect inside = wholePixelsOf(
        QTransform::fromScale(devicePixelRatio(), devicePixelRatio()).mapRect(shown.toPixels(window_)));
    LevelPainter(shownPalette(level_, project_, SeenIn::TwoD), layersOf(level_, project_))
        .paint(image, {shown.origin * devicePixelRatio(), shown.pixelsPerUnit * devicePixelRatio()}, level_,
               level_.objects.ids());
    // Objects outside the window are only there as neighbors for the rules, so they are painted over.
    QPainter painter(&image);
    painter.setClipRegion(QRegion(image.rect()).subtracted(inside));
    painter.fillRect(image.rect(), canvasColor());
    return image;
}

QImage DressingPreview::slantedPicture() const {
    ObjectMeshes meshes(level_, shownPalette(level_, project_, SeenIn::ThreeD));
    Mesh all;
    level_.objects.forEach([&](ObjectId, const Object& object) {
        const ObjectMeshes::Number number = meshes.numberOf(object);
        appendPosed(all, meshes[number], object, meshes.scaleOf(number, object).cast<float>());
    });
    if (all.indices.empty()) {
        return {};
    }
    const MeshView slant = viewToward(12, 58);
    const QRectF extent = meshExtent(all, slant);
    QRectF window({}, QSizeF(size()).scaled(extent.size() * 1.06, Qt::KeepAspectRatioByExpanding));
    window.moveCenter(extent.center());
    return meshPicture(all, slant, window, size() * devicePixelRatio());
}

void DressingPreview::paintEvent(QPaintEvent* /*event*/) {
    if (picture_.isNull() && !window_.isEmpty()) {
        picture_ = isSlanted_ ? slantedPicture() : flatPicture();
    }
    QPainter painter(this);
    painter.fillRect(rect(), canvasColor());
    painter.drawImage(rect(), picture_);
    painter.setPen(QPen(QColor(colors::warning), 1.5));
    for (const Area& area : marks_) {
        if (window_.contains(area.center())) {
            painter.drawRect(view().toPixels(area).adjusted(1, 1, -1, -1));
        }
    }
}

void DressingPreview::resizeEvent(QResizeEvent* /*event*/) {
    picture_ = {};
}

void DressingPreview::mousePressEvent(QMouseEvent* event) {
    if (const QPointF point = view().toWorld(event->position());
        clicked && !isSlanted_ && window_.contains(point)) {
        clicked(point);
    }
}

SampleShape::SampleShape() {
    for (int row = 0; row < sampleRows.size(); ++row) {
        for (int column = 0; column < sampleRows[row].size(); ++column) {
            if (sampleRows[row][column] == '#') {
                cells_.push_back({column, -row});
            }
        }
    }
}

void SampleShape::toggle(QPointF point) {
    if (const Cell cell = Grid().cellAt(point); std::erase(cells_, cell) == 0) {
        cells_.push_back(cell);
    }
}

Level SampleShape::levelOf(Name prefab) const {
    Level level{.grid = {Plane::XY, 1}};
    for (const Cell cell : cells_) {
        level.objects.append({prefab, level.grid.positionOf(cell)});
    }
    return level;
}

Area SampleShape::window() {
    return Area::spanning({0, 0}, QPointF(QPoint(static_cast<int>(sampleRows.first().size()) - 1,
                                                 1 - static_cast<int>(sampleRows.size()))))
        .grown(1.5);
}

} // namespace levelweft
