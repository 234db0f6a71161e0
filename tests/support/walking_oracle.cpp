#include "tests/support/walking_oracle.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr int oracleStep = 100;
constexpr int oracleHeadroom = 150;

int hundredths(float height) {
    return static_cast<int>(std::lround(height * 100));
}

/// The whole numbers strictly within `reach` of `middle`.
std::pair<int, int> wholeNumbersRound(float middle, float reach) {
    return {static_cast<int>(std::floor(middle - reach)) + 1,
            static_cast<int>(std::ceil(middle + reach)) - 1};
}

} // namespace

WalkingOracle::WalkingOracle(const Level& level) {
    std::multimap<Cell, std::pair<int, int>> blocked;
    level.objects.forEach([&](ObjectId, const Object& object) {
        const QString name = object.prefab.text();
        const Vec3 at = object.position;
        Vec3 scale = object.fields.scale();
        const bool isTurned = std::lround(object.rotation.y) % 180 == 90;
        const std::pair span(hundredths(at.y), hundredths(at.y + scale.y));
        if (name == "WallThin") {
            const auto [first, last] = wholeNumbersRound(isTurned ? at.z : at.x, scale.x / 2);
            const int across = static_cast<int>(std::lround(2 * (isTurned ? at.x : at.z)));
            for (int along = first; along <= last; ++along) {
                thinWalls_.emplace(isTurned ? Cell{across, 2 * along} : Cell{2 * along, across}, span);
            }
            return;
        }
        const auto [left, right] = wholeNumbersRound(at.x, (isTurned ? scale.z : scale.x) / 2);
        const auto [bottom, top] = wholeNumbersRound(at.z, (isTurned ? scale.x : scale.z) / 2);
        for (int v = bottom; v <= top; ++v) {
            for (int u = left; u <= right; ++u) {
                if (name == "Wall" || name.startsWith("Building")) {
                    blocked.emplace(Cell{u, v}, span);
                } else if (name == "Floor") {
                    places_.insert({{u, v}, span.first});
                    blocked.emplace(Cell{u, v}, std::pair(span.first, span.first));
                } else {
                    pieces_.emplace(Place{{u, v}, span.first}, name);
                }
            }
        }
    });
    std::erase_if(places_, [&](const Place& place) {
        const auto [first, end] = blocked.equal_range(place.first);
        return std::any_of(first, end, [&](const auto& entry) {
            return entry.second.second > place.second && entry.second.first < place.second + oracleHeadroom;
        });
    });
}

bool WalkingOracle::isWalledOff(const Place& from, const Place& to) const {
    const int height = std::max(from.second, to.second);
    const auto [first, end] = thinWalls_.equal_range(from.first + to.first);
    return std::any_of(first, end, [&](const auto& entry) {
        return entry.second.second > height && entry.second.first < height + oracleHeadroom;
    });
}

std::vector<WalkingOracle::Place> WalkingOracle::neighbors(const Place& place) const {
    std::vector<Place> found;
    for (const Cell side : headings) {
        std::copy_if(places_.lower_bound({place.first + side, place.second - oracleStep}),
                     places_.upper_bound({place.first + side, place.second + oracleStep}),
                     std::back_inserter(found),
                     [&](const Place& other) { return !isWalledOff(place, other); });
    }
    return found;
}

std::vector<WalkingOracle::Place> WalkingOracle::placesOf(const QString& prefix) const {
    std::vector<Place> found;
    for (const auto& [place, name] : pieces_) {
        if (name.startsWith(prefix)) {
            found.push_back(place);
        }
    }
    return found;
}

std::set<WalkingOracle::Place> WalkingOracle::reach(const QString& without, bool stopsAtExit) const {
    QStringList opened;
    std::set<Place> reached;
    std::vector<Place> waiting;
    for (std::vector<Place> pending = placesOf("Player"); !pending.empty();) {
        const Place place = pending.back();
        pending.pop_back();
        QStringList here;
        for (auto piece = pieces_.lower_bound(place); piece != pieces_.end() && piece->first == place;
             ++piece) {
            here += piece->second;
        }
        if (std::ranges::any_of(here, [&](const QString& name) {
                return (name.startsWith("Door") || name.startsWith("Gate")) && !opened.contains(name);
            })) {
            waiting.push_back(place);
            continue;
        }
        if (!places_.contains(place) || !reached.insert(place).second ||
            (stopsAtExit && here.contains("Exit"))) {
            continue;
        }
        for (QString name : here) {
            if ((name.startsWith("Key") || name.startsWith("Switch")) && name != without) {
                opened += name.replace("Key", "Door").replace("Switch", "Gate");
                std::ranges::copy(std::exchange(waiting, {}), std::back_inserter(pending));
            }
        }
        std::ranges::copy(neighbors(place), std::back_inserter(pending));
    }
    return reached;
}

bool WalkingOracle::isFinishable(const QString& without) const {
    const std::set<Place> reached = reach(without);
    return std::ranges::any_of(placesOf("Exit"), [&](const Place& exit) { return reached.contains(exit); });
}

QString WalkingOracle::faultsOfPuzzle(int locks) const {
    if (placesOf("Player").size() != 1 || placesOf("Exit").size() != 1 || !isFinishable()) {
        return "it has no one way from a spawn to an exit";
    }
    for (const auto& [place, name] : pieces_) {
        if (name.startsWith("Key") || name.startsWith("Switch")) {
            --locks;
            if (isFinishable(name)) {
                return name + " is not needed";
            }
        }
    }
    return locks == 0 ? QString() : "it has the wrong number of keys";
}

} // namespace levelweft
