#include "core/edit/track/join_search.h"

#include "core/base/random.h"

#include <queue>

#include <unordered_set>

namespace levelweft {
namespace {

/// A cell of road costs 10. Whole numbers keep the order of the search the same on every machine.
constexpr std::int64_t cellCost = 10;
constexpr std::int64_t turnCost = 3;
constexpr std::int64_t slopeCost = 5;
/// A fork leaves a loose end, and a piece of weight 0 is for laying by hand, so both are a last resort.
constexpr std::int64_t lastResortCost = 200;
/// A short path can run into itself only in a tight turn, so checking this many earlier pieces is nearly
/// always enough.
constexpr int piecesLookedBack = 8;

/// An A* search over the ends that a run of moves can reach.
class JoinSearch {
public:
    /// `heuristicWeight` multiplies the estimate of the remaining cost. With 1 the search finds the best
    /// join. With more it finds a long join in far fewer steps.
    JoinSearch(const PieceMoves& moves, const JoinRequest& request, int heuristicWeight)
        : moves_(moves), request_(request), heuristicWeight_(heuristicWeight) {
        costs_.reserve(moves.size());
        for (const PieceMove& move : moves) {
            steepest_ = std::max(steepest_, std::abs(move.rise()));
            costs_.push_back(cellCost * std::ssize(move.shape->road()) + (move.turn() != 0 ? turnCost : 0) +
                             (move.rise() != 0 ? slopeCost : 0) +
                             (move.forks() || move.weight == 0 ? lastResortCost : 0));
        }
        for (const RoadEnd& end : request.from) {
            add({end});
        }
    }

    std::optional<std::vector<PlacedMove>> run(std::size_t mostSteps) {
        while (!waiting_.empty() && done_.size() < mostSteps) {
            const int at = std::get<2>(waiting_.top());
            waiting_.pop();
            const Node node = nodes_[at];
            if (done_.contains(keyOf(node.end)) || (node.previous >= 0 && !fits(at))) {
                continue;
            }
            if (estimateFrom(node.end) == 0 && !crossesItself(at)) {
                return movesTo(at);
            }
            done_.insert(keyOf(node.end));
            for (int move = 0; move < std::ssize(moves_); ++move) {
                add({moves_[move].endAfter(node.end), at, move, node.cost + costs_[move]});
            }
        }
        return std::nullopt;
    }

private:
    struct Node {
        RoadEnd end;
        int previous = -1;
        int move = 0;
        std::int64_t cost = 0;
    };
    /// The estimated total cost, the estimated remaining cost, and the node's index.
    using Rank = std::tuple<std::int64_t, std::int64_t, int>;

    std::uint64_t keyOf(const RoadEnd& end) const {
        return hashOf(end.cell.u, end.cell.v, end.heading,
                      std::llround(end.height / request_.cellSize * 100));
    }

    /// Estimates the remaining cost. It is 0 only if `end` makes the join, and negative if the heights differ
    /// and no move has a slope.
    std::int64_t estimateFrom(const RoadEnd& end) const {
        std::int64_t least = -1;
        for (const RoadEnd& target : request_.to) {
            const RoadEnd goal = target.counterpart();
            const bool isLevel = isSameHeight(goal.height, end.height, request_.cellSize);
            if (!isLevel && steepest_ == 0) {
                continue;
            }
            const std::int64_t slopes =
                isLevel ? 0 : std::max(std::llround(std::abs(goal.height - end.height) / steepest_), 1LL);
            const Cell apart = goal.cell - end.cell;
            const std::int64_t cells = std::int64_t{std::abs(apart.u)} + std::abs(apart.v);
            const std::int64_t estimate = cellCost * std::max(cells, slopes) + slopeCost * slopes +
                                          (goal.heading != end.heading ? turnCost : 0);
            least = least < 0 ? estimate : std::min(least, estimate);
        }
        return least;
    }

    void add(const Node& node) {
        if (const std::int64_t rest = estimateFrom(node.end); rest >= 0 && !done_.contains(keyOf(node.end))) {
            waiting_.emplace(node.cost + rest * heuristicWeight_, rest, static_cast<int>(nodes_.size()));
            nodes_.push_back(node);
        }
    }

    PiecePlace placeOf(int at) const {
        return moves_[nodes_[at].move].placeAfter(nodes_[nodes_[at].previous].end);
    }

    /// Whether any two of the last `pieces` pieces that lead to a node share a cell.
    bool overlapsWithin(int at, int pieces) {
        cells_.clear();
        for (; pieces > 0 && nodes_[at].previous >= 0; --pieces, at = nodes_[at].previous) {
            std::ranges::transform(moves_[nodes_[at].move].shape->body(), std::back_inserter(cells_),
                                   placeOf(at));
        }
        const std::size_t count = cells_.size();
        sortCells(cells_);
        return cells_.size() < count;
    }

    bool crossesItself(int at) { return overlapsWithin(at, static_cast<int>(nodes_.size())); }

    bool fits(int at) {
        const PieceShape& shape = *moves_[nodes_[at].move].shape;
        const PiecePlace place = placeOf(at);
        return std::ranges::all_of(shape.body(),
                                   [&](Cell cell) {
                                       return request_.isFree(place(cell), place.height + shape.lowest(),
                                                              place.height + shape.highest());
                                   }) &&
               !overlapsWithin(at, piecesLookedBack);
    }

    std::vector<PlacedMove> movesTo(int at) const {
        std::vector<PlacedMove> found;
        for (; nodes_[at].previous >= 0; at = nodes_[at].previous) {
            found.push_back({nodes_[at].move, nodes_[nodes_[at].previous].end});
        }
        std::ranges::reverse(found);
        return found;
    }

    const PieceMoves& moves_;
    const JoinRequest& request_;
    int heuristicWeight_;
    std::vector<std::int64_t> costs_;
    double steepest_ = 0;
    std::vector<Node> nodes_;
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> waiting_;
    std::unordered_set<std::uint64_t> done_;
    Cells cells_;
};

} // namespace

std::optional<std::vector<PlacedMove>> findJoin(const PieceMoves& moves, const JoinRequest& request) {
    std::optional<std::vector<PlacedMove>> best = JoinSearch(moves, request, 1).run(5'000);
    return best ? best : JoinSearch(moves, request, 3).run(40'000);
}

} // namespace levelweft
