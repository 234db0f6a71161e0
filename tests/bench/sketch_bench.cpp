#include "core/base/random.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"

#include <QFile>
#include <QImage>

namespace levelweft {
namespace {

const QStringList shapeColors = {"#000000", "#00ff00", "#ffff00", "#ff00ff"};
const QString pageStart = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10000 10000'>\n";

/// Rectangles and circles strewn over a page of 1000 x 1000 cells.
QByteArray strewnShapes(int count) {
    Random random(1);
    QString svg = pageStart;
    for (int at = 0; at < count; ++at) {
        const QString form = at % 2 == 0 ? "<rect x='%1' y='%2' width='%3' height='20' fill='%4'/>\n"
                                         : "<circle cx='%1' cy='%2' r='%3' fill='%4'/>\n";
        svg += form.arg(random.unit() * 10000)
                   .arg(random.unit() * 10000)
                   .arg(random.between(10, 40))
                   .arg(random.pick(shapeColors));
    }
    return (svg + "</svg>\n").toUtf8();
}

/// Blobs of three curves each, a few cells across, on the same page. `paint` ends in the name of a color's
/// attribute.
QByteArray strewnCurves(int count, const QString& paint) {
    Random random(3);
    const auto near = [&](int middle) { return QString::number(middle - 5 + random.unit() * 10, 'f', 2); };
    QString svg = pageStart;
    for (int at = 0; at < count; ++at) {
        QString path = "M%1 %2c%3 %4 %5 %6 %7 0s%8 %9 %10 %11q%12 %13 %14 %15z";
        for (const int middle : {random.between(0, 9999), random.between(0, 9999), 10, -12, 25, -12, 35, 0,
                                 25, -15, 25, -15, 0, -20, -12}) {
            path = path.arg(near(middle));
        }
        svg += QString("<path d='%1' %2='%3'/>\n").arg(path, paint, random.pick(shapeColors));
    }
    return (svg + "</svg>\n").toUtf8();
}

void measureDrawing(const QString& what, const QByteArray& drawing, double target = 2) {
    const QString svg = written(scratchPath("shapes.svg"), drawing);
    const ProcessCost ours = measureProgram(programPath("levelweft-cli"),
                                            {"convert", svg, scratchPath("shapes.txt"), "--units", "10"});
    const ProcessCost theirs =
        measureProgram("rsvg-convert", {"-w", "256", "-o", scratchPath("shapes.png"), svg});
    reportRatio(what + " to a saved level", ours.milliseconds, "rsvg-convert at 256 px", theirs.milliseconds,
                target);
    reportLimit("the same, peak memory", ours.mebibytes, 0, "MiB");
}

void measureImageMap() {
    constexpr int side = 1024;
    const std::vector<QRgb> colors = {0xff000000, 0xff00ff00, 0xffffff00, 0xffcfc6b4};
    Random random(2);
    QImage image(side, side, QImage::Format_ARGB32);
    std::generate_n(reinterpret_cast<QRgb*>(image.bits()), side * side, [&] { return random.pick(colors); });
    image.save(scratchPath("map.png"));
    runCli({"convert", scratchPath("map.png"), scratchPath("map.txt")});
    QFile::remove(scratchPath("map.weft"));
    const auto timeOf = [](const QString& name) {
        return measureProgram(programPath("levelweft-cli"), {"info", scratchPath(name)}, 7).milliseconds;
    };
    reportLimit("Import a 1024 x 1024 image map, against twice its opening as text", timeOf("map.png"),
                2 * timeOf("map.txt"));
}

const Registration<Benchmark> registration([] {
    return Benchmark{40, "sketch", [] {
                         measureDrawing("100,000 SVG shapes", strewnShapes(100'000));
                         measureDrawing("100,000 curved SVG paths", strewnCurves(100'000, "fill"));
                         measureDrawing("The same as outlines",
                                        strewnCurves(100'000, "fill='none' stroke-width='4' stroke"), 0);
                         measureImageMap();
                     }};
});

} // namespace
} // namespace levelweft
