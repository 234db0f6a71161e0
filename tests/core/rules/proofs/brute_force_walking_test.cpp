#include "core/base/random.h"
#include "core/model/track/gaps.h"
#include "tests/support/rules_fixtures.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <map>
#include <set>

namespace levelweft {
namespace {

/// A cell and a height.
using Spot = std::array<int, 3>;

Spot moved(Spot spot, int heading, int rise = 0) {
    return {spot[0] + headings[heading].u, spot[1] + headings[heading].v, spot[2] + rise};
}

Spot raised(Spot spot, int rise) {
    return {spot[0], spot[1], spot[2] + rise};
}

/// A level in whole cells, with the rules of the manual written out again. It shares no code with the
/// checker.
struct Blueprint {
    enum Kind { Floored, GroundEverywhere, Track };

    Kind kind = Floored;
    Cell size;
    std::set<Spot> floors;
    std::set<Spot> walls;
    /// By a spot and the heading, 0 or 1, of the edge that they are on.
    std::set<std::pair<Spot, int>> thinWalls;
    std::set<std::pair<Spot, int>> gaps;
    Spot spawn{};
    /// As in `levelFromRows`, at most one to a spot.
    std::map<Spot, char> pieces;

    bool hasFloor(Spot spot) const {
        const bool isInside = spot[0] >= 0 && spot[1] >= 0 && spot[0] < size.u && spot[1] < size.v;
        return floors.contains(spot) || (kind == GroundEverywhere && spot[2] == 0 && isInside);
    }
    bool isWalled(Spot spot) const { return walls.contains(spot) || walls.contains(raised(spot, 1)); }
    bool canStand(Spot spot) const {
        return (hasFloor(spot) || pieces.contains(spot)) && !hasFloor(raised(spot, 1)) && !isWalled(spot);
    }
    bool isFenced(Spot spot, int heading) const {
        const Spot near = heading < 2 ? spot : moved(spot, heading);
        return thinWalls.contains({near, heading % 2}) || thinWalls.contains({raised(near, 1), heading % 2});
    }

    std::vector<Spot> stepsFrom(Spot from) const {
        std::vector<Spot> steps;
        for (int heading = 0; heading < 4; ++heading) {
            for (const int rise : {-1, 0, 1}) {
                if (const Spot to = moved(from, heading, rise);
                    canStand(to) && !isFenced(raised(from, std::max(rise, 0)), heading)) {
                    steps.push_back(to);
                }
            }
            const Spot beyond = moved(moved(from, heading), heading);
            if (gaps.contains({heading < 2 ? from : beyond, heading % 2}) && canStand(beyond)) {
                steps.push_back(beyond);
            }
        }
        return steps;
    }
};

/// Tries every step with every set of pieces used.
class BruteForce {
public:
    explicit BruteForce(const Blueprint& plan) : plan_(plan) {}

    Verdict verdict() {
        const State start{plan_.spawn, 0};
        if (!wins(start, Keys::AsFound)) {
            return Verdict::Unfinishable;
        }
        std::set<State> seen = {start};
        for (std::vector<State> pending = {start}; !pending.empty();) {
            const State state = pending.back();
            pending.pop_back();
            for (const State& next : nextOf(state, Keys::AsFound)) {
                const bool spends = plan_.pieces.contains(next.first) && plan_.pieces.at(next.first) == 'S' &&
                                    next.second != state.second;
                if (spends && !wins(state, Keys::None) && wins(state, Keys::AsFound) &&
                    !wins(next, Keys::AsFound) && wins(next, Keys::Endless)) {
                    return Verdict::Unfinishable;
                }
                if (!isExit(next) && (!spends || !wins(state, Keys::None)) && seen.insert(next).second) {
                    pending.push_back(next);
                }
            }
        }
        return Verdict::Finishable;
    }

    bool hasRoute() { return wins({plan_.spawn, 0}, Keys::AsFound); }

private:
    /// A spot, and a bit for each piece that has been taken or opened.
    using State = std::pair<Spot, unsigned>;
    enum class Keys { AsFound, None, Endless };

    bool isExit(const State& state) const {
        return plan_.pieces.contains(state.first) && plan_.pieces.at(state.first) == 'E';
    }

