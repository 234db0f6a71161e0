#include "core/base/random.h"
#include "tests/core/world/world_fixtures.h"
#include "tests/support/suite.h"

#include <map>
#include <set>

namespace levelweft {
namespace {

constexpr int roomWidth = 6;
constexpr int roomDepth = 2;

/// One cell of a small room, as the brute-force solver sees it.
struct Square {
    enum Kind { Empty, Wall, Spawn, Exit, Key, Door } kind = Empty;
    /// 0 is small, 1 red and 2 blue.
    int color = 0;
    bool isCarried = false;
    /// For an exit: the room that follows, or -1, and the square to arrive on, or -1 for the spawn.
    int next = -1;
    int entry = -1;
};

using Rooms = std::vector<std::vector<Square>>;

Rooms randomRooms(Random& random) {
    Rooms rooms(random.between(2, 4), std::vector<Square>(std::size_t{roomWidth} * roomDepth));
    const int last = static_cast<int>(rooms.size()) - 1;
    const auto freeSquare = [&](int number) -> Square& {
        for (;;) {
            if (Square& square = rooms[number][random.below(roomWidth * roomDepth)];
                square.kind == Square::Empty) {
                return square;
            }
        }
    };
    for (int number = 0; number <= last; ++number) {
        freeSquare(number).kind = Square::Spawn;
        freeSquare(number) = {.kind = Square::Exit, .next = number == last ? -1 : number + 1};
        for (int more = random.between(0, 2); more > 0; --more) {
            freeSquare(number) = {.kind = Square::Exit, .next = random.between(0, last)};
        }
        for (const Square::Kind kind :
             {Square::Wall, Square::Wall, Square::Key, Square::Key, Square::Door, Square::Door}) {
            if (random.chance(0.75)) {
                freeSquare(number) = {kind, random.chance(0.5) ? 0 : random.between(1, 2),
                                      random.chance(0.6)};
            }
        }
    }
    for (std::vector<Square>& squares : rooms) {
        for (Square& exit : squares) {
            const int entry = random.between(0, roomWidth * roomDepth - 1);
            for (int tried = 0; exit.next >= 0 && entry % 2 == 0 && tried < roomWidth * roomDepth; ++tried) {
                const int square = (entry + tried) % (roomWidth * roomDepth);
                exit.entry =
                    exit.entry < 0 && rooms[exit.next][square].kind == Square::Exit ? square : exit.entry;
            }
        }
    }
    return rooms;
}

World worldOfRooms(const Rooms& rooms) {
    const QString wall(roomWidth + 2, '#');
    const QString inside = '#' + QString(roomWidth, ' ') + '#';
    WorldLevels levels;
    for (int number = 0; number < std::ssize(rooms); ++number) {
        QStringList records;
        for (int at = 0; at < roomWidth * roomDepth; ++at) {
            const Square& square = rooms[number][at];
            const QString color = QStringList{"Small", "Red", "Blue"}[square.color];
            const QString prefab =
                QStringList{"", "Wall", "Player", "Exit", "Key" + color, "Door" + color}[square.kind];
            QString record = QString("%1:%2,0,%3,0,0,0,id=s%4")
                                 .arg(prefab)
                                 .arg(at % roomWidth + 1)
                                 .arg(at / roomWidth + 1)
                                 .arg(at);
            record += square.kind == Square::Key && square.isCarried ? ",carry=true" : "";
            record += square.next >= 0 ? ",next=R" + QString::number(square.next) : "";
            record += square.entry >= 0 ? ",entry=s" + QString::number(square.entry) : "";
            if (square.kind != Square::Empty) {
                records += record;
            }
        }
        levels.push_back(room('R' + QString::number(number), {wall, inside, inside, wall}, records));
    }
    return {levels, 0};
}

/// Tries every step from every state, and shares no code with the checker.
class BruteForce {
public:
    explicit BruteForce(const Rooms& rooms) : rooms_(rooms) {
        std::vector<State> met = {{0, spawnOf(0), 0}};
        std::map<State, std::vector<State>> cameFrom = {{met.front(), {}}};
        std::vector<State> winners;
        for (std::size_t next = 0; next < met.size(); ++next) {
            const State from = met[next];
            reachedRooms.insert(std::get<0>(from));
            for (const Cell way : headings) {
                const std::optional<State> to = stepped(from, way);
                if (to && std::get<0>(*to) < 0) {
                    winners.push_back(from);
                } else if (to) {
                    if (!cameFrom.contains(*to)) {
                        met.push_back(*to);
                    }
                    cameFrom[*to].push_back(from);
                }
            }
        }
        canFinish = !winners.empty();
        std::set<State> winnable(winners.begin(), winners.end());
        for (std::size_t next = 0; next < winners.size(); ++next) {
            for (const State& earlier : cameFrom[winners[next]]) {
                if (winnable.insert(earlier).second) {
                    winners.push_back(earlier);
                }
            }
        }
        canGetStuck = winnable.size() < met.size();
    }

