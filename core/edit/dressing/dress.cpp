#include "core/edit/dressing/dress.h"

#include "core/edit/dressing/dressing_plan.h"
#include "core/edit/dressing/layer_pass.h"

#include <QCryptographicHash>
#include <QJsonDocument>

#include <set>

namespace levelweft {
namespace {

/// Past this many changed objects, a whole pass is quicker than looking round each.
constexpr std::size_t mostIncrementalChanges = 20'000;

/// The section that holds `rulesDigestOf` the palette that last dressed the whole level.
constexpr QLatin1StringView dressedBySection("dressedBy");

QString rulesDigestOf(const Palette& palette) {
    const QByteArray rules = QJsonDocument(palette.extraJson["dressing"].toObject()).toJson();
    return QString::fromLatin1(QCryptographicHash::hash(rules, QCryptographicHash::Md5).toHex().left(12));
}

/// The objects on a set's layer whose prefabs none of its rules place, apart from overrides.
ObjectIds foreignArtOf(const Level& level, const RuleSet& set) {
    QSet<std::uint32_t> placed;
    for (const DressingRule& rule : set.rules) {
        for (const RuleVariant& variant : rule.variants) {
            for (const RulePart& part : variant.parts) {
                placed += part.prefab.number();
            }
        }
    }
    const Name layer(set.layer);
    return level.objects.idsWhere([&](const Object& art) {
        return art.fields.layer() == layer && !placed.contains(art.prefab.number()) && !isOverride(art);
    });
}

/// Makes overrides of foreign art, which was typed if the rules have not changed. Where the rules' own art is
/// missing under it, it may instead come from a merge with a branch that had other rules, and is left alone.
void overrideTypedArt(Level& level, const Palette& palette) {
    ObjectIds foreign;
    for (const RuleSet& set : ruleSetsOf(palette).value_or(RuleSets())) {
        std::ranges::copy(foreignArtOf(level, set), std::back_inserter(foreign));
    }
    if (foreign.empty()) {
        return;
    }
    std::ranges::sort(foreign);
    Level without = level;
    without.assets = {};
    without.objects.change(foreign, [](const Object&) { return Object(); });
    const ObjectStore fresh = dressed(without, palette).value_or(without).objects;
    const auto spotOf = [&](const Object& art) {
        const Cell cell = level.grid.cellOf(art.position);
        return std::tuple(art.fields.layer().number(), cell.u, cell.v);
    };
    std::set<std::tuple<std::uint32_t, int, int>> missing;
    for (const Object& art : fresh.at(fresh.differences(without.objects))) {
        missing.insert(spotOf(art));
    }
    std::erase_if(foreign, [&](ObjectId id) { return missing.contains(spotOf(level.objects[id])); });
    level.objects.change(foreign, asOverride);
}

void removeArtOn(Level& level, Name layer) {
    const ObjectIds ids =
        level.objects.idsWhere([&](const Object& art) { return art.fields.layer() == layer; });
    level.objects.change(ids, [](Object art) {
        if (!isOverride(art)) {
            return Object();
        }
        art.fields = art.fields.without("override");
        return art;
    });
}

/// Makes the level's dressing list exactly the project's sets, and removes the art of any others. Returns the
/// layers that were added.
QStringList adoptProjectLayers(Level& level, LevelDressing& dressing, const Palette& palette) {
    QStringList layers = dressingLayersOf(palette);
    for (const QString& layer : dressing.layers.keys()) {
        if (!layers.removeOne(layer)) {
            removeArtOn(level, Name(layer));
            dressing.layers.remove(layer);
        }
    }
    for (const QString& layer : layers) {
        dressing.layers[layer] = {};
    }
    setDressing(level, dressing);
    return layers;
}

Result<> runWholeLayer(Level& level, const SetPlan& set, PrefabTable& prefabs, std::vector<Vec3>& erased,
                       bool isNew) {
    LayerPass pass(set, level, prefabs, erased);
    return pass.includeWholeLevel().and_then([&] {
        const ObjectIds handmade = isNew ? pass.unexpectedArt() : ObjectIds();
        if (handmade.empty()) {
            return pass.run();
        }
        level.objects.change(handmade, asOverride);
        return runWholeLayer(level, set, prefabs, erased, false);
    });
}

Result<> includeChanges(LayerPass& pass, const SetPlan& set, const Objects& changed,
                        const std::vector<Vec3>& wasErased, const std::vector<Vec3>& erased) {
    Result<> taken;
    for (auto object = changed.begin(); taken && object != changed.end(); ++object) {
        taken = pass.includeAround(*object);
    }
    // Spots are added at the end, so the two lists usually begin alike.
    const auto [was, now] = std::ranges::mismatch(wasErased, erased);
    for (const std::span<const Vec3> spots :
         {std::span(was, wasErased.end()), std::span(now, erased.end())}) {
        for (const Vec3 spot : spots) {
            const QPoint cell = set.cellOfArt(spot);
            taken = taken.and_then([&] { return pass.includeCells(grownBy({cell, cell}, 1)); });
        }
    }
    return taken;
}

} // namespace

Result<Level> dressed(Level level, const Palette& palette) {
    if (!hasRuleSets(palette)) {
        return fail("the project has no dressing rules yet");
    }
    if (wasDressedByRulesOf(level, palette)) {
        overrideTypedArt(level, palette);
    }
    level.sections[dressedBySection] = rulesDigestOf(palette);
    LevelDressing dressing = dressingOf(level).value_or(startingDressing(level));
    const QStringList fresh = adoptProjectLayers(level, dressing, palette);
    const auto plan = dressingPlanOf(level, dressing, palette);
    if (!plan) {
        return fail(plan.error());
    }
    PrefabTable prefabs(palette);
    for (const SetPlan& set : (*plan)->sets) {
        const QString layer = set.layer.text();
        if (const Result<> ran =
                runWholeLayer(level, set, prefabs, dressing.layers[layer].erased, fresh.contains(layer));
            !ran) {
            return fail(ran.error());
        }
    }
    setDressing(level, dressing);
    rememberDressed(level, *plan, dressing);
    return level;
}

bool wasDressedByRulesOf(const Level& level, const Palette& palette) {
    return isDressed(level) && level.sections[dressedBySection] == rulesDigestOf(palette);
}

Result<Level> redressed(const Level& level, const Palette& palette) {
    return isDressed(level) && hasRuleSets(palette) ? dressed(level, palette) : level;
}

Result<> keepDressed(Level& level, const Palette& palette, const Level& indexed,
                     const std::function<const SpatialIndex&()>& index) {
    std::optional<LevelDressing> dressing = dressingOf(level);
    if (!dressing || !hasRuleSets(palette)) {
        return {};
    }
    const DressedState last = lastDressed(level);
    const auto plan = dressingPlanOf(level, *dressing, palette);
    const std::optional<ObjectIds> ids =
        plan && *plan == last.plan ? level.objects.differencesUpTo(last.objects, mostIncrementalChanges)
                                   : std::nullopt;
    if (ids && ids->empty() && *dressing == last.dressing) {
        return {};
    }
    const std::optional<ObjectIds> unindexed =
        ids && level.grid == indexed.grid
            ? level.objects.differencesUpTo(indexed.objects, mostIncrementalChanges)
            : std::nullopt;
    if (!ids || !unindexed) {
        return dressed(level, palette).map([&](Level made) { level = std::move(made); });
    }
    Objects changed = last.objects.at(*ids);
    std::ranges::copy(level.objects.at(*ids), std::back_inserter(changed));
    const LayerPass::Finder find = [&](const Area& area) {
        ObjectIds found = index().candidates(area);
        found.insert(found.end(), unindexed->begin(), unindexed->end());
        return found;
    };
    Level next = level;
    PrefabTable prefabs(palette);
    for (const SetPlan& set : (*plan)->sets) {
        std::vector<Vec3>& erased = dressing->layers[set.layer.text()].erased;
        LayerPass pass(set, next, prefabs, erased);
        if (const Result<> ran =
                includeChanges(pass, set, changed, last.dressing.layers[set.layer.text()].erased, erased)
                    .and_then([&] {
                        pass.gather(find);
                        return pass.run();
                    });
            !ran) {
            return ran;
        }
    }
    level = std::move(next);
    setDressing(level, dressing);
    rememberDressed(level, *plan, *dressing);
    return {};
}

void assumeDressed(const Level& level, const Palette& palette) {
    const std::optional<LevelDressing> dressing = dressingOf(level);
    if (!dressing || lastDressed(level).plan || dressing->layers.keys() != dressingLayersOf(palette)) {
        return;
    }
    if (const auto plan = dressingPlanOf(level, *dressing, palette)) {
        rememberDressed(level, *plan, *dressing);
    }
}

void undress(Level& level) {
    for (const QString& layer : dressingOf(level).value_or(LevelDressing()).layers.keys()) {
        removeArtOn(level, Name(layer));
    }
    setDressing(level, std::nullopt);
    level.sections.remove(dressedBySection);
}

} // namespace levelweft