    int countUsed(unsigned used, char kind) const {
        int count = 0;
        for (const auto& [spot, piece] : plan_.pieces) {
            count += piece == kind && (used & 1U) != 0 ? 1 : 0;
            used >>= 1;
        }
        return count;
    }

    std::vector<State> nextOf(const State& state, Keys keys) const {
        std::vector<State> states;
        const unsigned used = state.second;
        for (Spot to : plan_.stepsFrom(state.first)) {
            const auto found = plan_.pieces.find(to);
            const char piece = found == plan_.pieces.end() ? ' ' : found->second;
            const unsigned bit = 1U << std::distance(plan_.pieces.begin(), found);
            const bool hasSmallKey = keys == Keys::Endless ||
                                     (keys == Keys::AsFound && countUsed(used, 's') > countUsed(used, 'S'));
            if (piece == '^' || (piece == 'D' && countUsed(used, 'k') == 0) ||
                (piece == 'G' && countUsed(used, 'w') == 0) ||
                (piece == 'S' && !(used & bit) && !hasSmallKey)) {
                continue;
            }
            for (const auto& [spot, other] : plan_.pieces) {
                to = (piece == '1' && other == '2') || (piece == '2' && other == '1') ? spot : to;
            }
            states.emplace_back(
                to, std::string_view("kwsS").find(piece) != std::string_view::npos ? used | bit : used);
        }
        return states;
    }

    bool wins(const State& start, Keys keys) {
        const auto [known, isNew] = wins_.try_emplace({start, keys}, false);
        std::set<State> seen = {start};
        for (std::vector<State> pending = {start}; isNew && !pending.empty() && !known->second;) {
            const State state = pending.back();
            pending.pop_back();
            for (const State& next : nextOf(state, keys)) {
                known->second = known->second || isExit(next);
                if (seen.insert(next).second) {
                    pending.push_back(next);
                }
            }
        }
        return known->second;
    }

