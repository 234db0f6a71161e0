#include "core/generate/stack_run.h"

#include "core/base/limits.h"
#include "core/edit/dressing/dress.h"
#include "core/generate/edits/edit_carrier.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/edits/recipe_file_mismatch.h"
#include "core/generate/entrance.h"
#include "core/generate/prefab_renames.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/ground/ground.h"

namespace levelweft {
namespace {

/// Writes the new output into the old output's slots in order, so that the file is the same however many runs
/// led to it.
void replaceOwned(ObjectStore& store, const ObjectIds& owned, const Objects& output) {
    for (std::size_t at = 0; at < std::max(owned.size(), output.size()); ++at) {
        if (at < owned.size()) {
            store.set(owned[at], at < output.size() ? output[at] : Object());
        } else {
            store.append(output[at]);
        }
    }
}

/// If the dressing lay on a recipe's tiles, it follows when they move or change their size.
void keepDressingOnTiles(const Level& before, Level& after) {
    std::optional<LevelDressing> dressing = dressingOf(after);
    const LevelDressing was = startingDressing(before);
    const bool isAllOneRecipe = before.recipes.size() == 1 && !before.recipes.front()->isAdded;
    if (dressing && (was.tileSize > 1 || isAllOneRecipe) && dressing->tileSize == was.tileSize &&
        dressing->corner == was.corner) {
        const LevelDressing now = startingDressing(after);
        dressing->tileSize = now.tileSize;
        dressing->corner = now.corner;
        setDressing(after, dressing);
    }
}

/// Runs the stack once, from the bottom up, and runs only the recipes whose state has changed.
class StackRun {
public:
    StackRun(const Level& level, const Palette& palette, const Progress& progress)
        : start_(level), prefabs_(palette), progress_(progress), result_{level},
          ownership_(ownershipOf(level, palette, progress)),
          carrier_(level, result_.level.objects, ownership_, prefabs_, progress_) {}

    Result<Regenerated> run(const StackRequest& stack) {
        Result<> done = begin(stack);
        for (std::size_t at = 0; done && at < steps_.size(); ++at) {
            done = runStep(at);
        }
        if (progress_.cancelled()) {
            return cancellation();
        }
        return done.and_then([&] { return finish(); });
    }

    const ObjectIds& orphans() const { return carrier_.orphans(); }

private:
    Level& level() { return result_.level; }

    Result<> begin(const StackRequest& stack) {
        isRestacked_ = stack.entries.size() != start_.recipes.size();
        for (const StackRequest::Entry& entry : stack.entries) {
            const Recipe& recipe = *findRecipe(entry.request.kind);
            const Result<Values> values = entry.request.values.completed(recipe.parameters);
            if (!values) {
                return fail(values.error());
            }
            if (entry.request.place.tileSize != 1 && !recipe.hasTiles) {
                return fail(QString("a %1 has no tile size").arg(recipe.kind));
            }
            const RecipeState* before = entry.from ? start_.recipes[*entry.from].get() : nullptr;
            isRestacked_ =
                isRestacked_ || entry.from != steps_.size() || before->isHidden != entry.request.isHidden;
            steps_.push_back({recipe, before, stateFor(entry.request, *values, before),
                              entry.from ? ownership_.edits[*entry.from] : RecipeEdits(), entry.isRequested,
                              entry.request.keepsPlan || !entry.isRequested});
            carrier_.release(steps_.back(), stack.release, entry.request.releasesPins);
            if (const Result<> fits = chooseGrid(steps_.back()); !fits) {
                return fits;
            }
        }
        for (RecipeStep& step : steps_) {
            if (const Result<> prepared = prepare(step); !prepared) {
                return prepared;
            }
        }
        return {};
    }

    RecipeState stateFor(const RecipeRequest& request, const Values& values,
                         const RecipeState* before) const {
        RecipeState state{.kind = request.kind,
                          .version = findRecipe(request.kind)->version,
                          .values = values,
                          .data = request.data,
                          .name = request.name,
                          .place = request.place,
                          .isHidden = request.isHidden,
                          .isAdded = before ? before->isAdded : !start_.objects.isEmpty()};
        if (before) {
            // Until `fitToGround` finds them anew, a recipe prepares with the sites of its last run.
            state.sites = before->sites;
            state.detachedSites = before->detachedSites;
            state.omittedDefaults = before->omittedDefaults;
        }
        return state;
    }

