#pragma once

#include "core/edit/selection.h"
#include "core/model/layer_states.h"
#include "core/model/level.h"
#include "core/model/space/storey_cut.h"

#include <QOpenGLWidget>
#include <QTimer>

namespace levelweft {

struct Camera;
class ChunkStreamer;
struct Ray;
class Scene;
class SpatialIndex;

/// Draws any level in 3D. It takes no input and no focus of its own: add CameraControls, or place its eye.
class View3D : public QOpenGLWidget {
    Q_OBJECT

public:
    /// Whether OpenGL 3.3 can be used here. Never make a View3D when it cannot: showing one may crash.
    static bool isAvailable();

    explicit View3D(QWidget* parent = nullptr);
    ~View3D() override;

    /// `path` is empty for a level that has not been saved. `index`, if given, must match `level`, and saves
    /// building one.
    void setLevel(const Level& level, const Palette& palette, const QString& path,
                  const SpatialIndex* index = nullptr);
    void setLayers(const LayerStates& layers);
    /// Hides the storeys above, and dims those below.
    void setStorey(const StoreyCut& storey);
    void setSelection(const Selection& selection);
    /// Objects of the level to leave out, such as collected keys.
    void setHidden(const ObjectIds& ids);
    /// Objects to draw besides the level's, such as moving enemies.
    void setExtras(const Objects& objects);
    /// Preview objects to draw translucent. Changing them does not redraw the rest of the scene.
    void setGhosts(const Objects& objects);
    /// World positions to join with a ribbon.
    void setRoute(const std::vector<Vec3>& route);

    const Camera& camera() const { return *camera_; }
    void setCamera(const Camera& camera);
    /// A first-person camera. Degrees are Unity's: yaw clockwise from +Z, and pitch downward.
    void setEye(Vec3 eye, double yaw, double pitch);
    /// Moves the camera to show these objects, or the whole level if there are none.
    void frame(const ObjectIds& ids = {});

    const Scene& scene() const { return *scene_; }
    /// The scene with its nearby objects brought up to date, for picking before the next frame is drawn.
    const Scene& gatheredScene();
    Ray rayThrough(QPointF pixel) const;
    std::optional<ObjectId> objectAt(QPointF pixel);
    /// Whether the last frame was final, with all its terrain loaded and at full quality.
    bool isSettled() const { return isSettled_; }

signals:
    /// Emitted after each frame.
    void drawn();

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    struct Renderers;

    void changed();
    void releaseRenderers();
    void drawScene(bool isMoving);
    void drawGhosts();

    std::unique_ptr<Scene> scene_;
    std::unique_ptr<Camera> camera_;
    std::unique_ptr<ChunkStreamer> streamer_;
    std::unique_ptr<Renderers> renderers_;
    /// Restarted by every change. While it runs, frames may be drawn at low quality; when it fires, a
    /// full-quality frame is drawn.
    QTimer settleTimer_;
    bool isSettled_ = false;
    /// Whether `Renderers::cachedFrame` holds a full-quality frame of the current scene.
    bool hasCachedFrame_ = false;
};

} // namespace levelweft
