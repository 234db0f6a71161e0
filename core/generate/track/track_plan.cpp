#include "core/generate/track/track_plan.h"

#include "core/edit/track/standing_objects.h"
#include "core/model/palette/palette_json.h"

namespace levelweft {
namespace {

// A piece is written as the number of its move; then "g" or "p" if a gap or a portal follows; and then "@"
// with the end that it lies against, unless that is where the piece before it leads.

constexpr qsizetype piecesPerLine = 40;
constexpr const char* damagedPlan = "the track's plan in the recipe file is damaged";

QString endText(const RoadEnd& end) {
    return QString("%1,%2,%3,%4")
        .arg(end.cell.u)
        .arg(end.cell.v)
        .arg(QString::number(end.height, 'g', QLocale::FloatingPointShortest))
        .arg(end.heading);
}

std::optional<RoadEnd> endFromText(const QString& text) {
    const QStringList parts = text.split(',');
    if (parts.size() != 4) {
        return std::nullopt;
    }
    const RoadEnd end{{parts[0].toInt(), parts[1].toInt()}, parts[2].toDouble(), parts[3].toInt()};
    const auto isNear = [](double number) { return std::abs(number) < Grid::farthestCell / 2.0; };
    return isNear(end.cell.u) && isNear(end.cell.v) && isNear(end.height) && end.heading >= 0 &&
                   end.heading < 4
               ? std::optional(end)
               : std::nullopt;
}

Result<std::vector<PlannedPiece>> piecesFromText(const QString& text, const PieceMoves& moves) {
    std::vector<PlannedPiece> pieces;
    std::optional<RoadEnd> next;
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        const qsizetype at = word.indexOf('@');
        const QString head = word.left(at);
        const Transit onward =
            head.endsWith('g') ? Transit::Gap : (head.endsWith('p') ? Transit::Portal : Transit::Touching);
        bool isNumber = false;
        const int move = (onward == Transit::Touching ? head : head.chopped(1)).toInt(&isNumber);
        const std::optional<RoadEnd> from = at < 0 ? next : endFromText(word.mid(at + 1));
        if (!isNumber || move < 0 || move >= std::ssize(moves) || !from) {
            return fail(damagedPlan);
        }
        pieces.push_back({{move, *from}, onward});
        next = endBeyond(moves[move].endAfter(*from), onward);
    }
    return pieces;
}

} // namespace

QRect TrackPlan::extent() const {
    const PieceMoves all = moves();
    QRect box;
    for (const PlannedPiece& piece : pieces) {
        const PieceMove& move = all[piece.move];
        for (const Cell corner : {move.shape->body().front(), move.shape->body().back()}) {
            const Cell cell = move.placeAfter(piece.from)(corner);
            box |= QRect(cell.u, cell.v, 1, 1);
        }
    }
    return box;
}

RoadEnd endBeyond(RoadEnd end, Transit transit) {
    const int cells = transit == Transit::Gap ? 1 : (transit == Transit::Portal ? portalDistance - 1 : 0);
    end.cell = end.cell + headings[end.heading] * cells;
    return end;
}

QJsonObject placementJsonOf(const Prefab& prefab) {
    Prefab essentials{.name = prefab.name, .layer = prefab.layer, .role = prefab.role};
    essentials.rotation = prefab.rotation;
    essentials.height = prefab.height;
    essentials.track = prefab.track;
    return prefabToJson(essentials, {});
}

QJsonObject planToJson(const TrackPlan& plan) {
    QJsonArray kit;
    std::ranges::transform(plan.kit, std::back_inserter(kit), placementJsonOf);
    const PieceMoves moves = plan.moves();
    QStringList words;
    std::optional<RoadEnd> next;
    for (const PlannedPiece& piece : plan.pieces) {
        words += QString::number(piece.move) +
                 (piece.onward == Transit::Gap ? "g" : (piece.onward == Transit::Portal ? "p" : "")) +
                 (next == piece.from ? QString() : '@' + endText(piece.from));
        next = endBeyond(moves[piece.move].endAfter(piece.from), piece.onward);
    }
    QJsonArray lines;
    for (qsizetype first = 0; first < words.size(); first += piecesPerLine) {
        lines += words.mid(first, piecesPerLine).join(' ');
    }
    QJsonObject json{{"kit", kit}, {"pieces", lines}};
    for (const auto& [key, end] : {std::pair("spawn", plan.spawn), std::pair("exit", plan.exit),
                                   std::pair("continued", plan.continued)}) {
        if (end) {
            json[key] = endText(*end);
        }
    }
    if (!plan.notes.isEmpty()) {
        json["notes"] = QJsonArray::fromStringList(plan.notes);
    }
    return json;
}

Result<TrackPlan> planFromJson(const QJsonObject& json) {
    TrackPlan plan{.spawn = endFromText(json["spawn"].toString()),
                   .exit = endFromText(json["exit"].toString()),
                   .continued = endFromText(json["continued"].toString()),
                   .notes = json["notes"].toVariant().toStringList()};
    for (const QJsonValue entry : json["kit"].toArray()) {
        const Result<Prefab> piece = prefabFromJson(entry.toObject(), {});
        if (!piece || !piece->track.exists()) {
            return fail(damagedPlan);
        }
        plan.kit.push_back(*piece);
    }
    return piecesFromText(json["pieces"].toVariant().toStringList().join(' '), plan.moves())
        .map([&](std::vector<PlannedPiece> pieces) {
            plan.pieces = std::move(pieces);
            return std::move(plan);
        });
}

Result<TrackPlan> storedPlan(const RecipeState& state) {
    return planFromJson(state.data[planKey].toObject());
}

void storePlan(RecipeState& state, const TrackPlan& plan) {
    state.data[planKey] = planToJson(plan);
    noteExtent(state, plan);
}

void noteExtent(RecipeState& state, const TrackPlan& plan) {
    const QRect extent = plan.extent();
    state.data[extentKey] = QJsonArray{extent.x(), extent.y(), extent.width(), extent.height()};
}

} // namespace levelweft
