#include "core/edit/dressing/set_plan.h"

#include "core/edit/dressing/stair_steps.h"
#include "core/model/stage.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr int farthestReach = 512;
constexpr double depthStep = 0.001;

template <class List>
int findOrAppend(List& list, const typename List::value_type& entry) {
    const auto index = std::ranges::find(list, entry) - list.begin();
    if (index == std::ssize(list)) {
        list.push_back(entry);
    }
    return static_cast<int>(index);
}

double longerSideOf(QPointF offset) {
    return std::max(std::abs(offset.x()), std::abs(offset.y()));
}

std::vector<SetPlan::Orientation> orientationsOf(const DressingRule& rule) {
    std::vector<SetPlan::Orientation> orientations;
    for (int number = 0; number < (rule.turns ? 16 : 4); ++number) {
        const SetPlan::Orientation next{(number & 1) != 0, (number & 2) != 0, number / 4};
        const auto isSame = [&](const SetPlan::Orientation& other) { return other({1, 2}) == next({1, 2}); };
        if ((rule.mirrorsX || !next.mirrorsX) && (rule.mirrorsY || !next.mirrorsY) &&
            std::ranges::none_of(orientations, isSame)) {
            orientations.push_back(next);
        }
    }
    return orientations;
}

bool liesOnObjects(const DressingRule& rule) {
    return rule.followsObject || rule.fitsSteps;
}

bool isScattered(const DressingRule& rule) {
    return !rule.scatterFrom.isNull() || !rule.scatterTo.isNull();
}

/// How many cells from the rule's own its farthest part lies.
double spanOf(const DressingRule& rule) {
    double span = 0;
    for (const RuleVariant& variant : rule.variants) {
        for (const RulePart& part : variant.parts) {
            span = std::max(span, longerSideOf(part.at));
        }
    }
    return span;
}

/// Whether the rule's art stays in cells that it has to itself. Consecutive rules like this cannot overlap,
/// so they share a depth.
bool staysInOwnCells(const DressingRule& rule) {
    return rule.offset.isNull() && !isScattered(rule) && !liesOnObjects(rule) &&
           (rule.reserves || (rule.stops && spanOf(rule) == 0));
}

bool canOverlapItself(const SetPlan::Rule& rule) {
    const DressingRule& source = rule.source;
    const bool isStamp =
        std::ranges::any_of(source.variants, [](const RuleVariant& one) { return one.parts.size() > 1; });
    const bool isMoved = !source.offset.isNull() || (spanOf(source) > 0 && !source.reserves);
    return isScattered(source) || (isStamp && !source.reserves) ||
           (rule.poses.size() > 1 && (!source.stops || isMoved)) || (source.variants.size() > 1 && isMoved);
}

class SetPlanner {
public:
    SetPlanner(const RuleSet& set, const Level& level, const LevelDressing& dressing, PrefabTable& prefabs)
        : set_(set), layerSettings_(dressing.layers.value(set.layer)), tileSize_(dressing.tileSize),
          prefabs_(prefabs), plan_{.layer = Name(set.layer),
                                   .shift = set.shift,
                                   .pixels = set.pixels,
                                   .seed = std::int64_t{dressing.seed} + layerSettings_.seed} {
        layOut(level, dressing.corner);
    }

    Result<SetPlan> plan() {
        // Start from the last rule, since its art lies lowest.
        int depth = 0;
        bool isDepthShared = true;
        for (int number = static_cast<int>(set_.rules.size()); number-- > 0;) {
            if (const DressingRule& rule = set_.rules[number]; applies(rule)) {
                const bool liesHigher = !plan_.rules.empty() && !(isDepthShared && staysInOwnCells(rule));
                depth += liesHigher && set_.ordersByDepth ? 1 : 0;
                isDepthShared = staysInOwnCells(rule);
                plan_.rules.push_back(planRule(rule, number, depth));
            }
        }
        std::ranges::reverse(plan_.rules);
        const double reach = reachOfRules();
        if (reach > farthestReach) {
            return fail(QString("dressing \"%1\": its stamps that reserve their area are too large or too "
                                "many: an edit would change art more than %2 cells away")
                            .arg(set_.layer)
                            .arg(farthestReach));
        }
        plan_.reach = static_cast<int>(reach);
        return std::move(plan_);
    }

private:
    void layOut(const Level& level, Cell corner) {
        const double side = set_.cellSize * tileSize_;
        QPointF topLeft(corner.u - 0.5, corner.v - 0.5 + side);
        if (const Stage stage = stageOf(level); set_.staysInLevel && !stage.size.isEmpty()) {
            topLeft = {stage.corner.u - 0.5, stage.corner.v - 0.5 + stage.size.height()};
            const auto cellsAlong = [&](int length) {
                return static_cast<int>(
                    std::min<double>(std::ceil(length / side - 1e-6), Grid::farthestCell));
            };
            const QSize whole(cellsAlong(stage.size.width()), cellsAlong(stage.size.height()));
            plan_.bounds = QRect({}, layerSettings_.size.isEmpty() ? whole : layerSettings_.size);
        }
        const double cell = level.grid.cellSize;
        plan_.lattice = {level.grid, (topLeft + QPointF(side, -side) / 2) * cell, side * cell};
    }

