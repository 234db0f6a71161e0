#include "tests/bench/workloads.h"

#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/format/format.h"
#include "core/model/objects/record.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"

#include <QFile>

#include <cmath>

namespace levelweft {
namespace {

Object objectOf(Workload kind, int index, int side, Random& random) {
    static const std::array names = {Name("Color_7A1FC8"), Name("Color_7A1FC8"), Name("Floor"), Name("Wall")};
    static const std::array ends = {Name("Player"), Name("Exit")};
    const auto upTo = [&](double limit) {
        return typedValue(std::round(random.unit() * limit * 1000) / 1000);
    };
    Object object{index < 2 ? ends[index] : random.pick(names),
                  Grid().positionOf({index % side, index / side})};
    // An open first column joins the spawn to the rest at every size, so the checker always has it all to
    // search.
    if (index >= 2 && index % side == 0) {
        object.prefab = names[0];
    }
    if (kind == Workload::Dense || kind == Workload::HandSpaced || index < 2) {
        return object;
    }
    object.rotation.y = upTo(360);
    object.position = kind == Workload::OneSpot ? Vec3{5, 0, 5} : Vec3{upTo(side) + 3, 0, upTo(side)};
    if (kind == Workload::TwoClusters && random.chance(0.5)) {
        object.position = {std::round(object.position.x) + 5e6F, 0, std::round(object.position.z) - 5e6F};
    } else if (kind == Workload::ManyPrefabs) {
        object.prefab = Name("Props/Thing" + std::to_string(random.below(5000)));
    }
    return object;
}

QString pathOf(Workload kind, int objects, const char* extension) {
    return scratchPath(QString("workload-%1-%2.%3").arg(static_cast<int>(kind)).arg(objects).arg(extension));
}

} // namespace

const QStringList& workloadNames() {
    static const QStringList names = {"dense grid",        "scattered floats", "all on one spot",
                                      "two far clusters",  "5,000 prefabs",    "a property on every line",
                                      "hand-typed spacing"};
    return names;
}

QList<int> chosenWorkloads() {
    QList<int> kinds;
    for (int kind = 0; kind < workloadNames().size(); ++kind) {
        if (qEnvironmentVariable("LEVELWEFT_WORKLOAD", QString::number(kind)).toInt() == kind) {
            kinds += kind;
        }
    }
    return kinds;
}

QString workloadFile(Workload kind, int objects) {
    QString path = pathOf(kind, objects, "txt");
    if (QFile::exists(path)) {
        return path;
    }
    const std::array<LineStyle, 3> styles = {{{" : ", " , "}, {":\t", ",  "}, {": ", ", "}}};
    const int side = static_cast<int>(std::ceil(std::sqrt(objects)));
    Random random(objects);
    std::string text = "Workload\n";
    for (int index = 0; index < objects; ++index) {
        appendRecord(text, objectOf(kind, index, side, random),
                     kind == Workload::HandSpaced ? random.pick(styles) : LineStyle());
        // As text, so that the window under test has not met these fields before.
        if (kind == Workload::Properties && index >= 2) {
            text += ",id=" + std::to_string(index) + ",hp=" + std::to_string(random.below(100));
        }
        text += '\n';
    }
    return written(path, QByteArray::fromRawData(text.data(), std::ssize(text)));
}

QString workloadMap(Workload kind, int objects) {
    QString path = pathOf(kind, objects, "tmx");
    if (!QFile::exists(path)) {
        exportLevel(loadLevel(workloadFile(kind, objects)).value().level, path).value();
        // An export keeps each object's exact line as a property. Tiled is not made to carry those.
        QByteArrayList lines = bytesOf(path).split('\n');
        for (QByteArray& line : lines) {
            if (const qsizetype properties = line.indexOf("><properties>");
                properties > 0 && line.contains("<object ")) {
                line = line.left(properties) + "/>";
            }
        }
        written(path, lines.join('\n'));
    }
    return path;
}

} // namespace levelweft
