#include "core/model/track/gaps.h"

#include "core/model/track/piece_json.h"

#include <QJsonArray>

namespace levelweft {
namespace {

constexpr const char* gapField = "gap";
constexpr const char* trackSection = "track";

} // namespace

unsigned gapSidesOf(const Fields& fields) {
    unsigned sides = 0;
    if (fields.view().find(gapField) != std::string_view::npos) {
        for (const QString& word : fields.value(gapField).value_or(QString()).split(' ')) {
            const qsizetype side = sideNames().indexOf(word);
            sides |= side < 0 ? 0 : 1U << side;
        }
    }
    return sides;
}

Fields withGapSides(const Fields& fields, unsigned sides) {
    QStringList words;
    for (int side = 0; side < 4; ++side) {
        if ((sides >> side & 1U) != 0) {
            words += sideNames()[side];
        }
    }
    return words.isEmpty() ? fields.without(gapField) : fields.with(gapField, words.join(' '));
}

std::vector<RoadEnd> tileGapsOf(const Level& level) {
    std::vector<RoadEnd> gaps;
    for (const QJsonValue entry : level.sections[trackSection]["gaps"].toArray()) {
        const QJsonValue from = entry["from"];
        if (const qsizetype side = sideNames().indexOf(entry["side"].toString()); side >= 0) {
            gaps.push_back({level.grid.cellAt({from[0].toDouble(), from[2].toDouble()}),
                            exactValue(typedValue(from[1].toDouble())), static_cast<int>(side)});
        }
    }
    return gaps;
}

void setTileGaps(Level& level, const std::vector<RoadEnd>& gaps) {
    QJsonArray entries;
    for (const RoadEnd& gap : gaps) {
        const Vec3 from = level.grid.positionOf(gap.cell, gap.height);
        entries +=
            QJsonObject{{"from", QJsonArray{exactValue(from.x), exactValue(from.y), exactValue(from.z)}},
                        {"side", sideNames()[gap.heading]}};
    }
    if (entries.isEmpty()) {
        level.sections.remove(trackSection);
    } else {
        level.sections[trackSection] = QJsonObject{{"gaps", entries}};
    }
}

std::vector<RoadEnd> gapsOf(const Level& level, const Palette& palette) {
    std::vector<RoadEnd> gaps = tileGapsOf(level);
    NameTable<std::optional<PieceShape>> shapes;
    level.objects.forEach([&](ObjectId, const Object& object) {
        if (object.fields.isEmpty()) {
            return;
        }
        const std::optional<PieceShape>& shape = shapes.get(object.prefab, [&] {
            const Prefab prefab = palette.describe(object.prefab);
            return prefab.track.exists() ? std::optional(PieceShape(prefab, level.grid)) : std::nullopt;
        });
        const unsigned sides = shape ? gapSidesOf(object.fields) : 0;
        if (const std::optional<PiecePlace> place = sides != 0 ? shape->placeOf(object) : std::nullopt) {
            for (const RoadEnd& end : shape->ends()) {
                if ((sides >> end.heading & 1U) != 0) {
                    gaps.push_back((*place)(end));
                }
            }
        }
    });
    return gaps;
}

} // namespace levelweft
