#include "core/generate/terrain/lists/terrain_lists.h"

#include <QLineF>
#include <QRegularExpression>

#include <cmath>

namespace levelweft {
namespace {

constexpr double farthestPoint = 9'000'000;
constexpr double longestPath = 20'000;

Result<> finishPaths(ListEntries& paths, const Values& /*terrain*/) {
    static const QRegularExpression layerName("^[\\w.-]{0,64}$",
                                              QRegularExpression::UseUnicodePropertiesOption);
    for (const Values& path : paths) {
        const auto refuse = [&](const QString& cause) {
            return fail(QString("the path \"%1\" %2").arg(path.text("name"), cause));
        };
        const QPolygonF points = pointsOf(path);
        double length = 0;
        for (qsizetype at = 1; at < points.size(); ++at) {
            length += std::max(QLineF(points[at - 1], points[at]).length(), 1.0);
        }
        if (points.size() < 2) {
            return refuse("needs points= with the X and Z of two or more, such as points=10 20;60 45");
        }
        if (length > longestPath) {
            return refuse("passes the limit of 20,000 samples in length");
        }
        if (!layerName.match(path.text("surface")).hasMatch()) {
            return refuse("needs a layer's name as its surface");
        }
        if (Result<> named = path.text("along").isEmpty() ? Result<>() : checkPrefabSetting(path, "along");
            !named) {
            return named;
        }
    }
    return {};
}

Parameters pathSettings() {
    Parameters settings = {
        choiceSetting("kind", "Kind", {"road", "river", "line"},
                      "A road grades the ground and a river carves it. A line only lays things along it."),
        textSetting("points", "", "", "Its handles, in samples: X Z;X Z;..."),
        flagSetting("find-way", "", false, "Replace the points with a gentle way from each to the next."),
        textSetting("surface", "", "auto", "The layer that it is painted with: auto, none or a name."),
        textSetting("along", "", "", "A prefab to lay along it."),
        numberSetting("width", "Width", 5, 1, 64, "In samples."),
        numberSetting("bank", "Banks", 7, 1, 32, "The samples on each side over which it meets the land."),
        numberSetting("grade", "Steepest", 20, 1, 100, "The most that a road rises in a hundred."),
        numberSetting("depth", "Depth", 1.6, 0.1, 20, "How deep a river is, in world units.")};
    for (Parameter setting :
         {choiceSetting("side", "Side", {"both", "left", "right", "middle"}, "Where the prefab is laid."),
          numberSetting("every", "Every", 4, 0.25, 64, "The samples from one to the next."),
          numberSetting("offset", "Offset", 0.5, -8, 16, "How far beyond the path's edge, in samples."),
          numberSetting("turn", "Turn", 0, 0, 360,
                        "At 0 the prefab's X runs along the path, and it faces it."),
          numberSetting("scale", "Scale", 1, 0.1, 30, "The prefab's scale.")}) {
        setting.group = "Laid along it";
        settings.push_back(setting);
    }
    return settings;
}

} // namespace

const EntryList& pathList() {
    static const EntryList list{"path", pathSettings(), 200, [](const Values&) { return ListEntries(); },
                                finishPaths};
    return list;
}

QPolygonF pointsIn(const QString& text) {
    const QStringList parts = QString(text).replace(';', ' ').split(' ', Qt::SkipEmptyParts);
    QPolygonF points;
    for (qsizetype at = 0; at < parts.size(); at += 2) {
        std::array<bool, 2> isNumber{};
        const QPointF point(parts[at].toDouble(isNumber.data()), parts.value(at + 1).toDouble(&isNumber[1]));
        const bool isNear = std::abs(point.x()) <= farthestPoint && std::abs(point.y()) <= farthestPoint;
        if (!isNumber[0] || !isNumber[1] || !isNear) {
            return {};
        }
        points += point;
    }
    return points;
}

QPolygonF pointsOf(const Values& path) {
    return pointsIn(path.text("points"));
}

void setPoints(Values& path, const QPolygonF& points) {
    const auto text = [](double place) { return valueText(std::round(place * 10) / 10 + 0.0); };
    QStringList pairs;
    for (const QPointF point : points) {
        pairs += text(point.x()) + ' ' + text(point.y());
    }
    path.set("points", pairs.join(';'));
}

QString surfaceOf(const Values& path) {
    const QString surface = path.text("surface");
    if (surface == "auto") {
        return path.text("kind") == "road" ? "Dirt" : (path.text("kind") == "river" ? "Sand" : "");
    }
    return surface == "none" ? QString() : surface;
}

} // namespace levelweft
