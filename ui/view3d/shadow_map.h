#pragma once

#include "ui/view3d/camera.h"

#include <QOpenGLTexture>

namespace levelweft {

/// The sun's depth map for the area around what a camera looks at. Create and destroy it while an OpenGL
/// context is current.
class ShadowMap {
public:
    static constexpr int textureUnit = 1;

    ShadowMap();
    ShadowMap(const ShadowMap&) = delete;
    ShadowMap& operator=(const ShadowMap&) = delete;
    ~ShadowMap();

    void aim(const Camera& camera, double cellSize);
    /// Whether a sphere can cast a shadow on the map. `center` is relative to the eye.
    bool touches(const Eigen::Vector3f& center, float radius) const;
    /// Calls `drawCasters` to draw into the map, then binds the map as a texture and restores the caller's
    /// framebuffer.
    void fill(const std::function<void()>& drawCasters);

    /// The matrix from eye-relative positions to the map's clip space.
    const Eigen::Matrix4f& transform() const { return transform_; }
    /// The size of one texel, in world units.
    double texel() const;

private:
    QOpenGLTexture depths_{QOpenGLTexture::Target2D};
    unsigned framebuffer_ = 0;
    Eigen::Matrix4f transform_ = Eigen::Matrix4f::Identity();
    double radius_ = 1;
};

} // namespace levelweft
