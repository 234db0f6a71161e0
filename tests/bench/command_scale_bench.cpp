#include "core/base/registry.h"
#include "tests/bench/scale_table.h"
#include "tests/support/fixtures.h"

#include <QFile>
#include <QFileInfo>

namespace levelweft {
namespace {

void measureCommands() {
    const QString level = scratchPath("level.txt");
    const QString map = scratchPath("out.tmx");
    const QString picture = scratchPath("out.png");
    const std::vector<std::pair<QString, QStringList>> commands = {
        {"`info`", {"info", level}},
        {"`check`", {"check", level}},
        {"`render`", {"render", level, picture}},
        {"`convert --tidy`", {"convert", level, scratchPath("out.txt"), "--tidy"}},
        {"To an image map", {"convert", level, picture}},
        {"To SVG", {"convert", level, scratchPath("out.svg")}},
        {"To glTF", {"convert", level, scratchPath("out.glb")}},
        {"To TMX", {"convert", level, map}},
        {"From that TMX", {"convert", map, scratchPath("out.txt")}},
    };
    std::vector<ScaleRow> rows;
    rows.reserve(commands.size() + 1);
    for (const auto& [work, arguments] : commands) {
        rows.push_back({work});
    }
    rows.push_back({"For comparison: `dd` writing as many bytes as that TMX"});
    measureAtEverySize(rows, [&](const QString& file) {
        QFile::remove(level);
        QFile::remove(map);
        QFile::link(file, level);
        for (std::size_t at = 0; at < commands.size(); ++at) {
            rows[at].costs.push_back(
                typicalCost([&] { return tryProgram(programPath("levelweft-cli"), commands[at].second); }));
        }
        const QStringList asManyBytes = {
            "if=/dev/zero", "of=" + scratchPath("zeros"), "bs=1M",
            "conv=fsync",   "iflag=count_bytes",          "count=" + QString::number(QFileInfo(map).size())};
        rows.back().costs.push_back(typicalCost([&] { return tryProgram("dd", asManyBytes); }));
        QFile::remove(scratchPath("zeros"));
    });
}

const Registration<Benchmark> registration([] {
    return Benchmark{90, "command-scale", measureCommands, scaleColumns()};
});

} // namespace
} // namespace levelweft
