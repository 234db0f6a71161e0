#include "tests/support/track_oracle.h"

#include "core/model/objects/identity.h"
#include "core/model/palette/palette_json.h"
#include "core/model/space/rotation.h"

#include <map>
#include <numeric>
#include <set>

namespace levelweft {
namespace {

struct WorldEnd {
    Eigen::Vector3d at;
    Eigen::Vector3d out;
    bool hasGap;
    std::size_t piece;
};

struct WorldTrack {
    WorldTrack(const Level& level, PrefabTable& prefabs) : cell(level.grid.cellSize) {
        level.objects.forEach([&](ObjectId, const Object& object) {
            const Prefab& prefab = prefabs[object.prefab];
            prefab.track.exists() ? addPiece(object, prefab) : others.push_back(object);
        });
    }

    void addPiece(const Object& object, const Prefab& prefab) {
        const QStringList sides = {"front", "right", "back", "left"};
        const Eigen::Matrix3d turn =
            rotationMatrix(object.rotation) * rotationMatrix(prefab.rotation).transpose();
        Eigen::AlignedBox3d& box = boxes.emplace_back();
        for (const TrackEnd& end : prefab.track.ends) {
            const Eigen::Vector3d at =
                toEigen(object.position) + turn * Eigen::Vector3d(end.at.x(), end.height, end.at.y()) * cell;
            const Eigen::Vector3d out =
                turn * rotationMatrix({0, 90.0F * static_cast<float>(end.heading), 0}).col(2);
            ends.push_back({at, out, object.fields.value("gap").value_or("").contains(sides[end.heading]),
                            boxes.size() - 1});
            const Eigen::Vector3d almostHalf(cell * 0.45, 0, cell * 0.45);
            box.extend(at - out * cell / 2 - almostHalf).extend(at - out * cell / 2 + almostHalf);
        }
    }

    std::optional<std::size_t> pieceUnder(const Object& object) const {
        const Eigen::Vector3d foot = toEigen(object.position) - Eigen::Vector3d::UnitY();
        const auto under =
            std::ranges::find_if(boxes, [&](const auto& box) { return box.exteriorDistance(foot) < 0.01; });
        return under == boxes.end() ? std::nullopt : std::optional<std::size_t>(under - boxes.begin());
    }

    double cell;
    std::vector<WorldEnd> ends;
    std::vector<Eigen::AlignedBox3d> boxes;
    Objects others;
};

std::array<long, 5> keyOfEnd(const Eigen::Vector3d& at, const Eigen::Vector3d& out) {
    return {std::lround(at.x() * 200), std::lround(at.y() * 200), std::lround(at.z() * 200),
            std::lround(out.x()), std::lround(out.z())};
}

int overlapsAmong(const WorldTrack& track) {
    std::vector<std::array<double, 6>> boxes;
    boxes.reserve(track.boxes.size());
    for (const Eigen::AlignedBox3d& box : track.boxes) {
        boxes.push_back({box.min().x(), box.max().x(), box.min().z(), box.max().z(), box.min().y(),
                         box.max().y() + track.cell * 0.9});
    }
    std::ranges::sort(boxes);
    int overlaps = 0;
    for (auto one = boxes.begin(); one != boxes.end(); ++one) {
        for (auto other = one + 1; other != boxes.end() && (*other)[0] < (*one)[1]; ++other) {
            const auto meetAlong = [&](int low) {
                return (*one)[low] < (*other)[low + 1] && (*other)[low] < (*one)[low + 1];
            };
            overlaps += meetAlong(2) && meetAlong(4) ? 1 : 0;
        }
    }
    return overlaps;
}

} // namespace

TrackFindings examineTrack(const Level& level, const Palette& palette) {
    PrefabTable prefabs(palette);
    const WorldTrack track(level, prefabs);
    TrackFindings found{.pieces = static_cast<int>(track.boxes.size()), .overlaps = overlapsAmong(track)};
    std::vector<std::size_t> partOf(track.boxes.size());
    std::iota(partOf.begin(), partOf.end(), 0);
    const auto join = [&](std::size_t one, std::size_t other) {
        std::ranges::replace(partOf, std::size_t{partOf[other]}, std::size_t{partOf[one]});
    };
    std::map<std::array<long, 5>, const WorldEnd*> endsByPlace;
    for (const WorldEnd& end : track.ends) {
        endsByPlace[keyOfEnd(end.at, end.out)] = &end;
    }
    for (const WorldEnd& end : track.ends) {
        const auto touching = endsByPlace.find(keyOfEnd(end.at, -end.out));
        const auto beyond = endsByPlace.find(keyOfEnd(end.at + end.out * track.cell, -end.out));
        if (touching != endsByPlace.end()) {
            join(end.piece, touching->second->piece);
        } else if (beyond != endsByPlace.end() && (end.hasGap || beyond->second->hasGap)) {
            join(end.piece, beyond->second->piece);
            found.gaps += end.hasGap ? 1 : 0;
        } else {
            ++found.looseEnds;
        }
    }
    std::map<QString, std::size_t> portals;
    std::multimap<Role, std::size_t> standing;
    for (const Object& object : track.others) {
        const Prefab& prefab = prefabs[object.prefab];
        if (const std::optional<std::size_t> piece = track.pieceUnder(object); !piece) {
            ++found.floating;
        } else if (prefab.role == Role::Portal) {
            join(*piece, portals.emplace(channelOf(object, prefab), *piece).first->second);
        } else {
            standing.emplace(prefab.role, *piece);
        }
    }
    const auto spawn = standing.find(Role::Spawn);
    found.leadsToExit = spawn != standing.end() && std::ranges::any_of(standing, [&](const auto& entry) {
                            return entry.first == Role::Exit && partOf[entry.second] == partOf[spawn->second];
                        });
    found.parts = static_cast<int>(std::set(partOf.begin(), partOf.end()).size());
    return found;
}

Palette paletteWithLargePieces() {
    return parsePalette(R"({"prefabs": [
        {"name": "Long", "role": "floor", "track": {"cellSize": 4,
         "ends": [{"at": [0.5, 0, 0], "side": "back"}, {"at": [0.5, 0, 3], "side": "front"}],
         "buttons": [{"name": "Long", "key": "1"}]}},
        {"name": "Sweep", "role": "floor", "rotation": [270, 0, 0], "track": {"cellSize": 4,
         "ends": [{"at": [-0.5, 0, -1], "side": "back"}, {"at": [1, 0, 0.5], "side": "right"}],
         "buttons": [{"name": "Sweep Right"}, {"name": "Sweep Left", "enter": 2, "leave": 1}]}},
        {"name": "Slope", "role": "floor", "track": {"cellSize": 4,
         "ends": [{"at": [1, 0.25, 0], "side": "right"}, {"at": [-1, 1, 0], "side": "left"}],
         "buttons": [{"name": "Slope Up"}, {"name": "Slope Down", "enter": 2, "leave": 1}]}},
        {"name": "Bend", "role": "floor", "track": {"cellSize": 4,
         "ends": [{"at": [0, 0, -0.5], "side": "back"}, {"at": [-1, 0, 1.5], "side": "front"}],
         "buttons": [{"name": "Bend"}]}}]})",
                        {})
        .value();
}

} // namespace levelweft
