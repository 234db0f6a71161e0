#include "ui/view3d/land_renderer.h"

#include "core/render/relief.h"

namespace levelweft {
namespace {

constexpr QRgb plainColor = 0xff86a872;

Area areaInReach(const Frame& frame) {
    return Area::around({frame.camera.eye.x(), frame.camera.eye.z()}, frame.reach);
}

void setLimits(Program& program, const Frame& frame, const Area& area) {
    const Eigen::Vector3d& eye = frame.camera.eye;
    program.setNumbers(
        "limits", {area.left - eye.x(), area.bottom - eye.z(), area.right - eye.x(), area.top - eye.z()});
}

int featuresOf(const Frame& frame) {
    return frame.shadows ? Programs::Shadowed : 0;
}

} // namespace

LandRenderer::LandRenderer() {
    noAttributes_.create();
    const QOpenGLVertexArrayObject::Binder binder(&chunkLayout_);
    std::vector<std::array<float, 2>> places;
    for (const auto [column, row] : chunkVertices()) {
        places.push_back(
            {static_cast<float>(column) / ChunkKey::squares, static_cast<float>(row) / ChunkKey::squares});
    }
    places_ = bufferOf(places);
    setAttribute(0, GL_FLOAT, 0, 2);
    gl().glEnableVertexAttribArray(0);
    gl().glEnableVertexAttribArray(1);
    const std::vector<std::uint32_t> indices = chunkIndices();
    indices_ = bufferOf(indices, QOpenGLBuffer::IndexBuffer);
    indexCount_ = static_cast<int>(indices.size());
}

void LandRenderer::draw(const Frame& frame, const Scene& scene, const ChunkSet& set) {
    std::erase_if(uploaded_, [](const auto& entry) { return entry.first.expired(); });
    if (set.ground) {
        drawGround(frame, set);
    }
    const QOpenGLVertexArrayObject::Binder binder(&noAttributes_);
    if (const std::optional<double> height = scene.plainHeight()) {
        const double cell = scene.level().grid.cellSize;
        Program& plain = plain_.begin(frame, featuresOf(frame));
        plain.setNumber("cellSize", cell);
        plain.setUniformValue(
            "phase", QPointF(std::fmod(frame.camera.eye.x(), cell), std::fmod(frame.camera.eye.z(), cell)));
        drawSheet(plain, frame, areaInReach(frame), *height, plainColor);
    }
    sky_.begin(frame);
    gl().glDrawArrays(GL_TRIANGLES, 0, 3);
    if (set.ground && set.ground->seaLevel()) {
        gl().glEnable(GL_BLEND);
        gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        water_.begin(frame);
        drawSheet(water_, frame, set.ground->isEndless() ? areaInReach(frame) : set.ground->area(),
                  *set.ground->seaLevel(), waterColor);
        gl().glDisable(GL_BLEND);
    }
}

void LandRenderer::drawGround(const Frame& frame, const ChunkSet& set) {
    const QOpenGLVertexArrayObject::Binder binder(&chunkLayout_);
    Program& program = ground_.begin(frame, featuresOf(frame));
    setLimits(program, frame,
              set.ground->isEndless() ? areaInReach(frame).grown(frame.reach) : set.ground->area());
    // The set is ordered by level, which is roughly from near to far.
    for (const auto& [key, chunk] : set.chunks) {
        const Area area = key.area(set.ground->spacing());
        if (key.level >= 0 && frame.frustum.touches(area, chunk->lowest, chunk->highest)) {
            drawChunk(program, frame, chunk, area);
        }
    }
}

void LandRenderer::drawChunk(Program& program, const Frame& frame, const std::shared_ptr<const Chunk>& chunk,
                             const Area& area) {
    Uploaded& uploaded = uploaded_[chunk];
    if (!uploaded.colors) {
        uploaded = {bufferOf(chunk->heights),
                    std::make_unique<QOpenGLTexture>(chunk->colors, QOpenGLTexture::DontGenerateMipMaps)};
        uploaded.colors->setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
        uploaded.colors->setWrapMode(QOpenGLTexture::ClampToEdge);
    }
    uploaded.colors->bind();
    uploaded.heights.bind();
    setAttribute(1, GL_FLOAT, 0, 1);
    const Eigen::Vector3d& eye = frame.camera.eye;
    program.setNumbers("chunk", {area.left - eye.x(), -eye.y(), area.bottom - eye.z(), area.width()});
    program.setNumber("pixels", chunk->colors.width());
    // From afar the depth buffer cannot tell a floor from the ground just under it, so the ground gives way.
    gl().glEnable(GL_POLYGON_OFFSET_FILL);
    gl().glPolygonOffset(1, 2);
    gl().glDrawElements(GL_TRIANGLES, indexCount_, GL_UNSIGNED_INT, nullptr);
    gl().glDisable(GL_POLYGON_OFFSET_FILL);
}

void LandRenderer::drawSheet(Program& program, const Frame& frame, const Area& area, double height,
                             QRgb color) {
    setLimits(program, frame, area);
    program.setNumber("height", height - frame.camera.eye.y());
    program.setColor("color", color);
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace levelweft
