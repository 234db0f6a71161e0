#include "core/generate/track/planning.h"

#include "core/base/words.h"
#include "core/edit/track/join_search.h"
#include "core/generate/track/wandering.h"

namespace levelweft {
namespace {

/// A shorter run between two stretches would be a mere detour.
constexpr int shortestWander = 6;

int distanceTo(const FixedStretch& stretch, const RoadEnd& from) {
    const auto distance = [&](const RoadEnd& end) {
        return std::abs(end.cell.u - from.cell.u) + std::abs(end.cell.v - from.cell.v);
    };
    return distance(std::ranges::min(stretch.looseEnds, {}, distance));
}

class TrackPlanner {
public:
    TrackPlanner(const std::vector<Prefab>& kit, const Values& values, TrackSite site)
        : values_(values), site_(std::move(site)), plan_{kit, site_.kept}, moves_(plan_.moves()),
          random_(hashOf(values.integer("seed"))),
          staysInCorner_(!site_.beginning && site_.stretches.empty()) {}

    TrackPlan run() {
        begin();
        bool reachesExit = false;
        int missed = 0;
        while (!site_.stretches.empty() && !reachesExit) {
            const auto next = std::ranges::min_element(site_.stretches, {}, [&](const FixedStretch& stretch) {
                return std::pair(stretch.hasExit, distanceTo(stretch, end_));
            });
            const FixedStretch stretch = std::move(*next);
            site_.stretches.erase(next);
            const bool isJoined = leadThrough(stretch);
            reachesExit = isJoined && stretch.hasExit;
            missed += isJoined ? 0 : 1;
            needsExit_ = needsExit_ || (!isJoined && stretch.hasExit);
        }
        if (!reachesExit) {
            append(wander(moves_, requestFor(std::max(piecesLeft(), 1)), site_.taken, random_));
            finish();
        }
        if (missed > 0) {
            plan_.notes += "No way was found through " + counted(missed, "part") +
                           " of the track that you laid or placed things on. Try another seed.";
        }
        return std::move(plan_);
    }

private:
    int wanted(const char* name) const { return static_cast<int>(values_.integer(name)); }
    int piecesLeft() const { return wanted("length") - static_cast<int>(plan_.pieces.size()); }
    int countOf(Transit transit) const {
        return static_cast<int>(std::ranges::count(plan_.pieces, transit, &PlannedPiece::onward));
    }

    void begin() {
        needsExit_ = site_.beginning || !site_.stretches.empty()
                         ? std::ranges::none_of(site_.stretches, &FixedStretch::hasExit)
                         : !site_.hasExit;
        if (site_.beginning) {
            plan_.continued = end_ = site_.beginning->looseEnds.back();
            // The designer may yet go on from a fork's other branch.
            for (const RoadEnd& other : site_.beginning->looseEnds) {
                if (other.ahead() != end_.ahead()) {
                    site_.taken.insert(other.ahead());
                }
            }
            plan_.spawn = site_.hasSpawn ? std::nullopt : std::optional(site_.beginning->firstSpot);
            return;
        }
        // There must be room to get going.
        const auto isCramped = [&] {
            return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int ahead) {
                return site_.taken.contains(end_.ahead() + Cell{ahead, 0});
            });
        };
        while (isCramped()) {
            ++end_.cell.u;
        }
        site_.taken.insert(end_.cell);
        plan_.spawn = site_.hasSpawn ? std::nullopt : std::optional(RoadEnd{end_.ahead(), 0, end_.heading});
        startsAfresh_ = true;
    }

    /// Requests a run of `length` pieces, with a proportional part of the gaps and portals that are left.
    WanderRequest requestFor(int length) const {
        const auto share = [&](const char* name, Transit transit) {
            return static_cast<int>(std::int64_t{wanted(name) - countOf(transit)} * length /
                                    std::max(piecesLeft(), length));
        };
        return {end_,
                length,
                values_.number("turns"),
                values_.number("climbs"),
                share("gaps", Transit::Gap),
                share("portals", Transit::Portal),
                staysInCorner_};
    }

    void append(const std::vector<PlannedPiece>& pieces) {
        for (const PlannedPiece& piece : pieces) {
            plan_.pieces.push_back(piece);
            end_ = moves_[piece.move].endAfter(piece.from);
            std::ranges::copy(cellsClaimedBy(piece, moves_), std::inserter(site_.taken, site_.taken.end()));
        }
    }

    /// Calls `work` with the cell in front of each loose end of the stretches reserved, so that no piece
    /// blocks it.
    template <class Work>
    void withEndsReserved(const std::vector<FixedStretch>& stretches, const Work& work) {
        Cells reserved;
        for (const FixedStretch& stretch : stretches) {
            for (const RoadEnd& end : stretch.looseEnds) {
                if (end.ahead() != end_.ahead() && site_.taken.insert(end.ahead()).second) {
                    reserved.push_back(end.ahead());
                }
            }
        }
        work();
        for (const Cell cell : reserved) {
            site_.taken.erase(cell);
        }
    }

