#include "core/edit/dressing/setup/kit_rules.h"

#include "core/base/words.h"
#include "core/edit/dressing/set_plan.h"
#include "core/edit/dressing/setup/neighbor_masks.h"
#include "core/model/meshes/model.h"

#include <QJsonArray>

#include <bit>

namespace levelweft {
namespace {

constexpr int northSide = 1;
constexpr int eastSide = 4;
constexpr int southSide = 16;
constexpr int westSide = 64;

const QStringList& slotKeys() {
    static const QStringList keys = {"straight", "corner",  "junction", "crossing", "end",
                                     "fill",     "doorway", "stairs",   "square"};
    return keys;
}

/// The sides toward which a wall with this blob mask runs. Within a thick mass, only its outline is built.
int outlineSides(int mask) {
    int sides = 0;
    for (int bit = 0; bit < 8; bit += 2) {
        sides |= hasBit(mask, bit) && !(hasBit(mask, bit + 7) && hasBit(mask, bit + 1)) ? 1 << bit : 0;
    }
    return sides;
}

class KitRuleMaker {
public:
    KitRuleMaker(const KitSetup& setup, const Palette& palette, const QString& layer)
        : setup_(setup), palette_(palette),
          set_{.layer = layer, .modelGrid = setup.grid, .ordersByDepth = false} {}

    RuleSet rules() {
        if (setup_.style == KitSetup::Walls) {
            addWalls();
        } else {
            addStreets();
        }
        set_.hides.removeDuplicates();
        return set_;
    }

private:
    bool has(KitSlot slot) const { return !setup_[slot].prefabs.empty(); }

    /// The offset that moves a piece into its cell, for kits that put the pivot on an edge of the piece.
    QPointF seatOf(KitSlot slot, const Object& turned) const {
        const Prefab prefab = palette_.describe(turned.prefab);
        const Model* model = modelOf(prefab);
        if (!model || slot == KitSlot::End) {
            return {};
        }
        const Eigen::AlignedBox3f box = boundsOf(*model, turned);
        const auto inCells = [&](double units) { return std::round(units / setup_.grid * 1000) / 1000; };
        const auto along = [&](int axis) {
            const double length = inCells(box.sizes()[axis]);
            const double middle = inCells(box.center()[axis]);
            return length > 0.9 && std::abs(middle) > 0.35 ? -std::round(middle * 2) / 2 : 0.0;
        };
        return {along(0), -along(2)};
    }

    /// Whether an end piece begins at the middle of its cell, and so needs half a wall behind it.
    bool isCapOnly(Name end) const {
        const Prefab prefab = palette_.describe(end);
        const Model* model = modelOf(prefab);
        const Object turned = turnedOnScreen({end}, Plane::XZ, setup_[KitSlot::End].quarters * 90);
        return model && boundsOf(*model, turned).min().x() > -0.2 * setup_.grid;
    }

    RulePart halfOfStraight(int quarters) const {
        const KitSetup::Piece& straight = setup_[KitSlot::Straight];
        return {.prefab = straight.prefabs.front(),
                .at = SetPlan::Orientation{.quarters = quarters}({-0.25, 0}),
                .turn = (straight.quarters + quarters) % 4 * 90.0,
                .fields =
                    Fields().withScale(straight.quarters % 2 == 0 ? Vec3{0.5F, 1, 1} : Vec3{1, 1, 0.5F})};
    }

    std::vector<RuleVariant> variantsOf(KitSlot slot, int quarters = 0) const {
        std::vector<RuleVariant> variants;
        const KitSetup::Piece& piece = setup_[slot];
        // A hair lower, a floor is drawn under the wall in its cell whatever the order of their lines.
        const double lift = slot == KitSlot::Fill && setup_.style == KitSetup::Walls ? -0.001 : 0;
        variants.reserve(piece.prefabs.size());
        for (const Name prefab : piece.prefabs) {
            const QPointF seat = seatOf(slot, turnedOnScreen({prefab}, Plane::XZ, piece.quarters * 90));
            variants.push_back({{{prefab, SetPlan::Orientation{.quarters = quarters}(seat),
                                  (piece.quarters + quarters) % 4 * 90.0, lift}}});
            if (slot == KitSlot::End && has(KitSlot::Straight) && isCapOnly(prefab)) {
                variants.back().parts.push_back(halfOfStraight(quarters));
            }
        }
        return variants;
    }

