#include "core/generate/puzzle/climbing.h"

#include "core/base/limits.h"

#include <set>

namespace levelweft {
namespace {

constexpr const char* jumpKey = "jump";
constexpr int mostPlatformsInAColumn = 3;

} // namespace

void Jump::note(RecipeState& state, const MovementRules& rules) {
    state.data.remove(jumpKey);
    if (state.grid.plane == Plane::XY) {
        state.data[jumpKey] =
            QJsonObject{{"height", rules.jumpHeight},
                        {"distance", rules.jumpDistance},
                        {"player", std::ceil(std::max(rules.playerWidth, rules.playerHeight))}};
    }
}

bool Jump::isOutOfDate(RecipeState state, const MovementRules& rules) {
    const QJsonValue noted = state.data.value(jumpKey);
    note(state, rules);
    return noted.isObject() && noted != state.data.value(jumpKey);
}

Result<Jump> Jump::of(const RecipeState& state) {
    const QJsonValue noted = state.data[jumpKey];
    const int tileSize = state.place.tileSize;
    if (const int player = noted["player"].toInt(); player > tileSize) {
        return fail(
            QString("the level's player is too large for passages of one tile; a tile size of %1 fits")
                .arg(player));
    }
    const auto inTiles = [&](const char* key) {
        return std::clamp(noted[key].toInt(), 0, limits::mazeCells) / tileSize;
    };
    return Jump{inTiles("height"), inTiles("distance")};
}

Climbing::Climbing(const Tiles& tiles, Jump jump)
    : tiles_(tiles), jump_(jump), floorOf_(tiles.size(), -1), groups_(tiles.size()) {
    Tiles::Indexes floors;
    tiles.forEach([&](Tiles::Index index, Cell) {
        if (tiles.isOpen(index) && tiles.isOverGround(index)) {
            floorOf_[index] = floors.emplace_back(index);
        } else if (tiles.isOpen(index)) {
            floorOf_[index] = floorOf_[tiles.beside(index)[2]];
        }
    });
    for (const Tiles::Index floor : floors) {
        leaveLedge(floor, 1);
        leaveLedge(floor, 3);
    }
}

void Climbing::leaveLedge(Tiles::Index ledge, int heading) {
    const Tiles::Index air = tiles_.around(ledge)[heading];
    const Tiles::Index foot = floorOf_[air];
    if (foot < 0) {
        jumpPit(ledge, heading);
        return;
    }
    Cliff cliff{false, rowOf(air) - rowOf(foot), foot, ledge};
    if (cliff.height <= jump_.height) {
        groups_.join(ledge, foot);
        return;
    }
    for (int row = 0; row < cliff.height; ++row) {
        cliff.crossesPin = cliff.crossesPin || tiles_.has(above(foot, row), Tiles::Pinned);
    }
    cliffs_.push_back(cliff);
}

void Climbing::jumpPit(Tiles::Index ledge, int heading) {
    const auto hasHeadroom = [&](Tiles::Index index) {
        const int rows = std::min(jump_.height + 2, tiles_.rows() - rowOf(index));
        for (int row = 0; row < rows; ++row) {
            if (!tiles_.isOpen(above(index, row))) {
                return false;
            }
        }
        return true;
    };
    Tiles::Index index = ledge;
    for (int width = 0; width < jump_.distance && hasHeadroom(index) && (width == 0 || floorOf_[index] < 0);
         ++width) {
        index = tiles_.around(index)[heading];
        if (floorOf_[index] == index && hasHeadroom(index)) {
            groups_.join(ledge, index);
        }
    }
}

/// Finds the floor that the player reaches by stepping off the side of the platforms over `foot`, since one
/// cannot drop through them. Returns nothing unless that floor is below the lowest platform and within a jump
/// of `foot`.
std::optional<Tiles::Index> Climbing::wayDownBeside(Tiles::Index foot, int lowest, int highest) const {
    for (const int heading : {1, 3}) {
        const Tiles::Index floor = floorOf_[tiles_.around(above(foot, highest))[heading]];
        if (floor >= 0 && rowOf(floor) < rowOf(foot) + lowest &&
            std::abs(rowOf(floor) - rowOf(foot)) <= jump_.height) {
            return floor;
        }
    }
    return std::nullopt;
}

std::vector<Piece> Climbing::addLaddersAndPlatforms() {
    std::ranges::sort(cliffs_);
    std::map<Tiles::Index, int> heights;
    for (const Cliff& cliff : cliffs_) {
        if (groups_.join(cliff.ledge, cliff.foot)) {
            heights[cliff.foot] = std::max(heights[cliff.foot], cliff.height);
        }
    }
    const Name ladder("Ladder");
    const Name platform("OneWay");
    std::vector<Piece> aids;
    // The floors that have platforms over them, and those that must not.
    std::set<Tiles::Index> spokenFor;
    for (const auto& [foot, height] : heights) {
        const int jumps = jump_.height < 2 ? height : (height + jump_.height - 1) / jump_.height;
        const bool takesPlatforms =
            jump_.height >= 2 && jumps - 1 <= mostPlatformsInAColumn && !spokenFor.contains(foot);
        const auto wayDown =
            takesPlatforms ? wayDownBeside(foot, height / jumps, height * (jumps - 1) / jumps) : std::nullopt;
        if (wayDown && !spokenFor.contains(*wayDown)) {
            spokenFor.insert({foot, *wayDown});
            for (int jump = 1; jump < jumps; ++jump) {
                aids.push_back({platform, above(foot, height * jump / jumps - 1), Piece::Platform});
            }
        } else {
            for (int row = 0; row < height; ++row) {
                aids.push_back({ladder, above(foot, row), Piece::Ladder});
            }
        }
    }
    return aids;
}

} // namespace levelweft
