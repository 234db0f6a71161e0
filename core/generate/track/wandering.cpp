#include "core/generate/track/wandering.h"

#include <bit>

namespace levelweft {
namespace {

/// Over this many pieces, a turn toward the top or the right comes to be twice as likely as another. A long
/// track that drifts away from where it has been seldom walls itself in.
constexpr double driftingLength = 1000;
/// The probability of a kind of piece that was not asked for. It is tiny, so that such a piece is laid only
/// where nothing else fits.
constexpr double lastResort = 1e-9;
/// How often a dead end is backed out of before any piece will do to get past it.
constexpr int patience = 6;

enum PieceKind { Flat, Turning, Sloping };

PieceKind kindOf(const PieceMove& move) {
    return move.rise() != 0 ? Sloping : (move.turn() != 0 ? Turning : Flat);
}

class Wanderer {
public:
    Wanderer(const PieceMoves& moves, const WanderRequest& request, std::unordered_set<Cell>& taken,
             Random& random)
        : moves_(moves), request_(request), taken_(taken), random_(random),
          transits_(request.length, Transit::Touching) {
        for (const PieceMove& move : moves) {
            kindWeights_[kindOf(move)] += isGeneratedWith(move) ? move.weight : 0;
        }
        chooseTransits();
    }

    std::vector<PlannedPiece> run() {
        for (int tries = request_.length * 50 + 20'000; tries > 0 && std::ssize(pieces_) < request_.length;
             --tries) {
            if (layOne()) {
                continue;
            }
            failures_ = pieces_.size() > farthest_ ? 1 : failures_ + 1;
            farthest_ = std::max(farthest_, pieces_.size());
            // Backs out by 1, 2, 1, 4, 1, 2, 1, 8 pieces and so on, because most dead ends are short and a
            // few are long.
            const auto retreat = std::size_t{1} << std::countr_zero(static_cast<unsigned>(failures_));
            for (std::size_t count = std::min(retreat, pieces_.size()); count > 0; --count) {
                takeBack();
            }
        }
        if (!pieces_.empty()) {
            pieces_.back().onward = Transit::Touching;
        }
        return std::move(pieces_);
    }

private:
    /// Chooses where the gaps and portals go. They follow odd pieces only, so that no piece has one on both
    /// sides, and none is at an end of the run.
    void chooseTransits() {
        std::vector<int> places;
        for (int at = 1; at + 2 < request_.length; at += 2) {
            places.push_back(at);
        }
        Random(random_.next()).shuffle(places);
        for (int at = 0; at < std::min<std::ptrdiff_t>(request_.portals + request_.gaps, std::ssize(places));
             ++at) {
            transits_[places[at]] = at < request_.portals ? Transit::Portal : Transit::Gap;
        }
    }

    RoadEnd end() const {
        return pieces_.empty() ? request_.from
                               : endBeyond(moves_[pieces_.back().move].endAfter(pieces_.back().from),
                                           pieces_.back().onward);
    }

    /// The ends of the run, and both sides of a jump, are level and straight.
    double shareOf(PieceKind kind) const {
        const std::size_t at = pieces_.size();
        const bool isCalm = at == 0 || at + 1 == transits_.size() || transits_[at] != Transit::Touching ||
                            transits_[at - 1] != Transit::Touching;
        const std::array shares = {std::max(1 - request_.turns - request_.climbs, lastResort * 1000),
                                   request_.turns, request_.climbs};
        // Settings that leave no choice would lead into the same dead end for ever.
        const bool isStuck = failures_ > patience && at <= farthest_;
        return std::max(isCalm && kind != Flat ? 0 : shares[kind], isStuck ? 0.1 : lastResort);
    }

    bool isOpen(Cell cell) const {
        return !taken_.contains(cell) && !(request_.staysInCorner && std::min(cell.u, cell.v) < 0);
    }

    double likelihoodOf(const PlannedPiece& piece) const {
        const PieceMove& move = moves_[piece.move];
        const RoadEnd after = endBeyond(move.endAfter(piece.from), piece.onward);
        const Cells claimed = cellsClaimedBy(piece, moves_);
        if (!isGeneratedWith(move) || after.height < std::min(request_.from.height, 0.0) - 0.01 ||
            !std::ranges::all_of(
                claimed, [&](Cell cell) { return isOpen(cell); }) ||
            !isOpen(after.ahead())) {
            return 0;
        }
        const PieceKind kind = kindOf(move);
        const double drift = 1 + std::min(static_cast<double>(pieces_.size()) / driftingLength, 1.0);
        const double leaning = kind == Turning ? (after.heading < 2 ? 2 * drift : 2) / (drift + 1) : 1;
        return shareOf(kind) * move.weight / kindWeights_[kind] * leaning;
    }

    bool layOne() {
        PlannedPiece piece{{0, end()}, transits_[pieces_.size()]};
        std::vector<double> sums;
        sums.reserve(moves_.size());
        for (; piece.move < std::ssize(moves_); ++piece.move) {
            sums.push_back((sums.empty() ? 0 : sums.back()) + likelihoodOf(piece));
        }
        const auto chosen = std::ranges::upper_bound(sums, sums.empty() ? 0 : random_.unit() * sums.back());
        if (chosen == sums.end()) {
            return false;
        }
        piece.move = static_cast<int>(chosen - sums.begin());
        std::ranges::copy(cellsClaimedBy(piece, moves_), std::inserter(taken_, taken_.end()));
        pieces_.push_back(piece);
        return true;
    }

    void takeBack() {
        for (const Cell cell : cellsClaimedBy(pieces_.back(), moves_)) {
            taken_.erase(cell);
        }
        pieces_.pop_back();
    }

    const PieceMoves& moves_;
    const WanderRequest& request_;
    std::unordered_set<Cell>& taken_;
    Random& random_;
    /// What follows each piece.
    std::vector<Transit> transits_;
    std::array<double, 3> kindWeights_{};
    std::vector<PlannedPiece> pieces_;
    /// The length at the farthest dead end, and how many there have been since.
    std::size_t farthest_ = 0;
    int failures_ = 0;
};

} // namespace

bool isGeneratedWith(const PieceMove& move) {
    return move.weight > 0 && !move.forks();
}

std::vector<PlannedPiece> wander(const PieceMoves& moves, const WanderRequest& request,
                                 std::unordered_set<Cell>& taken, Random& random) {
    return Wanderer(moves, request, taken, random).run();
}

Cells cellsClaimedBy(const PlannedPiece& piece, const PieceMoves& moves) {
    const PieceMove& move = moves[piece.move];
    Cells cells = move.shape->body();
    std::ranges::transform(cells, cells.begin(), move.placeAfter(piece.from));
    RoadEnd end = move.endAfter(piece.from);
    for (const Cell last = endBeyond(end, piece.onward).cell; end.cell != last;) {
        end.cell = end.ahead();
        cells.push_back(end.cell);
    }
    return cells;
}

} // namespace levelweft
