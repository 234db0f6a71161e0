#include "ui/features/dressing/dressing_edits.h"

#include "core/base/words.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/dressing/setup/kit_guesses.h"
#include "core/edit/dressing/setup/terrain_rules.h"
#include "core/edit/tileset_edits.h"
#include "core/format/tmx/tilesets/terrain_sets.h"
#include "core/project/dressing/kit_models.h"
#include "ui/features/dressing/rules/rule_editor.h"
#include "ui/features/dressing/setup/kit_dialog.h"
#include "ui/features/dressing/setup/sheet_dialog.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>
#include <QInputDialog>

namespace levelweft {
namespace {

/// Changes the project's rules and dresses the level in them. Returns whether that worked.
bool changeRules(Shell& shell, const QString& stepName, const std::function<Result<>(Palette&)>& change) {
    Result<> changed;
    const Result<> stored = shell.session().editPalette(stepName, [&](Palette& project, Level& level) {
        changed = change(project);
        if (changed && !hasRuleSets(project)) {
            undress(level);
        } else if (changed && !isDressed(level)) {
            setDressing(level, startingDressing(level));
        }
    });
    if (!stored || !changed) {
        showError(&shell, "The rules were not changed.", stored ? changed.error() : stored.error());
    }
    return stored && changed;
}

RuleSet ruleSetOn(const Palette& project, const QString& layer) {
    const RuleSets sets = ruleSetsOf(project).value_or(RuleSets());
    const auto found = std::ranges::find(sets, layer, &RuleSet::layer);
    return found == sets.end() ? RuleSet{.layer = layer} : *found;
}

QString freeLayerName(const Session& session, const QString& wanted) {
    return freeName(wanted, " ", [&](const QString& name) {
        return session.layerList().names.contains(name) || dressingLayersOf(session.palette()).contains(name);
    });
}

/// `layer` is empty for rules that are new.
void askForSheetRules(Shell& shell, const SheetSetup& start, bool isCut, const QString& layer) {
    if (const std::optional<SheetSetup> setup =
            askAboutSheet(&shell, shell.session().palette(), start, isCut)) {
        changeRules(
            shell, "Dress " + listed(setup->prefabs) + " in " + setup->sheet.name, [&](Palette& project) {
                return addSheetRules(project, *setup, layer.isEmpty() ? artLayerFor(setup->prefabs) : layer);
            });
    }
}

void askForKitRules(Shell& shell, const KitSetup& start, const QString& layer) {
    const Session& session = shell.session();
    const QString folder = session.project().folder();
    if (const std::optional<FilledKit> kit = askToFillKit(&shell, session.palette(), folder, start)) {
        changeRules(shell, "Dress in a 3D kit", [&](Palette& project) {
            return addKit(project, kit->setup, kit->newPrefabs, layer, folder, kit->copies);
        });
    }
}

void addTerrains(Shell& shell, const Tileset& tileset) {
    std::vector<Name> prefabs;
    if (changeRules(shell, "Add the terrains of " + tileset.name, [&](Palette& project) {
            return addTerrainRules(project, tileset).map([&](const std::vector<Name>& added) {
                prefabs = added;
            });
        })) {
        shell.workspace().choosePrefabs({prefabs.front()});
        shell.say(QString("Added %1 to the palette. Paint with them, and the transitions follow.")
                      .arg(counted(std::ssize(prefabs), "terrain")));
    }
}

/// Asks for a sheet, and returns a path or the name of one of the project's tilesets. Empty when the designer
/// cancels.
QString chooseSheet(Shell& shell) {
    const QString another = "Another file...";
    QStringList names;
    std::ranges::transform(shell.session().palette().tilesets, std::back_inserter(names), &Tileset::name);
    bool isChosen = true;
    const QString name = names.isEmpty() ? another
                                         : QInputDialog::getItem(&shell, "Dress in a Sheet", "Sheet",
                                                                 names << another, 0, false, &isChosen);
    if (!isChosen || name != another) {
        return isChosen ? name : QString();
    }
    return QFileDialog::getOpenFileName(&shell, "Choose a Sheet", shell.files().startFolder(),
                                        "Sheets and Tiled tilesets (*." + sheetExtensions().join(" *.") +
                                            " *.tsx *.tsj)");
}

/// The part of the level in view, without its art, for previewing rules. `layer` is switched on in it.
LevelExcerpt excerptInView(Shell& shell, const QString& layer) {
    constexpr double mostCellsAcross = 40;
    const Session& session = shell.session();
    const Level& whole = session.level();
    const double cell = whole.grid.cellSize * dressingOf(whole).value_or(LevelDressing()).tileSize;
    const auto intersectionOrOther = [](const Area& one, const Area& other) {
        return one.touches(other) ? Area{std::max(one.left, other.left), std::max(one.bottom, other.bottom),
                                         std::min(one.right, other.right), std::min(one.top, other.top)}
                                  : other;
    };
    const Area seen = intersectionOrOther(session.index().bounds().grown(cell), shell.canvas().visibleArea());
    LevelExcerpt excerpt{{.grid = whole.grid, .recipes = whole.recipes, .sections = whole.sections},
                         intersectionOrOther(seen, Area::around(seen.center(), cell * mostCellsAcross / 2))};
    const ArtLayers artLayers(whole);
    ObjectIds ids = session.index().candidates(excerpt.window.grown(cell * 2 * RuleTerm::farthest));
    std::erase_if(ids, [&](ObjectId id) {
        return artLayers.holds(whole.objects[id]) || !session.storey().holds(whole.objects[id]);
    });
    std::ranges::sort(ids);
    ids.resize(std::min(ids.size(), 2 * SpatialIndex::crowdedCount));
    excerpt.level.objects.append(whole.objects.at(ids));
    if (std::optional<LevelDressing> dressing = dressingOf(whole);
        dressing && dressing->layers.contains(layer)) {
        dressing->layers[layer].isOff = false;
        setDressing(excerpt.level, dressing);
    }
    return excerpt;
}

} // namespace

void dressInSheet(Shell& shell, Name prefab, const QString& path) {
    const QString chosen = path.isEmpty() ? chooseSheet(shell) : path;
    if (chosen.isEmpty()) {
        return;
    }
    const Palette& project = shell.session().palette();
    const Tileset* known = project.findTileset(chosen);
    const bool isCut = known || tmx::isTilesetFile(chosen);
    Result<Tileset> sheet =
        known ? *known : (isCut ? tmx::readTilesetFile(chosen, project) : tilesetAt(chosen));
    if (!sheet) {
        showError(&shell, "The sheet was not added.", sheet.error());
    } else if (hasTerrainSets(*sheet)) {
        addTerrains(shell, *sheet);
    } else {
        askForSheetRules(shell, {prefab.isEmpty() ? QStringList() : QStringList(prefab.text()), *sheet},
                         isCut, {});
    }
}

void dressInKit(Shell& shell) {
    const Session& session = shell.session();
    askForKitRules(shell, kitSetupFor(session.level(), session.palette()), freeLayerName(session, "Kit"));
}

void addRuleLayer(Shell& shell) {
    const QString name = QInputDialog::getText(&shell, "New Rules", "The layer that they fill",
                                               QLineEdit::Normal, freeLayerName(shell.session(), "Details"))
                             .simplified();
    if (!name.isEmpty()) {
        editRules(shell, dressingLayersOf(shell.session().palette()).contains(name)
                             ? name
                             : freeLayerName(shell.session(), name));
    }
}

void setUpAgain(Shell& shell, const QString& layer) {
    const Palette& project = shell.session().palette();
    const RuleSet set = ruleSetOn(project, layer);
    if (const std::optional<SheetSetup> sheet = sheetSetupOf(set, project)) {
        askForSheetRules(shell, *sheet, false, layer);
    } else if (const std::optional<KitSetup> kit = kitSetupOf(set)) {
        askForKitRules(shell, *kit, layer);
    } else {
        editRules(shell, layer);
    }
}

void editRules(Shell& shell, const QString& layer, int rule) {
    const RuleSet start = ruleSetOn(shell.session().palette(), layer);
    std::optional<RuleSet> set =
        askAboutRules(&shell, shell.session().palette(), start, rule, excerptInView(shell, layer));
    if (set && *set != start) {
        // After a hand edit the stored sheet or kit setup no longer describes these rules.
        set->setup = {};
        changeRules(shell, "Edit the rules of " + layer, [&](Palette& project) {
            putRuleSet(project, *set);
            return Result<>();
        });
    }
}

void removeRuleLayer(Shell& shell, const QString& layer) {
    if (confirm(&shell, "Remove the rules of " + layer + " from the project?",
                "Each level loses their art when it is next dressed. To leave them out of this level only, "
                "untick them.",
                "Remove")) {
        changeRules(shell, "Remove the rules of " + layer, [&](Palette& project) {
            removeRuleSet(project, layer);
            project.layers.removeAll(layer);
            return Result<>();
        });
    }
}

void dressLevel(Shell& shell) {
    Session& session = shell.session();
    if (const Result<Level> made = dressed(session.committed(), session.palette())) {
        session.replace("Dress the level", *made);
        const ArtLayers artLayers(*made);
        if (!made->objects.isEmpty() &&
            made->objects.idsWhere([&](const Object& object) { return artLayers.holds(object); }).empty()) {
            QStringList names;
            for (const auto& [name, count] : prefabCounts(*made)) {
                names += name.text();
            }
            session.addNotice(
                {"noRuleFits", "No rule dresses this level's prefabs: " + listed(names, 4) +
                                   ". Add them under Dresses in the sheet's setup, or use Edit > "
                                   "Replace Prefab."});
        }
    } else {
        showError(&shell, "The level was not dressed.", made.error());
    }
}

void changeDressing(Shell& shell, const QString& stepName,
                    const std::function<void(LevelDressing&)>& change) {
    shell.session().edit(stepName, [&](Level& level) {
        if (std::optional<LevelDressing> dressing = dressingOf(level)) {
            change(*dressing);
            setDressing(level, dressing);
        }
    });
}

} // namespace levelweft