    bool applies(const DressingRule& rule) const {
        const auto group = std::ranges::find(set_.groups, rule.group, &RuleGroup::name);
        return !layerSettings_.isOff && rule.isActive && rule.chance > 0 && !rule.variants.empty() &&
               (group == set_.groups.end() ||
                (group->isOptional ? layerSettings_.groups.contains(group->name) : group->isActive));
    }

    int filterOf(const QString& what) {
        const int filter = findOrAppend(filterTexts_, what);
        if (filter == std::ssize(plan_.filters)) {
            plan_.filters.emplace_back(QStringList(what), set_);
        }
        return filter;
    }

    int testOf(const RuleTerm& term, const std::optional<Name>& outside) {
        const int filter = filterOf(term.what);
        const bool holdsOutside =
            plan_.bounds && outside &&
            (!outside->isEmpty() && plan_.filters[filter].matches(prefabs_[*outside])) == term.isWanted;
        return findOrAppend(plan_.tests, {filter, term.isWanted, holdsOutside});
    }

    SetPlan::Rule planRule(const DressingRule& source, int number, int depth) {
        SetPlan::Rule rule{.source = source, .number = number};
        std::vector<RuleTerm> terms = source.pattern;
        // In an endless level, a rule that asks for nothing would match without end.
        if (!plan_.bounds && std::ranges::none_of(terms, &RuleTerm::isWanted)) {
            terms.push_back({{}, "*"});
        }
        for (const RuleTerm& term : terms) {
            if (liesOnObjects(source) && term.at.isNull() && term.isWanted) {
                rule.followed.push_back(filterOf(term.what));
            }
        }
        if (liesOnObjects(source) && rule.followed.empty()) {
            rule.followed.push_back(filterOf("*"));
        }
        for (const SetPlan::Orientation& orientation : orientationsOf(source)) {
            SetPlan::Pose& pose = rule.poses.emplace_back(SetPlan::Pose{orientation});
            for (const RuleTerm& term : terms) {
                pose.probes.push_back({orientation(term.at).toPoint(), testOf(term, source.outside)});
            }
            for (const RuleVariant& variant : source.variants) {
                pose.variants.push_back(planVariant(variant, orientation, depth));
            }
        }
        for (const RuleVariant& variant : source.variants) {
            rule.weightsUpTo.push_back(variant.weight +
                                       (rule.weightsUpTo.empty() ? 0 : rule.weightsUpTo.back()));
        }
        rule.overlapsItself = set_.ordersByDepth && canOverlapItself(rule);
        return rule;
    }

    SetPlan::Variant planVariant(const RuleVariant& source, const SetPlan::Orientation& orientation,
                                 int depth) {
        SetPlan::Variant variant{.cells = {QPoint()}};
        for (const RulePart& part : source.parts) {
            variant.pieces.push_back({objectOf(part, orientation, depth), orientation(part.at)});
            findOrAppend(variant.cells, RuleLattice::cellAt(orientation(part.at)));
        }
        return variant;
    }

