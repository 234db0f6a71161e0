#pragma once

#include "ui/view3d/frame.h"
#include "ui/view3d/shader_program.h"

#include <QOpenGLTexture>

namespace levelweft {

/// The textures of a ground's layers, as an array texture for the ground shader. Create and destroy it while
/// an OpenGL context is current.
class LayerTextures {
public:
    static constexpr int picturesUnit = 4;
    static constexpr int weightsUnit = 5;

    static void bindTo(int unit, QOpenGLTexture& texture);
    void bind(const Ground& ground);
    /// Sets the uniforms that map the textures onto a chunk. `program` must be bound.
    void setUniforms(Program& program, const Frame& frame, const Ground& ground, const Chunk& chunk) const;

private:
    /// The layers that `pictures_` was built from.
    std::vector<GroundLayer> layers_;
    std::unique_ptr<QOpenGLTexture> pictures_;
};

} // namespace levelweft
