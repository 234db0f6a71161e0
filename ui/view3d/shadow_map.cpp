#include "ui/view3d/shadow_map.h"

#include "core/render/land/relief.h"
#include "ui/view3d/shader_program.h"

namespace levelweft {
namespace {

constexpr int shadowMapSide = 2048;
/// How many times deeper than wide the map is, for the long shadows of tall things.
constexpr double shadowMapDepth = 3;

} // namespace

ShadowMap::ShadowMap() {
    depths_.setFormat(QOpenGLTexture::D24);
    depths_.setSize(shadowMapSide, shadowMapSide);
    depths_.allocateStorage(QOpenGLTexture::Depth, QOpenGLTexture::UInt32);
    depths_.setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    depths_.setWrapMode(QOpenGLTexture::ClampToEdge);
    depths_.setComparisonMode(QOpenGLTexture::CompareRefToTexture);
    depths_.setComparisonFunction(QOpenGLTexture::CompareLessEqual);
    gl().glGenFramebuffers(1, &framebuffer_);
}

ShadowMap::~ShadowMap() {
    gl().glDeleteFramebuffers(1, &framebuffer_);
}

double ShadowMap::texel() const {
    return 2 * radius_ / shadowMapSide;
}

void ShadowMap::aim(const Camera& camera, double cellSize) {
    radius_ = camera.distance > 0 ? std::max(1.1 * camera.distance, 6 * cellSize) : 30 * cellSize;
    const Eigen::Vector3d middle =
        camera.distance > 0 ? camera.target() : (camera.eye + camera.axes().col(2) * radius_ * 0.6).eval();
    const Eigen::Vector3d along = -Eigen::Vector3f(towardSun.data()).cast<double>().normalized();
    const Eigen::Vector3d right = Eigen::Vector3d::UnitY().cross(along).normalized();
    Eigen::Matrix3d toSun;
    toSun << right.transpose(), along.cross(right).transpose(), along.transpose();
    // Moving by whole texels keeps the edges of shadows still while the camera moves.
    const Eigen::Vector3d center = ((toSun * middle) / texel()).array().round() * texel();
    Eigen::Affine3d toClip(Eigen::Scaling(1 / radius_, 1 / radius_, 1 / radius_ / shadowMapDepth));
    toClip.translate(toSun * camera.eye - center).rotate(toSun);
    transform_ = toClip.matrix().cast<float>();
}

bool ShadowMap::touches(const Eigen::Vector3f& center, float radius) const {
    return (transform_ * center.homogeneous()).head<3>().cwiseAbs().maxCoeff() <= 1 + radius / radius_;
}

void ShadowMap::fill(const std::function<void()>& drawCasters) {
    GLint before = 0;
    std::array<GLint, 4> viewport{};
    gl().glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before);
    gl().glGetIntegerv(GL_VIEWPORT, viewport.data());
    gl().glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl().glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_.textureId(), 0);
    const GLenum noColor = GL_NONE;
    gl().glDrawBuffers(1, &noColor);
    gl().glReadBuffer(noColor);
    gl().glViewport(0, 0, shadowMapSide, shadowMapSide);
    gl().glClear(GL_DEPTH_BUFFER_BIT);
    drawCasters();
    gl().glBindFramebuffer(GL_FRAMEBUFFER, before);
    gl().glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    depths_.bind(textureUnit);
    gl().glActiveTexture(GL_TEXTURE0);
}

} // namespace levelweft