    /// The height of a slot's walls in cells, if they are to be stacked; else 0.
    double stackHeightOf(KitSlot slot) const {
        if (!setup_.stacksWalls || setup_.style != KitSetup::Walls || slot > KitSlot::End) {
            return 0;
        }
        const Prefab prefab = palette_.describe(setup_[slot].prefabs.front());
        const Model* model = modelOf(prefab);
        const double height = model ? boundsOf(*model, {prefab.name}).max().y() / setup_.grid : 0;
        return std::clamp<double>(std::round(height * 1000) / 1000, 0, RulePart::farthest);
    }

    void add(KitSlot slot, DressingRule rule, int quarters = 0) {
        if (has(slot)) {
            rule.stackHeight = stackHeightOf(slot);
            rule.id = set_.freeRuleId();
            rule.name = rule.name.isEmpty() ? slotName(slot, setup_.style) : rule.name;
            rule.variants = variantsOf(slot, quarters);
            set_.rules.push_back(std::move(rule));
        }
    }

    /// The filled slot whose piece best joins these sides, and the quarter turns that it needs.
    std::optional<std::pair<KitSlot, int>> pieceFor(int sides) const {
        std::optional<std::pair<KitSlot, int>> best;
        int least = 100;
        for (const KitSlot slot :
             {KitSlot::End, KitSlot::Straight, KitSlot::Corner, KitSlot::Junction, KitSlot::Crossing}) {
            for (int quarters = 0; quarters < 4 && has(slot); ++quarters) {
                const auto joined = static_cast<unsigned>(turnedMask(sidesOfSlot(slot), quarters));
                const auto wanted = static_cast<unsigned>(sides == 0 ? sideBits : sides);
                if (const int faults = std::popcount(wanted & ~joined) * 4 + std::popcount(joined & ~wanted);
                    faults < least) {
                    least = faults;
                    best = {slot, quarters};
                }
            }
        }
        return best;
    }

    void addJoiningRules(Joining joining, const QString& own, const QString& joined) {
        for (const int mask : masksOf(joining)) {
            const int sides = joining == Joining::Blob ? outlineSides(mask) : mask;
            const bool isFirstOfItsTurns =
                mask <= std::min({turnedMask(mask, 1), turnedMask(mask, 2), turnedMask(mask, 3)});
            if (const auto piece = pieceFor(sides); piece && isFirstOfItsTurns && mask != 255) {
                add(piece->first, {.pattern = patternOfMask(joining, mask, own, joined), .turns = true},
                    piece->second);
            }
        }
    }

    void addWalls() {
        const QStringList doors = {"role:door", "role:gate"};
        const QString thin = "role:barrier";
        if (has(KitSlot::Stairs) && !setup_.stairs.isEmpty()) {
            add(KitSlot::Stairs,
                {.pattern = {{{}, filterTextFor(set_, "Stairs", setup_.stairs)}}, .followsObject = true});
            set_.hides += setup_.stairs;
        }
        if (has(KitSlot::Stairs) && !setup_.floors.isEmpty()) {
            add(KitSlot::Stairs, {.name = "Stairs on steps",
                                  .pattern = {{{}, filterTextFor(set_, "Floors", setup_.floors)}},
                                  .fitsSteps = true});
        }
        const bool hasWalls = pieceFor(0) && !setup_.solids.isEmpty();
        if (has(KitSlot::Fill) && !setup_.floors.isEmpty()) {
            const QStringList floored = setup_.floors + (hasWalls ? setup_.solids : QStringList());
            add(KitSlot::Fill,
                {.pattern = {{{}, filterTextFor(set_, "On the floor", floored)}}, .stops = false});
            set_.hides += setup_.floors;
        }
        add(KitSlot::Straight,
            {.name = "Thin wall", .pattern = {{{}, thin}}, .stops = false, .followsObject = true});
        set_.hides += has(KitSlot::Straight) ? QStringList(thin) : QStringList();
        if (!hasWalls) {
            return;
        }
        const QString wall = filterTextFor(set_, "Walls", setup_.solids);
        if (has(KitSlot::Doorway)) {
            const QString door = filterTextFor(set_, "Doors", doors);
            add(KitSlot::Doorway, {.pattern = {{{}, door}, {{-1, 0}, wall}, {{1, 0}, wall}}, .turns = true});
            add(KitSlot::Doorway,
                {.name = "Doorway without walls", .pattern = {{{}, door}}, .followsObject = true});
        }
        addJoiningRules(Joining::Blob, wall,
                        has(KitSlot::Doorway) ? filterTextFor(set_, "Walls and doors", setup_.solids + doors)
                                              : wall);
        set_.hides += setup_.solids;
    }