    /// A recipe uses the level's grid. It sets that grid only if it starts the level, or if its changed
    /// values ask for another.
    Result<> chooseGrid(const RecipeStep& step) {
        const Grid wanted = step.recipe.grid(step.state.values);
        const bool startsLevel = start_.objects.isEmpty() && start_.recipes.empty();
        if (step.before ? wanted != step.recipe.grid(step.before->values) : startsLevel) {
            const bool asksProject = startsLevel && step.recipe.firstGrid;
            level().grid = asksProject ? step.recipe.firstGrid(step.state, prefabs_.palette()) : wanted;
        } else if (!step.before && step.recipe.ground && wanted.plane != level().grid.plane) {
            return fail(
                QString("in this style the %1 lies on another plane than the level").arg(step.recipe.kind));
        }
        return {};
    }

    Result<> prepare(RecipeStep& step) {
        RecipeState& state = step.state;
        state.grid = level().grid;
        if (!step.before && state.isAdded && step.recipe.join) {
            step.recipe.join(state);
        }
        if (step.isRequested && !state.isHidden && step.recipe.prepare) {
            if (const Result<> prepared = step.recipe.prepare(state, prefabs_.palette(), start_.assets);
                !prepared) {
                return prepared;
            }
        }
        if (step.before && step.before->data.contains(renamedPrefabsKey)) {
            state.data[renamedPrefabsKey] = step.before->data[renamedPrefabsKey];
        }
        const QRect site = step.recipe.ownGrid(state).site();
        if (std::max({-site.left(), -site.top(), site.right(), site.bottom()}) > Grid::farthestCell) {
            return fail(QString("the %1 would lie too far from the origin").arg(state.kind));
        }
        return {};
    }

    /// Gives a ground recipe the sites to level, and any other recipe the height of the ground under it.
    void fitToGround(std::size_t at) {
        RecipeStep& step = steps_[at];
        RecipeState& state = step.state;
        if (step.recipe.ground) {
            state.sites.clear();
            for (std::size_t later = at + 1; later < steps_.size(); ++later) {
                if (const QRect site = ownGridOf(steps_[later].state).site();
                    !steps_[later].state.isHidden && !steps_[later].recipe.liesOnGround && !site.isEmpty() &&
                    state.grid.plane == Plane::XZ) {
                    state.sites.push_back(site);
                }
            }
            ground_ = state.isHidden ? nullptr : step.recipe.ground(state, start_.assets);
            return;
        }
        const auto makesGround = [](const auto& other) { return findRecipe(other->kind)->ground != nullptr; };
        const bool hasOwnGround = state.grid.plane == Plane::XZ &&
                                  std::ranges::none_of(start_.recipes, makesGround) &&
                                  (state.isAdded || (step.before && step.before->elevation != 0));
        step.ground = hasOwnGround && !ground_ ? groundOf(start_, {}) : ground_;
        if (step.recipe.liesOnGround) {
            return;
        }
        if (step.ground) {
            const QPointF middle = areaOf(step.recipe.ownGrid(state).site(), state.grid).center();
            state.elevation =
                std::isfinite(middle.x()) ? step.ground->standingHeight(middle.x(), middle.y()) : 0;
        } else if (hasOwnGround && step.before) {
            state.elevation = step.before->elevation;
        }
    }

    /// Calls `visit` with the designer's objects, apart from the edits of recipe `at`. The edits of later
    /// recipes are included only if `withLater` is set.
    template <class Visit>
    void forOtherHandmade(std::size_t at, bool withLater, const Visit& visit) {
        std::vector<bool> isLeftOut(level().objects.slotCount());
        for (std::size_t other = at; other < (withLater ? at + 1 : steps_.size()); ++other) {
            for (const ObjectId id : steps_[other].edits.objects) {
                isLeftOut[id] = true;
            }
        }
        for (const ObjectId id : ownership_.handmade) {
            if (const Object& object = level().objects[id]; !isLeftOut[id] && object.exists()) {
                visit(object);
            }
        }
    }

