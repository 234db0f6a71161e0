#include "ui/view3d/land_renderer.h"

#include "core/render/land/relief.h"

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

void setChunkUniform(Program& program, const Frame& frame, const Area& area) {
    const Eigen::Vector3d& eye = frame.camera.eye;
    program.setNumbers("chunk", {area.left - eye.x(), -eye.y(), area.bottom - eye.z(), area.width()});
}

std::unique_ptr<QOpenGLTexture> chunkTexture(const QImage& image) {
    auto texture = std::make_unique<QOpenGLTexture>(image, QOpenGLTexture::DontGenerateMipMaps);
    texture->setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    texture->setWrapMode(QOpenGLTexture::ClampToEdge);
    return texture;
}

int featuresOf(const Frame& frame) {
    return frame.shadows ? ProgramVariants::Shadowed : 0;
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
    gridVertices_ = bufferOf(places);
    setAttribute(0, GL_FLOAT, 0, 2);
    gl().glEnableVertexAttribArray(0);
    gl().glEnableVertexAttribArray(1);
    gl().glEnableVertexAttribArray(2);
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
        drawFlatQuad(plain, frame, areaInReach(frame), *height, plainColor);
    }
    sky_.begin(frame);
    gl().glDrawArrays(GL_TRIANGLES, 0, 3);
    if (set.ground) {
        drawWater(frame, set);
    }
}

void LandRenderer::drawWater(const Frame& frame, const ChunkSet& set) {
    gl().glEnable(GL_BLEND);
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (set.ground->seaLevel()) {
        water_.begin(frame);
        drawFlatQuad(water_, frame, set.ground->isEndless() ? areaInReach(frame) : set.ground->area(),
                     *set.ground->seaLevel(), waterColor);
    }
    const QOpenGLVertexArrayObject::Binder binder(&waterLayout_);
    gl().glEnableVertexAttribArray(0);
    rivers_.begin(frame);
    rivers_.setColor("color", waterColor);
    for (const auto& [key, chunk] : set.chunks) {
        if (const auto uploaded = uploaded_.find(chunk);
            uploaded != uploaded_.end() && !chunk->water.empty()) {
            uploaded->second.water.bind();
            setAttribute(0, GL_FLOAT, 0, 3);
            setChunkUniform(rivers_, frame, key.area(set.ground->spacing()));
            gl().glDrawArrays(GL_TRIANGLES, 0, static_cast<int>(chunk->water.size()));
        }
    }
    gl().glDisable(GL_BLEND);
}

void LandRenderer::drawGround(const Frame& frame, const ChunkSet& set) {
    const QOpenGLVertexArrayObject::Binder binder(&chunkLayout_);
    const Ground& ground = *set.ground;
    textures_.bind(ground);
    // The chunks are ordered by level of detail, which is roughly from near to far.
    for (const auto& [key, chunk] : set.chunks) {
        const Area area = key.area(ground.spacing());
        if (key.level < 0 || !frame.frustum.touches(area, chunk->lowest, chunk->highest)) {
            continue;
        }
        const int look = chunk->weights.isNull() ? (chunk->hasCliffs ? ProgramVariants::Cliffs : 0)
                                                 : ProgramVariants::Cliffs | ProgramVariants::Near;
        Program& program = ground_.begin(frame, featuresOf(frame) | look);
        setLimits(program, frame, ground.isEndless() ? areaInReach(frame).grown(frame.reach) : ground.area());
        if (look != 0) {
            textures_.setUniforms(program, frame, ground, *chunk);
        }
        drawChunk(program, frame, chunk, area);
    }
}

void LandRenderer::drawChunk(Program& program, const Frame& frame, const std::shared_ptr<const Chunk>& chunk,
                             const Area& area) {
    Uploaded& uploaded = uploaded_[chunk];
    if (!uploaded.colors) {
        uploaded = {bufferOf(chunk->heights), bufferOf(chunk->rises),
                    chunk->water.empty() ? QOpenGLBuffer() : bufferOf(chunk->water),
                    chunkTexture(chunk->colors),
                    chunk->weights.isNull() ? nullptr : chunkTexture(chunk->weights)};
    }
    if (uploaded.weights) {
        LayerTextures::bindTo(LayerTextures::weightsUnit, *uploaded.weights);
    }
    uploaded.colors->bind();
    uploaded.heights.bind();
    setAttribute(1, GL_FLOAT, 0, 1);
    uploaded.rises.bind();
    setAttribute(2, GL_FLOAT, 0, 2);
    setChunkUniform(program, frame, area);
    program.setNumber("pixels", chunk->colors.width());
    // From afar the depth buffer cannot tell a floor from the ground just under it, so the ground is pushed
    // back.
    gl().glEnable(GL_POLYGON_OFFSET_FILL);
    gl().glPolygonOffset(1, 2);
    gl().glDrawElements(GL_TRIANGLES, indexCount_, GL_UNSIGNED_INT, nullptr);
    gl().glDisable(GL_POLYGON_OFFSET_FILL);
}

void LandRenderer::drawFlatQuad(Program& program, const Frame& frame, const Area& area, double height,
                                QRgb color) {
    setLimits(program, frame, area);
    program.setNumber("height", height - frame.camera.eye.y());
    program.setColor("color", color);
    gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace levelweft
