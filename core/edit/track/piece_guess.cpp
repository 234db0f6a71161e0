#include "core/edit/track/piece_guess.h"

#include "core/edit/track/road_survey.h"
#include "core/model/art/art_shape.h"
#include "core/model/track/piece_json.h"
#include "core/model/track/piece_shape.h"

#include <QRegularExpression>

#include <set>

namespace levelweft {
namespace {

using Openings = std::vector<RoadOpening>;

/// The round number near `value`, if there is one, so that pieces meet exactly.
double snapped(double value, double tolerance) {
    for (const double steps : {1.0, 2.0, 4.0, 20.0, 1000.0}) {
        if (const double round = std::round(value * steps) / steps; std::abs(round - value) <= tolerance) {
            return round + 0.0;
        }
    }
    return std::round(value * 1e6) / 1e6;
}

double totalWidth(const Openings& openings) {
    double width = 0;
    for (const RoadOpening& opening : openings) {
        width += opening.width;
    }
    return width;
}

/// The openings of the road: two or more that are joined, and about as wide as each other.
Openings roadAmong(Openings openings, bool areCurbed) {
    std::erase_if(openings, [&](const RoadOpening& opening) { return areCurbed && !opening.isCurbed; });
    Openings best;
    for (const RoadOpening& one : openings) {
        Openings alike;
        std::ranges::copy_if(openings, std::back_inserter(alike), [&](const RoadOpening& other) {
            return other.region == one.region && std::abs(other.width - one.width) < one.width / 10;
        });
        // A bare slab is open all round, and is driven along its length.
        const double worth = areCurbed ? totalWidth(alike) : 1 / one.width;
        const double bestWorth = best.empty() ? 0 : (areCurbed ? totalWidth(best) : 1 / best.front().width);
        const bool isSliver =
            !areCurbed && one.width < std::ranges::max(openings, {}, &RoadOpening::width).width / 5;
        if (alike.size() >= 2 && alike.size() <= TrackPiece::mostEnds && worth > bestWorth && !isSliver) {
            best = alike;
        }
    }
    best.resize(areCurbed ? best.size() : std::min<std::size_t>(best.size(), 2));
    return best;
}

/// Null unless the openings lie on the edges of cells of this size, and the road is no wider than one.
std::optional<TrackPiece> pieceOnCells(const Openings& road, double cellSize) {
    constexpr double slack = 0.03;
    TrackPiece piece{.cellSize = cellSize};
    for (const RoadOpening& opening : road) {
        TrackEnd end{opening.at / cellSize, snapped(opening.height / cellSize, 0.002), opening.heading};
        if (piece.ends.empty()) {
            // The edge is known exactly, and the middle of the road only to within a sample.
            const bool facesAlongZ = opening.heading % 2 == 0;
            end.at = {snapped(end.at.x(), facesAlongZ ? slack : 1e-4),
                      snapped(end.at.y(), facesAlongZ ? 1e-4 : slack)};
        } else {
            const QPointF apart = cellCenterInside(end) - cellCenterInside(piece.ends.front());
            const QPointF error = apart - QPointF(apart.toPoint());
            if (std::max(std::abs(error.x()), std::abs(error.y())) > slack) {
                return std::nullopt;
            }
            end.at = {snapped(end.at.x() - error.x(), 1e-6), snapped(end.at.y() - error.y(), 1e-6)};
        }
        piece.ends.push_back(end);
    }
    return road.size() >= 2 && road.front().width < cellSize * (1 + slack) && problemWith(piece).isEmpty()
               ? std::optional(piece)
               : std::nullopt;
}

/// From the back to the front of a rectangle that is measured in cells.
TrackPiece straightThrough(const Area& area, double cellSize) {
    const double length = std::clamp<double>(std::round(area.height()), 1, TrackPiece::farthestEnd);
    const auto middle = [](double value) {
        return std::abs(value) > TrackPiece::farthestEnd / 2.0 ? 0 : snapped(value, 0.1);
    };
    const QPointF center(middle(area.center().x()), middle(area.center().y()));
    return {.ends = {{center - QPointF(0, length / 2), 0, 2}, {center + QPointF(0, length / 2), 0, 0}},
            .cellSize = cellSize};
}

PieceGuess guessFromModel(const Model& model, const Prefab& prefab, double likelyCellSize) {
    constexpr int mostCellsAcross = 8;
    const RoadSurvey survey(model, prefab.rotation);
    const Area& base = survey.base();
    const double shorter = std::min(base.width(), base.height());
    std::vector<double> sizes = {likelyCellSize};
    for (const double side : {shorter, std::max(base.width(), base.height())}) {
        for (int cells = 1; cells <= mostCellsAcross; ++cells) {
            sizes.push_back(snapped(side / cells, side / 5000));
        }
    }
    const Openings openings = survey.openings();
    for (const bool areCurbed : {true, false}) {
        const Openings road = roadAmong(openings, areCurbed);
        for (const double size : sizes) {
            if (std::optional<TrackPiece> piece = size > 0 ? pieceOnCells(road, size) : std::nullopt) {
                // A roofed piece is a start line or a bridge, which generated tracks should not repeat.
                piece->weight = survey.isRoofed((road[0].at + road[1].at) / 2) ? 0 : 1;
                return {*piece, areCurbed};
            }
        }
    }
    const double size = std::clamp(likelyCellSize > 0 ? likelyCellSize : sizes[1], 0.001, 10000.0);
    return {
        straightThrough({base.left / size, base.bottom / size, base.right / size, base.top / size}, size)};
}

/// What tells one way through a piece from another: where it leaves, and where the other ends are.
std::vector<PieceWay> signatureOf(const TrackPiece& piece, int enter, int leave) {
    std::vector<PieceWay> ways = {wayBetween(piece.ends[enter], piece.ends[leave])};
    for (int end = 0; end < std::ssize(piece.ends); ++end) {
        if (end != enter && end != leave) {
            ways.push_back(wayBetween(piece.ends[enter], piece.ends[end]));
        }
    }
    std::sort(ways.begin() + 1, ways.end());
    return ways;
}

QString sideWord(const PieceWay& way) {
    if (way.turn % 2 == 1) {
        return way.turn == 1 ? " Right" : " Left";
    }
    return way.sideways == 0 ? "" : (way.sideways > 0 ? " Right" : " Left");
}

} // namespace

PieceGuess guessPiece(const Prefab& prefab, double likelyCellSize) {
    PieceGuess guess;
    if (const Model* model = modelOf(prefab)) {
        guess = guessFromModel(*model, prefab, likelyCellSize);
    } else {
        const QRectF box =
            prefab.tile || !prefab.sprite.isEmpty() ? ArtShape::of(prefab).box({}) : QRectF(-0.5, -0.5, 1, 1);
        guess.piece = straightThrough({box.left(), -box.bottom(), box.right(), -box.top()}, 0);
    }
    guess.piece.buttons = suggestedButtons(prefab, guess.piece);
    return guess;
}

double surfaceHeightOf(const Prefab& prefab, QPointF point, double cellSize) {
    const Model* model = modelOf(prefab);
    return model ? snapped(RoadSurvey(*model, prefab.rotation).heightAt(point * cellSize).value_or(0) /
                               cellSize,
                           0.01)
                 : 0;
}

QString wayName(const Prefab& prefab, const TrackPiece& piece, int enter, int leave) {
    // The names in a kit begin alike, and end in what tells them apart.
    static const QRegularExpression lastWord(R"((\p{Lu}?\p{Ll}{3,}.{0,2})$)");
    const QString whole = prefab.name.text().section('/', -1);
    QString name = lastWord.match(whole).captured();
    name = name.isEmpty() ? whole : name.left(1).toUpper() + name.mid(1);
    const std::vector<PieceWay> ways = signatureOf(piece, enter, leave);
    const bool hasOneBranch = ways.size() == 2 && sideWord(ways[0]).isEmpty();
    return name + sideWord(ways[hasOneBranch ? 1 : 0]) +
           (ways[0].rise == 0 ? "" : (ways[0].rise > 0 ? " Up" : " Down"));
}

std::vector<TrackButton> suggestedButtons(const Prefab& prefab, const TrackPiece& piece) {
    std::vector<TrackButton> buttons;
    std::set<std::vector<PieceWay>> seen;
    for (int enter = 0; enter < std::ssize(piece.ends); ++enter) {
        for (int leave = 0; leave < std::ssize(piece.ends); ++leave) {
            if (enter != leave && seen.insert(signatureOf(piece, enter, leave)).second) {
                buttons.push_back({wayName(prefab, piece, enter, leave), {}, enter, leave});
            }
        }
    }
    const auto turns = [&](const TrackButton& button) {
        return wayBetween(piece.ends[button.enter], piece.ends[button.leave]).turn != 0;
    };
    if (!std::ranges::all_of(buttons, turns)) {
        std::erase_if(buttons, turns);
    }
    // Left comes before right, and up before down.
    std::ranges::stable_sort(buttons, {}, [](const TrackButton& button) {
        return button.name.contains(" Right") || button.name.endsWith(" Down");
    });
    return buttons;
}

PieceWay wayBetween(const TrackEnd& enter, const TrackEnd& leave) {
    const int back = (4 - opposite(enter.heading)) % 4;
    const Cell apart = turnedCell(Grid().cellAt(cellCenterInside(leave) - cellCenterInside(enter)), back);
    return {apart.v + 1, apart.u, (leave.heading + back) % 4, snapped(leave.height - enter.height, 1e-7)};
}

TrackEnd endReachedBy(const TrackEnd& enter, const PieceWay& way) {
    const int ahead = opposite(enter.heading);
    const int heading = (ahead + way.turn) % 4;
    const Cell apart = turnedCell({way.sideways, way.advance - 1}, ahead);
    return {cellCenterInside(enter) + Grid().centerOf(apart) + Grid().centerOf(headings[heading]) / 2,
            enter.height + way.rise, heading};
}

} // namespace levelweft
