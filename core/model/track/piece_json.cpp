#include "core/model/track/piece_json.h"

#include "core/model/json_members.h"
#include "core/model/track/piece_shape.h"

#include <cmath>

namespace levelweft {
namespace {

QString problemWithEnds(const std::vector<TrackEnd>& ends) {
    if (ends.size() < 2 || ends.size() > TrackPiece::mostEnds) {
        return QString("a track piece needs 2 to %1 ends").arg(TrackPiece::mostEnds);
    }
    for (auto end = ends.begin(); end != ends.end(); ++end) {
        if (std::max({std::abs(end->at.x()), std::abs(end->at.y()), std::abs(end->height)}) >
            TrackPiece::farthestEnd) {
            return QString("an end lies more than %1 cells from the piece's position")
                .arg(TrackPiece::farthestEnd);
        }
        const QPointF apart = cellCenterInside(*end) - cellCenterInside(ends.front());
        if ((apart - QPointF(apart.toPoint())).manhattanLength() > 0.01) {
            return "the ends must lie on the edges of one grid of cells";
        }
        if (std::any_of(ends.begin(), end, [&](const TrackEnd& other) {
                return (other.at - end->at).manhattanLength() < 0.1;
            })) {
            return "two ends lie in the same place";
        }
    }
    return {};
}

Result<TrackEnd> endFromJson(const QJsonValue& json) {
    const QJsonArray at = json["at"].toArray();
    if (at.size() != 3 || !at[0].isDouble() || !at[1].isDouble() || !at[2].isDouble()) {
        return fail("an end's \"at\" must be three numbers, such as [0, 0, 0.5]");
    }
    const qsizetype heading = sideNames().indexOf(json["side"].toString());
    if (heading < 0) {
        return fail("an end's \"side\" must be one of " + sideNames().join(", "));
    }
    return TrackEnd{{at[0].toDouble(), at[2].toDouble()}, at[1].toDouble(), static_cast<int>(heading)};
}

/// Converts an end's number in a file, counted from 1, to an index. Anything but a positive whole number
/// gives -1.
int endIndexOf(const QJsonValue& json, int absent) {
    return json.isUndefined() ? absent : std::max(json.toInt(), 0) - 1;
}

} // namespace

const QStringList& sideNames() {
    static const QStringList names = {"front", "right", "back", "left"};
    return names;
}

QString problemWith(const TrackPiece& piece) {
    if (QString problem = problemWithEnds(piece.ends); !problem.isEmpty()) {
        return problem;
    }
    if (piece.cellSize != 0 && (piece.cellSize < 0.001 || piece.cellSize > 10000)) {
        return "a track piece's cell size must be from 0.001 to 10000";
    }
    if (piece.weight < 0 || piece.weight > 100) {
        return "a track piece's weight must be from 0 to 100";
    }
    for (const TrackButton& button : piece.buttons) {
        if (button.name.trimmed().isEmpty()) {
            return "each button needs a name";
        }
        if (std::min(button.enter, button.leave) < 0 || button.enter == button.leave ||
            std::max(button.enter, button.leave) >= std::ssize(piece.ends)) {
            return QString("the button \"%1\" must enter and leave by two different ends, from 1 to %2")
                .arg(button.name, QString::number(piece.ends.size()));
        }
    }
    return {};
}

Result<TrackPiece> trackPieceFromJson(const QJsonObject& json) {
    TrackPiece piece{.cellSize = json["cellSize"].toDouble(json.contains("cellSize") ? -1 : 0),
                     .weight = json["weight"].toDouble(json.contains("weight") ? -1 : 1)};
    for (const QJsonValue entry : json["ends"].toArray()) {
        const Result<TrackEnd> end = endFromJson(entry);
        if (!end) {
            return fail(end.error());
        }
        piece.ends.push_back(*end);
    }
    if (json.contains("buttons") && !json["buttons"].isArray()) {
        return fail("a track piece's \"buttons\" must be a list");
    }
    for (const QJsonValue entry : json["buttons"].toArray()) {
        piece.buttons.push_back({entry["name"].toString(), entry["key"].toString(),
                                 endIndexOf(entry["enter"], 0), endIndexOf(entry["leave"], 1)});
    }
    if (const QString problem = problemWith(piece); !problem.isEmpty()) {
        return fail(problem);
    }
    return piece;
}

QJsonObject trackPieceToJson(const TrackPiece& piece) {
    QJsonArray ends;
    for (const TrackEnd& end : piece.ends) {
        ends += QJsonObject{{"at", QJsonArray{end.at.x(), end.height, end.at.y()}},
                            {"side", sideNames()[end.heading]}};
    }
    QJsonArray buttons;
    for (const TrackButton& button : piece.buttons) {
        QJsonObject entry{{"name", button.name}, {"enter", button.enter + 1}, {"leave", button.leave + 1}};
        putIf(entry, !button.key.isEmpty(), "key", button.key);
        buttons += entry;
    }
    QJsonObject json{{"ends", ends}, {"buttons", buttons}};
    putIf(json, piece.cellSize != 0, "cellSize", piece.cellSize);
    putIf(json, piece.weight != 1, "weight", piece.weight);
    return json;
}

} // namespace levelweft
