#include "core/base/random.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"

#include <QFile>
#include <QImage>

namespace levelweft {
namespace {

/// Rectangles and circles strewn over a page of 1000 x 1000 cells.
QByteArray strewnShapes(int count) {
    const QStringList colors = {"#000000", "#00ff00", "#ffff00", "#ff00ff"};
    Random random(1);
    QString svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10000 10000'>\n";
    for (int at = 0; at < count; ++at) {
        const QString form = at % 2 == 0 ? "<rect x='%1' y='%2' width='%3' height='20' fill='%4'/>\n"
                                         : "<circle cx='%1' cy='%2' r='%3' fill='%4'/>\n";
        svg += form.arg(random.unit() * 10000)
                   .arg(random.unit() * 10000)
                   .arg(random.between(10, 40))
                   .arg(random.pick(colors));
    }
    return (svg + "</svg>\n").toUtf8();
}

void measureDrawing() {
    const QString svg = written(scratchPath("shapes.svg"), strewnShapes(100'000));
    const ProcessCost ours = measureProgram(programPath("levelweft-cli"),
                                            {"convert", svg, scratchPath("shapes.txt"), "--units", "10"});
    const ProcessCost theirs =
        measureProgram("rsvg-convert", {"-w", "256", "-o", scratchPath("shapes.png"), svg});
    reportRatio("100,000 SVG shapes to a saved level", ours.milliseconds, "rsvg-convert at 256 px",
                theirs.milliseconds, 2);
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
                         measureDrawing();
                         measureImageMap();
                     }};
});

} // namespace
} // namespace levelweft