    void addStreets() {
        if (setup_.floors.isEmpty()) {
            return;
        }
        const QString street = filterTextFor(set_, "Streets", setup_.floors);
        if (has(KitSlot::Fill) && !setup_.solids.isEmpty()) {
            const QString house = filterTextFor(set_, "Houses", setup_.solids);
            add(KitSlot::Fill,
                {.name = "House on a street", .pattern = {{{}, house}, {{0, 1}, street}}, .turns = true});
            add(KitSlot::Fill, {.pattern = {{{}, house}}});
            set_.hides += setup_.solids;
        }
        add(KitSlot::Square,
            {.pattern = {{{}, street}, {{1, 0}, street}, {{0, 1}, street}, {{1, 1}, street}}, .turns = true});
        addJoiningRules(Joining::Sides, street, street);
        set_.hides += pieceFor(0) ? setup_.floors : QStringList();
    }

    const KitSetup& setup_;
    const Palette& palette_;
    RuleSet set_;
};

} // namespace

std::vector<KitSlot> slotsOf(KitSetup::Style style) {
    using enum KitSlot;
    return style == KitSetup::Walls
               ? std::vector{Fill, Straight, Corner, Junction, Crossing, End, Doorway, Stairs}
               : std::vector{Fill, Straight, Corner, Junction, Crossing, End, Square};
}

QString slotName(KitSlot slot, KitSetup::Style style) {
    if (slot == KitSlot::Straight) {
        return style == KitSetup::Walls ? "Wall" : "Street";
    }
    if (slot == KitSlot::Fill) {
        return style == KitSetup::Walls ? "Floor" : "House";
    }
    return capitalized(slotKeys()[static_cast<int>(slot)]);
}

int sidesOfSlot(KitSlot slot) {
    switch (slot) {
    case KitSlot::Straight:
    case KitSlot::Doorway:
        return westSide | eastSide;
    case KitSlot::Corner:
        return eastSide | southSide;
    case KitSlot::Junction:
        return westSide | eastSide | southSide;
    case KitSlot::Crossing:
        return westSide | eastSide | southSide | northSide;
    case KitSlot::End:
        return westSide;
    default:
        return 0;
    }
}

RuleSet kitRules(const KitSetup& setup, const Palette& palette, const QString& layer) {
    RuleSet set = KitRuleMaker(setup, palette, layer).rules();
    set.setup = {{"kit", setup.style == KitSetup::Walls ? "walls" : "streets"},
                 {"solids", setup.solids.join(", ")},
                 {"floors", setup.floors.join(", ")},
                 {"steps", setup.stairs.join(", ")},
                 {"stacksWalls", setup.stacksWalls}};
    for (int slot = 0; slot < kitSlotCount; ++slot) {
        QJsonArray prefabs;
        std::ranges::transform(setup.pieces[slot].prefabs, std::back_inserter(prefabs), &Name::text);
        if (!prefabs.isEmpty()) {
            set.setup[slotKeys()[slot]] =
                QJsonObject{{"prefabs", prefabs}, {"turn", setup.pieces[slot].quarters * 90}};
        }
    }
    return set;
}

std::optional<KitSetup> kitSetupOf(const RuleSet& set) {
    const QJsonObject& json = set.setup;
    if (!json.contains("kit")) {
        return std::nullopt;
    }
    const auto filters = [&](const char* key) {
        return json[key].toString().split(", ", Qt::SkipEmptyParts);
    };
    KitSetup setup{.style = json["kit"] == "streets" ? KitSetup::Streets : KitSetup::Walls,
                   .solids = filters("solids"),
                   .floors = filters("floors"),
                   .stairs = filters("steps"),
                   .grid = set.modelGrid > 0 ? set.modelGrid : 1,
                   .stacksWalls = json["stacksWalls"].toBool(true)};
    for (int slot = 0; slot < kitSlotCount; ++slot) {
        const QJsonValue piece = json[slotKeys()[slot]];
        for (const auto prefab : piece["prefabs"].toArray()) {
            setup.pieces[slot].prefabs.emplace_back(prefab.toString());
        }
        setup.pieces[slot].quarters = piece["turn"].toInt() / 90 & 3;
    }
    return setup;
}

} // namespace levelweft