    void noteBystanders(std::size_t at, const OwnGrid& grid) {
        RecipeState& state = steps_[at].state;
        state.bystanders.clear();
        if (!steps_[at].recipe.ground) {
            forOtherHandmade(at, false, [&](const Object& object) {
                if (grid.covers(grid.cellOf(object.position)) && !isGroundPrefab(object.prefab)) {
                    state.bystanders.push_back(object);
                }
            });
        }
    }

    void lookAround(std::size_t at) {
        RecipeStep& step = steps_[at];
        RecipeState& state = step.state;
        const OwnGrid grid = step.recipe.ownGrid(state);
        noteBystanders(at, grid);
        if (!step.recipe.look || state.isHidden ||
            !(step.isRequested || isRestacked_ || hasLowerChanged_ || step.recipe.liesOnGround)) {
            return;
        }
        const QRect cleared = step.recipe.clearsSite ? grid.site() : QRect();
        const auto forEach = [&](const std::function<void(const Object&)>& visit) {
            forOtherHandmade(at, true, visit);
            for (std::size_t lower = 0; lower < at; ++lower) {
                if (steps_[lower].recipe.ground && state.grid.plane == Plane::XZ) {
                    continue;
                }
                for (const Object& object : outputs_[lower]->objects) {
                    if (const Cell cell = state.grid.cellOf(object.position);
                        !cleared.contains(cell.u, cell.v)) {
                        visit(object);
                    }
                }
            }
        };
        step.recipe.look(state, {forEach, prefabs_, start_.rules, step.ground.get(),
                                 start_.assets.part<KnownEntrance>().id()});
        // `look` may have changed the recipe's extent.
        if (const OwnGrid settled = step.recipe.ownGrid(state); settled != grid) {
            noteBystanders(at, settled);
        }
    }

    void noteRoles(RecipeState& state) {
        NameTable<bool> isNoted;
        const Objects& planned = state.plannedPins ? state.plannedPins->objects : state.pins.objects;
        for (const Objects* objects :
             std::array<const Objects*, 3>{&state.pins.objects, &planned, &state.bystanders}) {
            for (const Object& object : *objects) {
                if (!std::exchange(isNoted[object.prefab], true)) {
                    const Prefab& prefab = prefabs_[object.prefab];
                    state.roles.prefabs.push_back(
                        {.name = prefab.name, .role = prefab.role, .link = prefab.link});
                }
            }
        }
    }

    bool needsLayers(const RecipeState& state) const {
        return steps_.size() > 1 || !state.pins.onLayers.empty() || !state.bystanders.empty();
    }

    void noteLayers(RecipeState& state, const Objects& generated) {
        NameTable<bool> isNoted;
        for (const Objects* objects : std::array<const Objects*, 2>{&generated, &state.bystanders}) {
            for (const Object& object : *objects) {
                if (!std::exchange(isNoted[object.prefab], true)) {
                    state.layers[object.prefab.text()] = prefabs_[object.prefab].layer;
                }
            }
        }
    }

    /// Returns the last output if nothing that it depends on has changed, and otherwise null.
    Output unchangedOutput(RecipeStep& step) {
        if (!step.before || needsLayers(step.state) == step.before->layers.empty()) {
            return nullptr;
        }
        RecipeState same = step.state;
        same.digest = step.before->digest;
        same.pieceEdits = step.edits.pieces;
        for (const auto& [prefab, layer] : step.before->layers) {
            same.layers[prefab] = prefabs_[Name(prefab)].layer;
        }
        Output output = same == *step.before ? lastOutput(same, start_.assets, progress_) : nullptr;
        if (output) {
            step.state = std::move(same);
            step.pieceSlots.assign(step.edits.pieceSlots.begin(), step.edits.pieceSlots.end());
        }
        return output;
    }

