#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/terrain_recipe.h"
#include "tests/bench/bench.h"
#include "tests/bench/view3d_timing.h"
#include "tests/support/fixtures.h"
#include "ui/view3d/frame.h"
#include "ui/view3d/view3d.h"

#include <QFile>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

namespace levelweft {
namespace {

constexpr QSize viewSize(1280, 720);

Level terrainOf(const Values& values) {
    return regenerate({}, terrainRequest(values), Palette::builtIn()).value().level;
}

void compareNoise(double wavelength, int octaves, double target) {
    constexpr int side = 1024;
    Field field(side, side);
    const double theirs = medianMilliseconds([&] {
        const auto frequency = static_cast<float>(1 / wavelength);
        for (int z = 0; z < side; ++z) {
            for (int x = 0; x < side; ++x) {
                field(x, z) = stb_perlin_fbm_noise3(static_cast<float>(x) * frequency,
                                                    static_cast<float>(z) * frequency, 0, 2, 0.5F, octaves);
            }
        }
    });
    const double ours =
        medianMilliseconds([&] { field = noiseField({1, wavelength, octaves}, {0, 0, side, side}); }, 21);
    reportRatio(QString("Perlin fBm, 1024 x 1024, %1 octaves, wavelength %2, one thread")
                    .arg(octaves)
                    .arg(wavelength),
                ours, "stb_perlin_fbm_noise3", theirs, target);
}

/// From a new value to all that the 3D view needs for it: the level with its trees, and the ground in view.
void measureSliderStep(const QString& preset) {
    Values values = presetValues(preset);
    Level level = terrainOf(values);
    Scene scene;
    scene.setLevel(level, Palette::builtIn(), {}, nullptr);
    const Camera camera = scene.framing({}, viewSize);
    const double milliseconds = medianMilliseconds(
        [&] {
            values.set("wavelength", values.number("wavelength") + 1);
            level = regenerate(level, terrainRequest(values), Palette::builtIn()).value().level;
            scene.setLevel(level, Palette::builtIn(), {}, nullptr);
            scene.gather(camera.target(), level.objects.count());
            ChunkSet().advanced(scene.ground(),
                                Frame(scene, camera, viewSize).viewpoint(*scene.ground(), false));
        },
        21);
    reportLimit("A slider step on 513 x 513 " + preset + ", with splat and scatter, ready to draw",
                milliseconds, 33);
}

void open(View3D& view, const Level& level) {
    view.resize(viewSize);
    view.setLevel(level, Palette::builtIn(), {});
    view.frame();
    view.show();
    while (!view.isSettled()) {
        waitForPicture(view);
    }
}

/// `move` gives the camera for each frame.
void measureFrames(const QString& work, const Level& level, const std::function<void(View3D&, int)>& move) {
    constexpr int frames = 120;
    View3D view;
    open(view, level);
    const double milliseconds = millisecondsOf([&] {
        for (int frame = 0; frame < frames; ++frame) {
            move(view, frame);
            waitForPicture(view);
        }
    });
    reportLimit("A frame at 1280 x 720, " + work, milliseconds / frames, 50);
}

void flyEast(View3D& view, double x) {
    view.setCamera({{x, view.scene().ground()->heightAt(x, 200) + 25, 200}, 90, 12});
}

double residentMebibytes() {
    QFile status("/proc/self/statm");
    return status.open(QIODevice::ReadOnly) ? status.readAll().split(' ').value(1).toDouble() / 256 : 0;
}

void measureLongFlight() {
    constexpr int chunks = 1000;
    View3D view;
    open(view, terrainOf(presetValues("meadows")));
    double early = 0;
    for (int chunk = 0; chunk < chunks; chunk += 2) {
        flyEast(view, chunk * ChunkKey::squares);
        waitForPicture(view);
        early = chunk <= chunks / 5 ? std::max(early, residentMebibytes()) : early;
    }
    reportLimit("Memory gained over the last 800 of 1,000 chunks flown across",
                std::max(residentMebibytes() - early, 0.0), 16, "MiB");
}

Level mazeOf(const Values& values) {
    return regenerate({}, {"maze", values}, Palette::builtIn()).value().level;
}

void measureHugeLevel() {
    Level level = mazeOf(Values(QJsonObject{{"size", "500x500"}}));
    SpatialIndex index(level);
    Scene scene;
    const auto show = [&] {
        scene.setLevel(level, Palette::builtIn(), {}, &index);
        scene.gather({500, 0, 500}, 50'000);
    };
    reportLimit("A maze of 1M objects, ready to draw in 3D", millisecondsOf(show), 0);
    level.objects.add({Name("Coin"), {501, 0, 501}});
    index.update(level);
    reportLimit("The same, after an edit", millisecondsOf(show), 0);
    measureFrames("orbiting a maze of 1M objects", level, orbit);
}

void run() {
    compareNoise(256, 6, 25);
    compareNoise(173.3, 6, 1);
    compareNoise(37, 6, 1);
    compareNoise(256, 10, 1);
    measureSliderStep("meadows");
    measureSliderStep("alpine");
    const ProcessCost largest = measureProgram(programPath("levelweft-cli"),
                                               {"terrain", scratchPath("Land.txt"), "--size", "4097"}, 1);
    reportLimit("Generate and save 4097 x 4097 with all its maps", largest.milliseconds, 0);
    reportLimit("The same, peak memory", largest.mebibytes, 0, "MiB");
    if (!View3D::isAvailable()) {
        return;
    }
    const auto fly = [](View3D& view, int frame) { flyEast(view, frame * 4); };
    measureFrames("orbiting meadows", terrainOf(presetValues("meadows")), orbit);
    measureFrames("flying over alpine", terrainOf(presetValues("alpine")), fly);
    const Values city(QJsonObject{{"style", "city"}, {"size", "60x60"}});
    measureFrames("orbiting a city of 60 x 60 cells", mazeOf(city), orbit);
    measureHugeLevel();
    measureLongFlight();
}

const Registration<Benchmark> registration([] { return Benchmark{60, "terrain", run}; });

} // namespace
} // namespace levelweft