    Object objectOf(const RulePart& part, const SetPlan::Orientation& orientation, int depth) {
        const Prefab& prefab = prefabs_[part.prefab];
        const Grid& grid = plan_.lattice.grid;
        const double nearer =
            prefab.hasPicture() && prefab.model.isEmpty() ? depth * depthStep * grid.cellSize : 0;
        const double height = grid.plane == Plane::XZ
                                  ? exactValue(prefab.height) + part.lift * plan_.lattice.step + nearer
                                  : -nearer;
        const double ownTurn = orientation.mirrorsX == orientation.mirrorsY ? part.turn : -part.turn;
        return turnedOnScreen(
            {prefab.name, grid.positionAt({}, height), prefab.rotation, fieldsOf(part, prefab, orientation)},
            grid.plane, ownTurn + orientation.quarters * 90);
    }

    /// A picture is mirrored by `flip=`, and a model by its scale.
    Fields fieldsOf(const RulePart& part, const Prefab& prefab,
                    const SetPlan::Orientation& orientation) const {
        Fields fields = part.fields;
        const bool isMirrored = orientation.mirrorsX || orientation.mirrorsY;
        const bool isModel = !prefab.model.isEmpty();
        const double size = isModel && set_.modelGrid > 0 ? plan_.lattice.step / set_.modelGrid : tileSize_;
        if (size != 1 || (isMirrored && isModel)) {
            Vec3 scale = fields.scale();
            for (int axis = 0; axis < 3; ++axis) {
                const bool isReversed =
                    isModel && ((axis == 0 && orientation.mirrorsX) ||
                                (axis == plan_.lattice.grid.vAxis() && orientation.mirrorsY));
                scale[axis] = typedValue(exactValue(scale[axis]) * (isReversed ? -size : size));
            }
            fields = fields.withScale(scale);
        }
        if (isMirrored && !isModel && prefab.hasPicture()) {
            const Flip own = Flip::of(fields);
            fields = Flip{own.diagonal, own.horizontal != orientation.mirrorsX,
                          own.vertical != orientation.mirrorsY}
                         .appliedTo(fields);
        }
        return fields.with("layer", set_.layer);
    }

    double reachOfRules() const {
        double looking = 0;
        double reserving = 0;
        double placing = 0;
        for (const SetPlan::Rule& rule : plan_.rules) {
            const DressingRule& source = rule.source;
            for (const RuleTerm& term : source.pattern) {
                looking = std::max(looking, longerSideOf(term.at));
            }
            looking =
                std::max<double>(looking, source.fitsSteps || source.stackHeight > 0 ? StairSteps::reach : 0);
            // Each round looks at the rivals of rivals, and two stamps can meet from twice their span apart.
            reserving += source.reserves ? std::ceil(spanOf(source)) * 4 * reservingRounds : 0;
            const double moved = longerSideOf(source.offset) +
                                 std::max(longerSideOf(source.scatterFrom), longerSideOf(source.scatterTo));
            const double away = spanOf(source) + moved / set_.pixels;
            placing = std::max(placing, liesOnObjects(source) ? away * 1.5 + 1 : away);
        }
        return looking + reserving + std::ceil(placing);
    }

    const RuleSet& set_;
    LayerDressing layerSettings_;
    int tileSize_;
    PrefabTable& prefabs_;
    SetPlan plan_;
    QStringList filterTexts_;
};

} // namespace

QPointF SetPlan::Orientation::operator()(QPointF offset) const {
    offset = {mirrorsX ? -offset.x() : offset.x(), mirrorsY ? -offset.y() : offset.y()};
    for (int quarter = 0; quarter < quarters; ++quarter) {
        offset = {-offset.y(), offset.x()};
    }
    return offset;
}

bool SetPlan::isSameSpot(Vec3 one, Vec3 other) const {
    const Grid& grid = lattice.grid;
    // Less than half a cell, so that one quarter of a tile can be overridden alone.
    const double near = lattice.step * 0.45;
    return longerSideOf(grid.pointOf(one) - grid.pointOf(other)) < near &&
           (grid.plane == Plane::XY || std::abs(one.y - other.y) < near);
}

Result<SetPlan> planOf(const RuleSet& set, const Level& level, const LevelDressing& dressing,
                       PrefabTable& prefabs) {
    return SetPlanner(set, level, dressing, prefabs).plan();
}

Object turnedOnScreen(Object object, Plane plane, double degrees) {
    if (degrees != 0) {
        float& angle = plane == Plane::XY ? object.rotation.z : object.rotation.y;
        angle = wrappedDegrees(angle + (plane == Plane::XY ? -degrees : degrees));
    }
    return object;
}

} // namespace levelweft