    Result<> runStep(std::size_t at) {
        RecipeStep& step = steps_[at];
        fitToGround(at);
        std::optional<EditTransform> transform;
        const RecipeEdits& edits = step.edits;
        if (step.before && !(edits.pins.isEmpty() && edits.objects.empty() && edits.pieces.empty())) {
            transform.emplace(*step.before, step.state, start_.assets);
            carrier_.carryEdits(step, *transform);
        }
        lookAround(at);
        noteRoles(step.state);
        Result<Output> output = step.isRequested ? nullptr : unchangedOutput(step);
        if (!*output) {
            output = runRecipe(step.state, start_.assets, progress_, [&](const Objects& generated) {
                carrier_.pinSecondSpawn(step, generated);
                if (needsLayers(step.state)) {
                    noteLayers(step.state, generated);
                }
                if (!edits.pieces.empty()) {
                    carrier_.followPieceEdits(step, *transform, generated);
                }
            });
        }
        if (!output) {
            return fail(output.error());
        }
        outputs_.push_back(*output);
        result_.notes += step.isRequested ? (*output)->notes : QStringList();
        hasLowerChanged_ = hasLowerChanged_ || ((!step.recipe.ground || step.state.grid.plane == Plane::XY) &&
                                                (!step.before || step.before->digest != step.state.digest));
        return {};
    }

    Result<Regenerated> finish() {
        Recipes recipes;
        for (RecipeStep& step : steps_) {
            const auto old = std::ranges::find_if(start_.recipes, [&](const auto& state) {
                return state.get() == step.before && *state == step.state;
            });
            recipes.push_back(old != start_.recipes.end() ? *old : std::make_shared<RecipeState>(step.state));
        }
        const StackOutput output = stacked(recipes, outputs_);
        carrier_.noteCoveredPieces(steps_, recipes, *output.objects);
        replaceOwned(level().objects, ownership_.owned, *output.objects);
        if (level().objects.count() > limits::objects) {
            return fail(limits::tooManyObjects);
        }
        level().objects.clearPainted();
        level().recipes = std::move(recipes);
        if (!isRestacked_) {
            keepDressingOnTiles(start_, level());
        }
        level().recipeMemory.unverified.reset();
        if (!ownership_.reproduced) {
            result_.notes.prepend(
                "The recipe's last output could not be reproduced, so every object counts as yours and was "
                "kept. Release the pins to hand cells back to the recipe.");
        }
        return std::move(result_);
    }

    const Level& start_;
    PrefabTable prefabs_;
    Progress progress_;
    Regenerated result_;
    Ownership ownership_;
    EditCarrier carrier_;
    std::vector<RecipeStep> steps_;
    std::vector<Output> outputs_;
    std::shared_ptr<const Ground> ground_;
    bool isRestacked_ = false;
    bool hasLowerChanged_ = false;
};

} // namespace

StackRequest StackRequest::of(const Level& level) {
    StackRequest stack;
    for (const auto& state : level.recipes) {
        stack.entries.push_back({RecipeRequest::from(*state), stack.entries.size()});
    }
    return stack;
}

Result<Regenerated> runStack(const Level& level, const StackRequest& stack, const Palette& palette,
                             const Progress& progress) {
    const bool discardsEdits = std::ranges::all_of(
        stack.entries, [](const StackRequest::Entry& entry) { return entry.request.releasesPins; });
    if (const auto problem =
            discardsEdits && !stack.entries.empty() ? std::nullopt : outOfStep(level, progress)) {
        return fail(*problem);
    }
    // An edited piece that the recipe no longer makes becomes the designer's object, and the stack is run
    // again around it.
    for (Level start = level;;) {
        StackRun run(start, palette, progress);
        Result<Regenerated> made = run.run(stack);
        if (!made || run.orphans().empty()) {
            return made.and_then([&](const Regenerated& plain) {
                return redressed(plain.level, palette).map([&](Level art) {
                    return Regenerated{std::move(art), plain.notes};
                });
            });
        }
        start.objects.markPainted(run.orphans());
    }
}

} // namespace levelweft