    bool canFinish = false;
    bool canGetStuck = false;
    std::set<int> reachedRooms;

private:
    /// The room, the square, and a bit for each square of the world whose key was taken or whose door was
    /// opened.
    using State = std::tuple<int, int, std::uint64_t>;

    static std::uint64_t bitOf(int number, int at) {
        return std::uint64_t{1} << (number * roomWidth * roomDepth + at);
    }
    int spawnOf(int number) const {
        return static_cast<int>(std::ranges::find(rooms_[number], Square::Spawn, &Square::kind) -
                                rooms_[number].begin());
    }

    int keysInHand(int here, std::uint64_t used, int color) const {
        int inHand = 0;
        for (int number = 0; number < std::ssize(rooms_); ++number) {
            int own = 0;
            for (int at = 0; at < roomWidth * roomDepth; ++at) {
                if (const Square& square = rooms_[number][at];
                    (used & bitOf(number, at)) && square.color == color) {
                    (square.kind == Square::Key && square.isCarried ? inHand : own) +=
                        square.kind == Square::Key ? 1 : -1;
                }
            }
            inHand += number == here ? own : std::min(own, 0);
        }
        return inHand;
    }

    std::optional<State> stepped(const State& from, Cell way) const {
        auto [number, at, used] = from;
        const Cell cell = Cell{at % roomWidth, at / roomWidth} + way;
        if (cell.u < 0 || cell.v < 0 || cell.u >= roomWidth || cell.v >= roomDepth) {
            return std::nullopt;
        }
        at = cell.v * roomWidth + cell.u;
        const Square& square = rooms_[number][at];
        if (square.kind == Square::Exit) {
            return State(square.next,
                         square.entry >= 0 || square.next < 0 ? square.entry : spawnOf(square.next), used);
        }
        const bool isShut = square.kind == Square::Door && !(used & bitOf(number, at));
        if (square.kind == Square::Wall || (isShut && keysInHand(number, used, square.color) <= 0)) {
            return std::nullopt;
        }
        return State(number, at,
                     square.kind == Square::Key || (isShut && square.color == 0) ? used | bitOf(number, at)
                                                                                 : used);
    }

    const Rooms& rooms_;
};

} // namespace

class RandomWorldsTest : public QObject {
    Q_OBJECT

private slots:
    void theProofAgreesWithBruteForceAndItsRouteIsPlayed() {
        constexpr int worlds = 400;
        int finished = 0;
        int neededCarrying = 0;
        for (int seed = 1; seed <= worlds; ++seed) {
            Random random(seed);
            Rooms rooms = randomRooms(random);
            const World world = worldOfRooms(rooms);
            const WorldReport report = proveWorld(world);
            const BruteForce truth(rooms);
            const QByteArray context =
                QString("seed %1: %2").arg(seed).arg(summaryOf(world, report)).toUtf8();
            QVERIFY2(report.verdict == Verdict::Finishable || report.verdict == Verdict::Unfinishable,
                     context);
            QVERIFY2(report.route.empty() != truth.canFinish, context);
            QVERIFY2(report.failingLevel(world).has_value() == (report.verdict == Verdict::Unfinishable),
                     context);
            if (!truth.canFinish) {
                continue;
            }
            QVERIFY2(routeFinishes(world, report), context);
            for (int level = 0; level < world.size(); ++level) {
                const Problems& problems = report.worldContexts[level].problems;
                const auto unreached = std::ranges::count(problems, "level-unreached", &Problem::code);
                QVERIFY2((unreached == 0) == truth.reachedRooms.contains(level), context);
                // Every other problem claims a trap.
                const auto needlessKeys = std::ranges::count(problems, "key-not-needed", &Problem::code);
                QVERIFY2(std::ssize(problems) == unreached + needlessKeys || truth.canGetStuck, context);
            }
            ++finished;
            for (std::vector<Square>& squares : rooms) {
                std::ranges::for_each(squares, [](Square& square) { square.isCarried = false; });
            }
            neededCarrying += BruteForce(rooms).canFinish ? 0 : 1;
        }
        QVERIFY2(finished > worlds / 10 && finished < worlds * 9 / 10 && neededCarrying > worlds / 100,
                 qPrintable(QString("%1 were finished, %2 by carrying").arg(finished).arg(neededCarrying)));
    }
};

const Suite<RandomWorldsTest> randomWorldsSuite(__FILE__);

} // namespace levelweft

#include "random_worlds_test.moc"
