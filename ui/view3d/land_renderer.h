#pragma once

#include "ui/view3d/frame.h"
#include "ui/view3d/layer_textures.h"
#include "ui/view3d/program.h"

#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>

namespace levelweft {

/// Draws all that is not an object: ground, plain, sky and water. It lives and dies with a current context.
class LandRenderer {
public:
    LandRenderer();

    /// After the objects, so that what they hide is never shaded.
    void draw(const Frame& frame, const Scene& scene, const ChunkSet& set);

private:
    struct Uploaded {
        QOpenGLBuffer heights;
        QOpenGLBuffer rises;
        QOpenGLBuffer water;
        std::unique_ptr<QOpenGLTexture> colors;
        std::unique_ptr<QOpenGLTexture> weights;
    };

    void drawGround(const Frame& frame, const ChunkSet& set);
    void drawChunk(Program& program, const Frame& frame, const std::shared_ptr<const Chunk>& chunk,
                   const Area& area);
    void drawWater(const Frame& frame, const ChunkSet& set);
    void drawSheet(Program& program, const Frame& frame, const Area& area, double height, QRgb color);

    Programs ground_{"ground", "ground"};
    Program water_{"sheet", "water"};
    Program rivers_{"river", "water"};
    LayerTextures textures_;
    Programs plain_{"sheet", "plain"};
    Program sky_{"sky", "sky"};
    QOpenGLVertexArrayObject chunkLayout_;
    QOpenGLVertexArrayObject waterLayout_;
    QOpenGLVertexArrayObject noAttributes_;
    QOpenGLBuffer places_;
    QOpenGLBuffer indices_;
    int indexCount_ = 0;
    std::map<std::weak_ptr<const Chunk>, Uploaded, std::owner_less<>> uploaded_;
};

} // namespace levelweft
