#include "ui/view3d/view3d.h"

#include "core/model/pose.h"
#include "ui/view3d/chunk_streamer.h"
#include "ui/view3d/land_renderer.h"
#include "ui/view3d/object_renderer.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLFramebufferObject>
#include <QRegularExpression>

namespace levelweft {
namespace {

/// What one picture may cost.
struct Effort {
    std::size_t objects;
    std::size_t triangles;
    bool smoothsEdges;
};

constexpr Effort graphicsCard{150'000, 6'000'000, true};
constexpr Effort softwareAtRest{50'000, 700'000, true};
constexpr Effort softwareMoving{50'000, 75'000, false};

QSurfaceFormat surfaceFormat() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    return format;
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
    std::unique_ptr<QOpenGLFramebufferObject> multisampled;
    bool isSoftware = rendersInSoftware();

    void bindMultisampled(QSize size) {
        if (!multisampled || multisampled->size() != size) {
            QOpenGLFramebufferObjectFormat format;
            format.setSamples(4);
            format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
            multisampled = std::make_unique<QOpenGLFramebufferObject>(size, format);
        }
        multisampled->bind();
    }
};

bool View3D::isAvailable() {
    static const bool available = [] {
        // These platforms may hand out a context, and then crash when a widget is shown with it.
        if (QStringList{"offscreen", "minimal", "vnc", "linuxfb"}.contains(QGuiApplication::platformName())) {
            return false;
        }
        QOpenGLContext context;
        context.setFormat(surfaceFormat());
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
    setFormat(surfaceFormat());
    unrest_.setSingleShot(true);
    unrest_.setInterval(350);
    connect(streamer_.get(), &ChunkStreamer::advanced, this, &View3D::changed);
    connect(&unrest_, &QTimer::timeout, this, [this] {
        // A held button means that more is coming, and a fine picture would only hold it up.
        if (QGuiApplication::mouseButtons() == Qt::NoButton) {
            update();
        } else {
            unrest_.start();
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
    unrest_.start();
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

std::optional<ObjectId> View3D::objectAt(QPointF pixel) const {
    return scene_->pick(camera_->eye, camera_->rayThrough(pixel, size()));
}

void View3D::initializeGL() {
    renderers_ = std::make_unique<Renderers>();
    // Moving the widget to another window replaces its context.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &View3D::releaseRenderers);
}

void View3D::paintGL() {
    const bool isMoving = unrest_.isActive() || streamer_->isBusy();
    const Effort effort =
        !renderers_->isSoftware ? graphicsCard : (isMoving ? softwareMoving : softwareAtRest);
    scene_->gather(camera_->target(), effort.objects);
    const Frame frame(*scene_, *camera_, size());
    streamer_->follow(scene_->ground(), frame);

    const QSize pixels = size() * devicePixelRatioF();
    if (effort.smoothsEdges) {
        renderers_->bindMultisampled(pixels);
    }
    gl().glEnable(GL_DEPTH_TEST);
    gl().glDepthFunc(GL_LEQUAL);
    gl().glEnable(GL_CULL_FACE);
    gl().glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    renderers_->objects.draw(frame, *scene_, streamer_->current(), effort.triangles);
    renderers_->land.draw(frame, *scene_, streamer_->current());
    if (effort.smoothsEdges) {
        QOpenGLFramebufferObject::blitFramebuffer(nullptr, renderers_->multisampled.get());
        QOpenGLFramebufferObject::bindDefault();
    }
    isSettled_ = !unrest_.isActive() && !streamer_->isBusy();
    emit drawn();
}

} // namespace levelweft
