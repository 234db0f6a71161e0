#pragma once

#include "core/model/dressing/rule_set.h"
#include "core/model/level.h"

#include <array>

namespace levelweft {

/// The pieces of a modular 3D kit. The first five join up into walls, or into streets.
enum class KitSlot { Straight, Corner, Junction, Crossing, End, Fill, Doorway, Stairs, Square };
constexpr int kitSlotCount = 9;

/// How a kit dresses a level.
struct KitSetup {
    enum Style {
        /// The pieces join along the solids, over a floor that fills every cell.
        Walls,
        /// The pieces join along the floors, and houses that face them fill the solids.
        Streets
    };
    struct Piece {
        /// One of these is chosen at random for each cell.
        std::vector<Name> prefabs;
        /// The clockwise quarter turns that align the model with its slot's picture.
        int quarters = 0;

        bool operator==(const Piece&) const = default;
    };

    Style style = Walls;
    /// The plain prefabs, spelled as `RuleTerm::what` is.
    QStringList solids;
    QStringList floors;
    QStringList stairs;
    std::array<Piece, kitSlotCount> pieces{};
    /// How many units of the models make one cell.
    double grid = 1;
    /// Whether walls are built up to the storey above them.
    bool stacksWalls = true;

    Piece& operator[](KitSlot slot) { return pieces[static_cast<int>(slot)]; }
    const Piece& operator[](KitSlot slot) const { return pieces[static_cast<int>(slot)]; }
    bool operator==(const KitSetup&) const = default;
};

/// The slots that a style has, in the order to show them.
std::vector<KitSlot> slotsOf(KitSetup::Style style);
QString slotName(KitSlot slot, KitSetup::Style style);
/// The sides that a slot's piece joins before it is turned, as a mask of neighbors.
int sidesOfSlot(KitSlot slot);

/// The rules that dress a level with the kit. Where a joining slot is empty, the most similar piece is used
/// instead.
RuleSet kitRules(const KitSetup& setup, const Palette& palette, const QString& layer);
/// The setup that a set was made from. Null unless `kitRules` made it.
std::optional<KitSetup> kitSetupOf(const RuleSet& set);

} // namespace levelweft
