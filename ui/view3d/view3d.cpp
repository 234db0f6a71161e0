#include "ui/view3d/view3d.h"

#include "core/model/space/rotation.h"
#include "ui/view3d/chunk_streamer.h"
#include "ui/view3d/land_renderer.h"
#include "ui/view3d/object_renderer.h"
#include "ui/view3d/shadow_map.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLFramebufferObject>
#include <QRegularExpression>

namespace levelweft {
namespace {

/// The limits on what one frame draws.
struct RenderQuality {
    std::size_t objects;
    ObjectRenderer::Budget triangles;
    /// Whether to draw with antialiasing and shadows.
    bool isFullQuality;
};

constexpr RenderQuality graphicsCard{150'000, {4'000'000, 6'000'000}, true};
constexpr RenderQuality softwareAtRest{50'000, {250'000, 700'000}, true};
constexpr RenderQuality softwareMoving{50'000, {70'000, 75'000}, false};

/// Returns `buffer`, after recreating it if it does not have this size.
QOpenGLFramebufferObject& ensureFramebuffer(std::unique_ptr<QOpenGLFramebufferObject>& buffer, QSize size,
                                            int samples) {
    if (!buffer || buffer->size() != size) {
        QOpenGLFramebufferObjectFormat format;
        format.setSamples(samples);
        format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
        buffer = std::make_unique<QOpenGLFramebufferObject>(size, format);
    }
    return *buffer;
}

/// Copies color and depth. A null `to` means the widget's own framebuffer.
void copyFramebuffer(QOpenGLFramebufferObject* to, QOpenGLFramebufferObject& from) {
    QOpenGLFramebufferObject::blitFramebuffer(
        to, &from, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

/// Draws with blending, and leaves the picture opaque.
void drawBlended(const std::function<void()>& draw) {
    gl().glEnable(GL_BLEND);
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw();
    gl().glDisable(GL_BLEND);
}

bool rendersInSoftware() {
    static const QRegularExpression software("llvmpipe|softpipe|software|swiftshader|basic render",
                                             QRegularExpression::CaseInsensitiveOption);
    return QString(reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER))).contains(software);
}

} // namespace

struct View3D::Renderers {
    ObjectRenderer objects;
    LandRenderer land;
    std::optional<ShadowMap> shadows;
    std::unique_ptr<QOpenGLFramebufferObject> multisampled;
    /// The last full-quality frame with its depth buffer, without ghosts.
    std::unique_ptr<QOpenGLFramebufferObject> cachedFrame;
    bool isSoftware = rendersInSoftware();

    RenderQuality quality(bool isMoving) const {
        return !isSoftware ? graphicsCard : (isMoving ? softwareMoving : softwareAtRest);
    }
};

bool View3D::isAvailable() {
    static const bool available = [] {
        // These platforms may hand out a context, and then crash when a widget is shown with it.
        if (QStringList{"offscreen", "minimal", "vnc", "linuxfb"}.contains(QGuiApplication::platformName())) {
            return false;
        }
        QOpenGLContext context;
        if (!context.create() || context.isOpenGLES() || context.format().version() < qMakePair(3, 3)) {
            return false;
        }
        QOffscreenSurface surface;
        surface.setFormat(context.format());
        surface.create();
        const bool works = context.makeCurrent(&surface);
        context.doneCurrent();
        return works;
    }();
    return available;
}

View3D::View3D(QWidget* parent)
    : QOpenGLWidget(parent), scene_(std::make_unique<Scene>()), camera_(std::make_unique<Camera>()),
      streamer_(std::make_unique<ChunkStreamer>()) {
    settleTimer_.setSingleShot(true);
    settleTimer_.setInterval(350);
    connect(streamer_.get(), &ChunkStreamer::advanced, this, &View3D::changed);
    connect(&settleTimer_, &QTimer::timeout, this, [this] {
        // A held button means that more changes are coming, and a full-quality frame would only delay them.
        if (QGuiApplication::mouseButtons() == Qt::NoButton) {
            update();
        } else {
            settleTimer_.start();
        }
    });
}

View3D::~View3D() {
    releaseRenderers();
}

void View3D::releaseRenderers() {
    if (renderers_) {
        disconnect(context(), &QOpenGLContext::aboutToBeDestroyed, this, nullptr);
        makeCurrent();
        renderers_.reset();
        doneCurrent();
    }
}

void View3D::changed() {
    isSettled_ = false;
    hasCachedFrame_ = false;
    settleTimer_.start();
    update();
}

void View3D::setLevel(const Level& level, const Palette& palette, const QString& path,
                      const SpatialIndex* index) {
    scene_->setLevel(level, palette, path, index);
    changed();
}

void View3D::setLayers(const LayerStates& layers) {
    scene_->setLayers(layers);
    changed();
}

void View3D::setStorey(const StoreyCut& storey) {
    scene_->setStorey(storey);
    changed();
}

void View3D::setGhosts(const Objects& objects) {
    if (std::exchange(scene_->ghosts, objects) != objects) {
        update();
    }
}

void View3D::setSelection(const Selection& selection) {
    scene_->selection = selection;
    changed();
}

void View3D::setHidden(const ObjectIds& ids) {
    scene_->hidden = Selection(ids);
    changed();
}

void View3D::setExtras(const Objects& objects) {
    scene_->extras = objects;
    changed();
}

void View3D::setRoute(const std::vector<Vec3>& route) {
    scene_->route = route;
    changed();
}

void View3D::setCamera(const Camera& camera) {
    *camera_ = camera;
    changed();
}

void View3D::setEye(Vec3 eye, double yaw, double pitch) {
    setCamera({toEigen(eye), yaw, pitch});
}

void View3D::frame(const ObjectIds& ids) {
    setCamera(scene_->framing(ids, size()));
}

const Scene& View3D::gatheredScene() {
    scene_->gather(camera_->target(), (renderers_ ? renderers_->quality(false) : softwareAtRest).objects);
    return *scene_;
}

Ray View3D::rayThrough(QPointF pixel) const {
    return {camera_->eye, camera_->rayThrough(pixel, size())};
}

std::optional<ObjectId> View3D::objectAt(QPointF pixel) {
    const std::optional<Hit> hit = gatheredScene().pick(rayThrough(pixel));
    return hit ? std::optional(hit->id) : std::nullopt;
}

void View3D::initializeGL() {
    renderers_ = std::make_unique<Renderers>();
    // Moving the widget to another window replaces its context.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &View3D::releaseRenderers);
}

void View3D::paintGL() {
    gl().glEnable(GL_DEPTH_TEST);
    gl().glDepthFunc(GL_LEQUAL);
    gl().glEnable(GL_CULL_FACE);
    gl().glFrontFace(GL_CW);
    if (!hasCachedFrame_ || !renderers_->cachedFrame ||
        renderers_->cachedFrame->size() != size() * devicePixelRatioF()) {
        drawScene(settleTimer_.isActive() || streamer_->isBusy());
    }
    if (hasCachedFrame_) {
        copyFramebuffer(nullptr, *renderers_->cachedFrame);
        QOpenGLFramebufferObject::bindDefault();
    }
    drawGhosts();
    isSettled_ = !settleTimer_.isActive() && !streamer_->isBusy();
    emit drawn();
}

void View3D::drawScene(bool isMoving) {
    const RenderQuality quality = renderers_->quality(isMoving);
    const Scene& scene = gatheredScene();
    Frame seen(scene, *camera_, size());
    streamer_->follow(scene.ground(), seen);
    ObjectRenderer& objects = renderers_->objects;
    std::optional<ShadowMap>& shadows = renderers_->shadows;
    if (quality.isFullQuality) {
        ShadowMap& map = shadows ? *shadows : shadows.emplace();
        map.aim(*camera_, scene.level().grid.cellSize);
        seen.shadows = &map;
        objects.choose(seen, scene, streamer_->current(), quality.triangles);
        map.fill([&] { objects.draw(seen, MeshDrawer::Pass::Shadows); });
        ensureFramebuffer(renderers_->multisampled, size() * devicePixelRatioF(), 4).bind();
    } else {
        objects.choose(seen, scene, streamer_->current(), quality.triangles);
    }
    gl().glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    objects.draw(seen, MeshDrawer::Pass::Solid);
    objects.drawRoute(seen, scene);
    renderers_->land.draw(seen, scene, streamer_->current());
    drawBlended([&] { objects.draw(seen, MeshDrawer::Pass::Glass); });
    hasCachedFrame_ = quality.isFullQuality;
    if (quality.isFullQuality) {
        copyFramebuffer(&ensureFramebuffer(renderers_->cachedFrame, renderers_->multisampled->size(), 0),
                        *renderers_->multisampled);
    }
}

void View3D::drawGhosts() {
    if (scene_->ghosts.empty()) {
        return;
    }
    const Frame seen(*scene_, *camera_, size());
    renderers_->objects.chooseGhosts(seen, *scene_, renderers_->quality(true).triangles);
    // A ghost shows in front of the piece that it would replace.
    gl().glEnable(GL_POLYGON_OFFSET_FILL);
    gl().glPolygonOffset(-1, -4);
    drawBlended([&] { renderers_->objects.draw(seen, MeshDrawer::Pass::Ghosts); });
    gl().glDisable(GL_POLYGON_OFFSET_FILL);
}

} // namespace levelweft
