#include "core/generate/terrain/terrain_parameters.h"
#include "core/generate/terrain/terrain_recipe.h"
#include "core/render/level_picture.h"
#include "tests/bench/bench.h"
#include "ui/view3d/frame.h"

#include <QJsonArray>

namespace levelweft {
namespace {

constexpr QSize landscapeView(1280, 720);

Level landFrom(const Level& level, const RecipeRequest& request) {
    return regenerate(level, request, Palette::builtIn()).value().level;
}

/// A new seed each time, so that nothing is remembered. It includes the land itself and its trees.
void measureErosion(int size, int rivers, double limit) {
    Values values = presetValues("alpine").set("size", size).set("erosion", 1).set("rivers", rivers);
    const double milliseconds = medianMilliseconds(
        [&] { landFrom({}, terrainRequest(values.set("seed", values.integer("seed") + 1))); }, 3);
    reportLimit(QString("Generate and erode %1 x %1, with %2 rivers").arg(size).arg(rivers), milliseconds,
                limit);
}

/// From a step of a drag to the level with its trees, and the ground that the 3D view needs for it.
double stepMilliseconds(Values values, const std::function<void(Values&, int step)>& change) {
    const Level start = landFrom({}, terrainRequest(values));
    Scene scene;
    scene.setLevel(start, Palette::builtIn(), {}, nullptr);
    const Camera camera = scene.framing({}, landscapeView);
    ChunkSet chunks;
    int step = 0;
    return medianMilliseconds(
        [&] {
            change(values, ++step);
            const Level level = landFrom(start, draftOf(terrainRequest(values), start));
            scene.setLevel(level, Palette::builtIn(), {}, nullptr);
            scene.gather(camera.target(), level.objects.count());
            chunks = chunks.advanced(scene.ground(),
                                     Frame(scene, camera, landscapeView).viewpoint(*scene.ground(), false));
        },
        21);
}

void measureSliders() {
    const auto slide = [](const QString& work, const Values& values, const QString& name, double by) {
        reportLimit(work,
                    stepMilliseconds(values, [&](Values& now, int) { now.set(name, now.number(name) + by); }),
                    33);
    };
    const Values plain = presetValues("alpine");
    slide("A step of the erosion slider from 0 on 513 x 513, ready to draw", plain, "erosion", 0.02);
    slide("The same on land that is eroded already", Values(plain).set("erosion", 0.3), "erosion", 0.02);
    slide("A step of the wavelength slider on eroded land", Values(plain).set("erosion", 1), "wavelength", 1);
    slide("The same with 8 rivers", Values(plain).set("erosion", 1).set("rivers", 8), "wavelength", 1);
}

QJsonArray roadWithHandleAt(int step) {
    return {QString("name=Lane,along=Coin,points=40 60;200 180;330 400;%1 480;700 610;820 830;980 960")
                .arg(500 + step * 3)};
}

void measureRoadDrag() {
    Values values = presetValues("meadows")
                        .set("size", 1025)
                        .set("erosion", 1)
                        .set("rivers", 8)
                        .set("path", roadWithHandleAt(0));
    reportLimit(
        "Drag a road's handle on eroded 1025 x 1025, ready to draw in 3D",
        stepMilliseconds(values, [](Values& now, int step) { now.set("path", roadWithHandleAt(step)); }), 33);
    const Level start = landFrom({}, terrainRequest(values));
    int step = 0;
    const auto dragAndDraw = [&] {
        renderLevel(landFrom(start, terrainRequest(values.set("path", roadWithHandleAt(++step)))),
                    Palette::builtIn(), landscapeView.height());
    };
    reportLimit("The same, with the whole level drawn from above", medianMilliseconds(dragAndDraw, 21), 33);
}

void runLandscape() {
    measureErosion(513, 0, 300);
    measureErosion(513, 8, 300);
    measureErosion(1025, 0, 1500);
    measureErosion(1025, 8, 1500);
    measureSliders();
    measureRoadDrag();
}

const Registration<Benchmark> registration([] { return Benchmark{61, "landscape", runLandscape}; });

} // namespace
} // namespace levelweft
