#pragma once

#include "ui/view3d/frame.h"
#include "ui/view3d/program.h"

#include <QOpenGLTexture>

namespace levelweft {

/// The pictures of a ground's layers, as the ground's shader takes them. It lives and dies with a current
/// context.
class LayerTextures {
public:
    static constexpr int picturesUnit = 4;
    static constexpr int weightsUnit = 5;

    static void bindTo(int unit, QOpenGLTexture& texture);
    void bind(const Ground& ground);
    /// Tells the program, which has been begun, how to lay them on a chunk.
    void describe(Program& program, const Frame& frame, const Ground& ground, const Chunk& chunk) const;

private:
    /// What the texture was made of.
    std::vector<GroundLayer> layers_;
    std::unique_ptr<QOpenGLTexture> pictures_;
};

} // namespace levelweft
