#include "core/edit/dressing/setup/kit_guesses.h"

#include "core/edit/dressing/setup/neighbor_masks.h"
#include "core/model/meshes/model.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace levelweft {
namespace {

const Model* firstModelOf(const KitSetup::Piece& piece, const Palette& palette) {
    const Prefab* prefab = piece.prefabs.empty() ? nullptr : palette.find(piece.prefabs.front());
    return prefab ? modelOf(*prefab) : nullptr;
}

bool isNamedFor(const QString& path, const char* words) {
    return QFileInfo(path).baseName().contains(
        QRegularExpression(words, QRegularExpression::CaseInsensitiveOption));
}

std::optional<KitSlot> slotForFile(const QString& path, KitSetup::Style style) {
    using enum KitSlot;
    const bool isWalls = style == KitSetup::Walls;
    const std::initializer_list<std::pair<const char*, KitSlot>> words = {
        {"corner|bend|curve", Corner},
        {"split|junction|tee", Junction},
        {"cross|intersection", Crossing},
        {"end(cap)?$|end[-_ ]", End},
        {isWalls ? "door|arch" : "pave|plaza|square", isWalls ? Doorway : Square},
        {isWalls ? "stair" : "building|house", isWalls ? Stairs : Fill},
        {isWalls ? "floor|ground" : "straight", isWalls ? Fill : Straight},
        {isWalls ? "wall" : "road|street", Straight}};
    const auto found =
        std::ranges::find_if(words, [&](const auto& entry) { return isNamedFor(path, entry.first); });
    return found == words.end() ? std::nullopt : std::optional(found->second);
}

/// Scores how likely the model is to join a neighbor on each side, clockwise from +Z. A wall joins where it
/// reaches farthest. A piece that reaches every side is taken for a street, which joins where its edge has
/// vertices between the corners.
std::array<double, 4> joinLikelihoods(const Model& model, double grid) {
    const Eigen::AlignedBox3f& box = model.bounds;
    std::array<double, 4> reach = {box.max().z(), box.max().x(), -box.min().z(), -box.min().x()};
    if (std::ranges::min(reach) < grid * 0.4) {
        return reach;
    }
    std::array<double, 4> dips{};
    for (const Mesh::Vertex& vertex : model.mesh.vertices) {
        for (int side = 0; side < 4; ++side) {
            const Cell out = headings[side];
            const double along = vertex.position.x * static_cast<double>(out.u) +
                                 vertex.position.z * static_cast<double>(out.v);
            const double across = side % 2 == 0 ? vertex.position.x : vertex.position.z;
            // A curb and a lane begin partway along the edge, and a plain edge has only its two ends.
            dips[side] += along > grid * 0.495 && std::abs(across) < grid * 0.45 ? 1 : 0;
        }
    }
    return dips;
}

/// The quarter turns after which the upper half of a model lies toward +Z.
int quartersToRiseAhead(const Model& model) {
    const Eigen::Vector3f middle = model.bounds.center();
    QPointF lean;
    for (const Mesh::Vertex& vertex : model.mesh.vertices) {
        if (vertex.position.y > middle.y()) {
            lean += QPointF(vertex.position.x - middle.x(), vertex.position.z - middle.z());
        }
    }
    return std::ranges::max({0, 1, 2, 3}, {}, [&](int quarters) {
        const Cell side = headings[(4 - quarters) % 4];
        return lean.x() * side.u + lean.y() * side.v;
    });
}

} // namespace

KitSetup kitSetupFor(const Level& level, const Palette& palette) {
    KitSetup setup;
    for (const auto& [name, count] : prefabCounts(level)) {
        const Prefab prefab = palette.describe(name);
        if (prefab.hasPicture() || prefab.art == "none" || !Name::problemWith(name.text()).isEmpty()) {
            continue;
        }
        if (prefab.role == Role::Solid) {
            setup.solids += name.text();
        } else if (prefab.role == Role::Floor) {
            (isNamedFor(name.text(), "stair|step") ? setup.stairs : setup.floors) += name.text();
        }
    }
    // With several kinds of solid, as in a city, a reroll may bring more, so match them by role.
    setup.solids = setup.solids.size() == 1 ? setup.solids : QStringList("role:solid");
    setup.floors = setup.floors.isEmpty() ? QStringList("role:floor") : setup.floors;
    setup.stairs = setup.stairs.isEmpty() ? QStringList("Stair*") : setup.stairs;
    return setup;
}

std::map<KitSlot, QStringList> filesBySlot(QStringList paths, KitSetup::Style style) {
    std::ranges::stable_sort(paths, {}, [](const QString& path) {
        return std::pair(path.count('/'), QFileInfo(path).baseName().size());
    });
    std::map<KitSlot, QStringList> sorted;
    for (const QString& path : std::as_const(paths)) {
        if (const std::optional<KitSlot> slot = slotForFile(path, style);
            slot && (!sorted.contains(*slot) || (style == KitSetup::Streets && slot == KitSlot::Fill))) {
            sorted[*slot] += path;
        }
    }
    return sorted;
}

KitSetup::Style styleForFiles(const QStringList& paths) {
    const auto isStreet = [](const QString& path) { return isNamedFor(path, "road|street"); };
    return std::ranges::any_of(paths, isStreet) ? KitSetup::Streets : KitSetup::Walls;
}

std::optional<double> gridOfKit(const KitSetup& setup, const Palette& palette) {
    for (const KitSlot slot : {KitSlot::Straight, KitSlot::Fill}) {
        if (const Model* model = firstModelOf(setup[slot], palette)) {
            const double longest = std::max(model->bounds.sizes().x(), model->bounds.sizes().z());
            return std::clamp(QString::number(longest, 'g', 2).toDouble(), 0.001, 10'000.0);
        }
    }
    return std::nullopt;
}

int quartersToFit(const KitSetup& setup, KitSlot slot, const Palette& palette) {
    const Model* model = firstModelOf(setup[slot], palette);
    if (model && slot == KitSlot::Stairs) {
        return quartersToRiseAhead(*model);
    }
    if (!model || sidesOfSlot(slot) == 0) {
        return 0;
    }
    const std::array<double, 4> likelihoods = joinLikelihoods(*model, setup.grid);
    const bool isCap = slot == KitSlot::End && likelihoods[0] + likelihoods[2] < setup.grid * 0.45 &&
                       likelihoods[1] + likelihoods[3] < setup.grid * 0.45;
    const auto fitOf = [&](int quarters) {
        double fit = 0;
        for (int side = 0; side < 4; ++side) {
            // A short cap sticks out from its pivot, away from the wall that it ends.
            fit += hasBit(sidesOfSlot(slot), (side + quarters) * 2) != isCap ? likelihoods[side] : 0;
        }
        return fit;
    };
    return std::ranges::max({0, 1, 2, 3}, {}, fitOf);
}

} // namespace levelweft