    const Blueprint& plan_;
    std::map<std::pair<State, Keys>, bool> wins_;
};

void addStructure(Blueprint& plan, Random& random) {
    const double steps = random.unit() * 0.3;
    const double deck = random.chance(0.5) ? 0.5 : 0;
    const double walls = random.unit() * 0.3;
    for (int u = 0; u < plan.size.u; ++u) {
        for (int v = 0; v < plan.size.v; ++v) {
            for (int height = 0; height <= 3; ++height) {
                const double floored = plan.kind == Blueprint::GroundEverywhere ? 0.1 : 0.85;
                if (random.chance(height == 0 ? floored : (height == 3 ? deck : steps))) {
                    plan.floors.insert({u, v, height});
                }
                if (random.chance(height == 0 ? walls : 0.03)) {
                    plan.walls.insert({u, v, height});
                }
                if (random.chance(0.04)) {
                    plan.thinWalls.insert({{u, v, height}, random.between(0, 1)});
                }
            }
        }
    }
}

/// Removes the floors and walls of a cell at every height. The spawn's cell and the cells of a gap need this.
void clearCell(Blueprint& plan, Spot cell) {
    const auto isThere = [&](Spot spot) { return spot[0] == cell[0] && spot[1] == cell[1]; };
    std::erase_if(plan.floors, isThere);
    std::erase_if(plan.walls, isThere);
}

Blueprint randomBlueprint(Blueprint::Kind kind, Random& random) {
    Blueprint plan{kind, {random.between(4, 8), random.between(1, 4)}};
    addStructure(plan, random);
    const auto anySpot = [&](int height) {
        return Spot{random.between(0, plan.size.u - 1), random.between(0, plan.size.v - 1), height};
    };
    if (const Spot from = anySpot(0); kind == Blueprint::Track && from[0] + 2 < plan.size.u) {
        for (int along = 0; along < 3; ++along) {
            clearCell(plan, {from[0] + along, from[1], 0});
        }
        plan.floors.insert({from, moved(moved(from, 1), 1)});
        plan.gaps.insert({from, 1});
        std::erase_if(plan.thinWalls,
                      [&](const auto& wall) { return wall.first[1] == from[1] && wall.second == 1; });
    }
    clearCell(plan, plan.spawn);
    if (kind != Blueprint::GroundEverywhere) {
        plan.floors.insert(plan.spawn);
    } else {
        // The walls and floors that are level with the spawn show where the ground is.
        plan.thinWalls.insert({{plan.size.u - 1, 0, 0}, 1});
    }
    for (const char piece : std::string_view("E12ssSSSSskDDwG^")) {
        for (int tries = piece == 'E' ? 1000 : (random.chance(0.6) ? 6 : 0); tries > 0; --tries) {
            const Spot spot = anySpot(random.chance(0.6) ? 0 : random.between(0, 3));
            const auto isNear = [&](int rise) {
                return plan.hasFloor(raised(spot, rise)) || plan.pieces.contains(raised(spot, rise));
            };
            const bool standsAlone =
                kind != Blueprint::Track && !isNear(-1) && !isNear(0) && !isNear(1) && !plan.isWalled(spot);
            if ((spot[0] != 0 || spot[1] != 0) && !plan.pieces.contains(spot) &&
                (plan.canStand(spot) || standsAlone)) {
                plan.pieces[spot] = piece;
                break;
            }
        }
    }
    return plan;
}

Level levelOf(const Blueprint& plan) {
    const bool isTrack = plan.kind == Blueprint::Track;
    Level level{.rules = {isTrack ? Movement::Track : Movement::TopDown}};
    const auto put = [&](Name name, Spot spot, int lift = 0) {
        level.objects.append({name, level.grid.positionOf({spot[0], spot[1]}, spot[2] + lift)});
    };
    put(Name("Player"), plan.spawn, isTrack ? 1 : 0);
    put(Name("TreeOak"), {plan.size.u - 1, plan.size.v - 1, 0});
    for (const auto& [spot, piece] : plan.pieces) {
        put(levelFromRows({QString(piece)}).objects[0].prefab, spot, isTrack ? 1 : 0);
    }
    std::ranges::for_each(plan.floors, [&](Spot spot) { put(Name("Floor"), spot); });
    std::ranges::for_each(plan.walls, [&](Spot spot) { put(Name("Wall"), spot); });
    for (const auto& [spot, heading] : plan.thinWalls) {
        const QPointF edge =
            QPointF(spot[0], spot[1]) + QPointF(headings[heading].u, headings[heading].v) / 2;
        level.objects.append({Name("WallThin"),
                              level.grid.positionAt(edge, spot[2]),
                              {0, static_cast<float>(heading * 90), 0}});
    }
    for (const auto& [spot, heading] : plan.gaps) {
        setTileGaps(level, {{{spot[0], spot[1]}, 0, heading}});
    }
    return level;
}

} // namespace

class BruteForceWalkingTest : public QObject {
    Q_OBJECT

private slots:
    void everyVerdictAgreesAndEveryRouteReplays_data() {
        QTest::addColumn<int>("kind");
        QTest::newRow("top-down on floors") << int{Blueprint::Floored};
        QTest::newRow("top-down on open ground") << int{Blueprint::GroundEverywhere};
        QTest::newRow("track") << int{Blueprint::Track};
    }

    void everyVerdictAgreesAndEveryRouteReplays() {
        QFETCH(int, kind);
        const int levels = seedCount(4000);
        std::map<QString, int> fates;
        for (int seed = 0; seed < levels; ++seed) {
            Random random(seed);
            const Blueprint plan = randomBlueprint(static_cast<Blueprint::Kind>(kind), random);
            const Level level = levelOf(plan);
            const Report report = checked(level);
            if (report.verdict == Verdict::NothingToProve) {
                continue;
            }
            BruteForce oracle(plan);
            const QByteArray which =
                "seed " + QByteArray::number(seed) + ": " + codesOf(report).join(' ').toUtf8();
            QVERIFY2(report.route.has_value() == oracle.hasRoute(), which);
            QVERIFY2(report.verdict == oracle.verdict(), which);
            QVERIFY2(report.verdict == Verdict::Finishable || report.hasErrors(), which);
            QVERIFY2(!report.route || replays(level, *report.route), which);
            ++fates[report.verdict == Verdict::Finishable ? "finishable"
                                                          : (report.route ? "strands" : "no route")];
        }
        QVERIFY(fates["finishable"] > levels / 6 && fates["no route"] > levels / 6 && fates["strands"] > 0);
    }
};

const Suite<BruteForceWalkingTest> bruteForceWalkingSuite(__FILE__);

} // namespace levelweft

#include "brute_force_walking_test.moc"
