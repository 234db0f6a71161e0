#include "ui/view3d/layer_textures.h"

#include "core/render/land/layer_pictures.h"

#include <QMatrix4x4>
#include <QVector4D>

namespace levelweft {
namespace {

/// In samples. Every chunk within `nearReach` has the weights of its layers.
constexpr double nearReach = 120;
constexpr double cliffTiling = 44;

QVector4D placingOf(const Frame& frame, double tiling) {
    const auto phase = [&](int axis) {
        return static_cast<float>(std::fmod(frame.camera.eye[axis] / tiling, 1.0));
    };
    return {phase(0), phase(1), phase(2), static_cast<float>(1 / tiling)};
}

bool looksAlike(const GroundLayer& one, const GroundLayer& other) {
    return one.color == other.color && one.grain == other.grain && one.texture == other.texture;
}

} // namespace

void LayerTextures::bindTo(int unit, QOpenGLTexture& texture) {
    // Qt 6.4's own ResetTextureUnit leaves the wrong unit active.
    texture.bind(unit);
    gl().glActiveTexture(GL_TEXTURE0);
}

void LayerTextures::bind(const Ground& ground) {
    if (!std::ranges::equal(layers_, ground.layers(), looksAlike)) {
        layers_ = ground.layers();
        std::vector<GroundLayer> slices = layers_;
        slices.push_back({.color = 0x808080, .grain = GroundLayer::Grain::Rock});
        int side = 256;
        for (const GroundLayer& layer : slices) {
            while (layer.texture && side < std::min(layer.texture->width(), 1024)) {
                side *= 2;
            }
        }
        pictures_ = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2DArray);
        pictures_->setFormat(QOpenGLTexture::RGBA8_UNorm);
        pictures_->setSize(side, side);
        pictures_->setLayers(static_cast<int>(slices.size()));
        pictures_->setMipLevels(pictures_->maximumMipLevels());
        pictures_->setAutoMipMapGenerationEnabled(false);
        pictures_->allocateStorage();
        for (int slice = 0; slice < std::ssize(slices); ++slice) {
            // A picture's top row is up on a cliff, and north on level ground.
            const QImage picture =
                layerPicture(slices[slice], side).mirrored().convertToFormat(QImage::Format_RGBA8888);
            pictures_->setData(0, slice, QOpenGLTexture::RGBA, QOpenGLTexture::UInt8, picture.constBits());
        }
        pictures_->generateMipMaps();
        pictures_->setMinMagFilters(QOpenGLTexture::LinearMipMapNearest, QOpenGLTexture::Linear);
    }
    bindTo(picturesUnit, *pictures_);
}

void LayerTextures::setUniforms(Program& program, const Frame& frame, const Ground& ground,
                                const Chunk& chunk) const {
    program.setUniformValue("pictures", picturesUnit);
    program.setNumber("texelsPerPixel", pictures_->width() / frame.pixelsPerUnit);
    program.setUniformValue("cliffPlacing", placingOf(frame, cliffTiling * ground.spacing()));
    program.setNumber("cliffSlice", pictures_->layers() - 1);
    program.setNumber("cliffStrength", ground.isArid() ? 1.3 : 1);
    if (chunk.weights.isNull()) {
        return;
    }
    QVector4D slices;
    QMatrix4x4 placings;
    QMatrix4x4 colors;
    for (int slot = 0; slot < std::ssize(chunk.layers); ++slot) {
        const GroundLayer& layer = ground.layers()[chunk.layers[slot]];
        const QColor color(layer.color);
        slices[slot] = static_cast<float>(chunk.layers[slot]);
        placings.setColumn(slot, placingOf(frame, layer.tiling));
        colors.setColumn(slot, {color.redF(), color.greenF(), color.blueF(), 1});
    }
    program.setUniformValue("weights", weightsUnit);
    program.setUniformValue("slices", slices);
    program.setUniformValue("placings", placings);
    program.setUniformValue("layerColors", colors);
    program.setNumber("nearReach", nearReach * ground.spacing());
}

} // namespace levelweft
