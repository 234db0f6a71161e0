#include "core/model/palette/palette_json.h"
#include "core/project/models/model_kit.h"
#include "core/render/prefab_art.h"
#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/view3d_timing.h"
#include "tests/support/engines.h"
#include "tests/support/model_fixtures.h"

#include <QCoreApplication>
#include <QDir>
#include <QMouseEvent>

namespace levelweft {
namespace {

/// 200 files: copies of the dungeon kit's, or without the samples boxes of as many triangles.
QString kitOf200() {
    const QString samples = samplePath("games/kits/dungeon");
    const QStringList files = samples.isEmpty() ? QStringList() : QDir(samples).entryList({"*.glb"});
    for (int at = 0; at < 200; ++at) {
        const QString name = scratchPath(QString("kit/piece%1").arg(at));
        files.isEmpty() ? writtenInFolders(name + ".obj", boxObj({-2, 0, -0.5}, {2, 4, 0.5}, 0xff808080, 7))
                        : writtenInFolders(name + ".glb", bytesOf(samples + '/' + files[at % files.size()]));
    }
    return scratchPath("kit");
}

void measureImport(const QString& kit, const QString& project) {
    const auto add = [&] {
        Palette palette = Palette::builtIn();
        const ModelKit copied = copyIntoProject(surveyModels({kit}, project).value(), project).value();
        for (const Name name : addModels(palette, copied, project)) {
            prefabImage(palette.describe(name), 32);
        }
        written(project + "/palette.json", paletteJson(palette, project));
    };
    reportLimit("Import 200 models: read, copy, read the copies, draw every thumbnail", millisecondsOf(add),
                2000);
}

void sendMouse(View3D& view, QEvent::Type type, QPointF at) {
    const Qt::MouseButton button = type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton;
    QMouseEvent event(type, at, view.mapToGlobal(at), button,
                      type == QEvent::MouseButtonPress ? button : Qt::NoButton, {});
    QCoreApplication::sendEvent(&view, &event);
}

void measureView(const QString& project) {
    QString text = "Kit\n";
    for (int at = 0; at < 2000; ++at) {
        text += QString("piece%1:%2,%3,%4,0,%5,0\n")
                    .arg(at * 7 % 20)
                    .arg(at % 40 * 4)
                    .arg(at / 1000 * 4)
                    .arg(at / 40 % 25 * 4)
                    .arg(at / 3 % 4 * 90);
    }
    BenchWindow window;
    window.open(written(project + "/Kit.txt", text.toUtf8()));
    window.waitUntilIdle();
    window.command("view.3d");
    window.command("view.canvas");
    window.shell().workspace().choosePrefabs({Name("piece12")});
    View3D& view = *window.shell().findChild<View3D*>();
    const auto settle = [&] { BenchWindow::waitUntil([&] { return view.isSettled(); }); };
    const auto frames = [&](const std::function<void(int)>& act) {
        int frame = 0;
        return medianMilliseconds(
            [&] {
                act(frame++);
                waitForPicture(view);
            },
            41);
    };
    const QString size = QString(", at %1 x %2").arg(view.width()).arg(view.height());
    settle();
    reportLimit("A frame orbiting 2,000 kit pieces, all in view" + size, frames([&](int) { orbit(view); }),
                50);
    Camera close = view.camera();
    const Eigen::Vector3d target = close.target();
    close.distance = 40;
    close.aimAt(target);
    view.setCamera(close);
    reportLimit("The same from close up", frames([&](int) { orbit(view); }), 50);
    const auto spot = [&](int frame) {
        return QPointF(100 + frame * 15, view.height() / 2.0 + frame % 5 * 40);
    };
    settle();
    reportLimit("The ghost follows the pointer",
                frames([&](int frame) { sendMouse(view, QEvent::MouseMove, spot(frame)); }), 50);
    reportLimit("From a click to the picture with the placed piece", frames([&](int frame) {
                    sendMouse(view, QEvent::MouseButtonPress, spot(frame));
                    sendMouse(view, QEvent::MouseButtonRelease, spot(frame));
                }),
                50);
    reportLimit("The fine picture with shadows, after a pause of 350 ms", millisecondsOf(settle) - 350, 0);
}

void runModels() {
    const QString project = scratchPath("project");
    QDir().mkpath(project);
    measureImport(kitOf200(), project);
    if (View3D::isAvailable()) {
        measureView(project);
    }
}

const Registration<Benchmark> registration([] { return Benchmark{65, "models", runModels}; });

} // namespace
} // namespace levelweft
