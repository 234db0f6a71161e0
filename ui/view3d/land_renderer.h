#pragma once

#include "ui/view3d/frame.h"
#include "ui/view3d/layer_textures.h"
#include "ui/view3d/shader_program.h"

#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>

namespace levelweft {

/// Draws everything but the objects: terrain, the flat plain, sky and water. Create and destroy it while an
/// OpenGL context is current.
class LandRenderer {
public:
    LandRenderer();

    /// Call this after drawing the objects, so that the pixels they hide are never shaded.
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
    void drawFlatQuad(Program& program, const Frame& frame, const Area& area, double height, QRgb color);

    ProgramVariants ground_{"ground", "ground"};
    Program water_{"sheet", "water"};
    Program rivers_{"river", "water"};
    LayerTextures textures_;
    ProgramVariants plain_{"sheet", "plain"};
    Program sky_{"sky", "sky"};
    QOpenGLVertexArrayObject chunkLayout_;
    QOpenGLVertexArrayObject waterLayout_;
    QOpenGLVertexArrayObject noAttributes_;
    QOpenGLBuffer gridVertices_;
    QOpenGLBuffer indices_;
    int indexCount_ = 0;
    std::map<std::weak_ptr<const Chunk>, Uploaded, std::owner_less<>> uploaded_;
};

} // namespace levelweft
