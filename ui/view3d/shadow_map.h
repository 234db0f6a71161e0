#pragma once

#include "ui/view3d/camera.h"

#include <QOpenGLTexture>

namespace levelweft {

/// How far the sun reaches, round what a camera looks at. It lives and dies with a current context.
class ShadowMap {
public:
    static constexpr int textureUnit = 1;

    ShadowMap();
    ShadowMap(const ShadowMap&) = delete;
    ShadowMap& operator=(const ShadowMap&) = delete;
    ~ShadowMap();

    void aim(const Camera& camera, double cellSize);
    /// Whether a ball can cast a shadow on the map. Positions are measured from the eye.
    bool touches(const Eigen::Vector3f& center, float radius) const;
    /// Has `drawCasters` draw into it, and binds it for reading. The caller's framebuffer is bound again.
    void fill(const std::function<void()>& drawCasters);

    /// From a position to the map's clip space.
    const Eigen::Matrix4f& transform() const { return transform_; }
    /// In world units.
    double texel() const;

private:
    QOpenGLTexture depths_{QOpenGLTexture::Target2D};
    unsigned framebuffer_ = 0;
    Eigen::Matrix4f transform_ = Eigen::Matrix4f::Identity();
    double radius_ = 1;
};

} // namespace levelweft