    /// Leads the track into the stretch, and returns whether it found a way. If there are pieces to spare it
    /// wanders first, and halves that detour each time that it finds no way back.
    bool leadThrough(const FixedStretch& stretch) {
        if (!stretch.hasExit && stretch.looseEnds.size() < 2) {
            return false;
        }
        const int spare = piecesLeft() - distanceTo(stretch, end_);
        const int parts = static_cast<int>(site_.stretches.size()) + (stretch.hasExit ? 1 : 2);
        for (int length = spare / parts / 2;; length /= 2) {
            // The spawn needs a piece to stand on.
            const int least = startsAfresh_ && plan_.pieces.size() == site_.kept.size() ? 1 : 0;
            const bool isLastTry = length < shortestWander;
            if (tryJoin(stretch, isLastTry ? least : length)) {
                return true;
            }
            if (isLastTry) {
                return false;
            }
        }
    }

    bool tryJoin(const FixedStretch& stretch, int wandered) {
        const RoadEnd start = end_;
        const std::size_t before = plan_.pieces.size();
        std::optional<std::vector<PlacedMove>> join;
        // Beyond the exit nothing more is laid, so such a stretch is entered at its start.
        const std::vector<RoadEnd> entries(stretch.looseEnds.begin(), stretch.hasExit
                                                                          ? stretch.looseEnds.begin() + 1
                                                                          : stretch.looseEnds.end());
        withEndsReserved(site_.stretches, [&] {
            withEndsReserved({stretch},
                             [&] { append(wander(moves_, requestFor(wandered), site_.taken, random_)); });
            join = findJoin(moves_, {{end_}, entries, 1, [&](Cell cell, double, double) {
                                         return !site_.taken.contains(cell);
                                     }});
        });
        if (join) {
            for (const PlacedMove& move : *join) {
                append({{move}});
            }
            const auto isWayOn = [&](const RoadEnd& end) {
                return end.cell != end_.ahead() || end.heading != opposite(end_.heading);
            };
            const auto onward = std::find_if(stretch.looseEnds.rbegin(), stretch.looseEnds.rend(), isWayOn);
            if (stretch.hasExit || canGoOnFrom(*onward)) {
                end_ = stretch.hasExit ? end_ : *onward;
                return true;
            }
        }
        for (; plan_.pieces.size() > before; plan_.pieces.pop_back()) {
            for (const Cell cell : cellsClaimedBy(plan_.pieces.back(), moves_)) {
                site_.taken.erase(cell);
            }
        }
        end_ = start;
        return false;
    }

    /// Whether the end is not walled in, judged by the number of free cells that can be reached from it.
    bool canGoOnFrom(const RoadEnd& end) const {
        const std::size_t enough = 200 + plan_.pieces.size();
        std::unordered_set<Cell> reached;
        for (Cells waiting = {end.ahead()}; !waiting.empty() && reached.size() < enough;) {
            const Cell cell = waiting.back();
            waiting.pop_back();
            if (!site_.taken.contains(cell) && reached.insert(cell).second) {
                std::ranges::transform(headings, std::back_inserter(waiting),
                                       [&](Cell step) { return cell + step; });
            }
        }
        return reached.size() >= enough;
    }

    void finish() {
        if (needsExit_ && plan_.pieces.size() > site_.kept.size()) {
            const PlannedPiece& last = plan_.pieces.back();
            const LaidPiece piece{0, moves_[last.move].shape.get(), moves_[last.move].placeAfter(last.from)};
            const RoadEnd end = piece.end(moves_[last.move].leave);
            plan_.exit = {end.cell, piece.heightAt(end.cell), end.heading};
        }
        if (piecesLeft() > 0) {
            plan_.notes +=
                "These pieces found room for only " + counted(std::ssize(plan_.pieces), "piece") + '.';
        } else if (countOf(Transit::Gap) < wanted("gaps") || countOf(Transit::Portal) < wanted("portals")) {
            plan_.notes += "A track of this length has room for only " +
                           counted(countOf(Transit::Gap), "gap") + " and " +
                           counted(countOf(Transit::Portal), "portal pair") + '.';
        }
    }

    const Values& values_;
    TrackSite site_;
    TrackPlan plan_;
    PieceMoves moves_;
    Random random_;
    bool staysInCorner_;
    bool startsAfresh_ = false;
    bool needsExit_ = false;
    /// Where the track has got to. It starts toward the right, so that its first piece is in cell 0,0.
    RoadEnd end_{{-1, 0}, 0, 1};
};

} // namespace

TrackPlan planTrack(const std::vector<Prefab>& kit, const Values& values, TrackSite site) {
    return TrackPlanner(kit, values, std::move(site)).run();
}

} // namespace levelweft
