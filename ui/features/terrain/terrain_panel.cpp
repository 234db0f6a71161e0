#include "core/base/words.h"
#include "core/generate/terrain/terrain_parameters.h"
#include "core/generate/terrain/terrain_recipe.h"
#include "core/render/land/relief.h"
#include "ui/features/recipes/recipe_page.h"
#include "ui/features/terrain/heightmap_preview.h"
#include "ui/features/terrain/path_tool.h"
#include "ui/features/terrain/scatter_page.h"
#include "ui/features/terrain/terrain_tabs.h"
#include "ui/view3d/view3d.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QTabBar>

namespace levelweft {
namespace {

struct SculptButton {
    SculptBrush::Kind kind;
    const char* name;
    const char* hint;
};

constexpr std::array<SculptButton, 4> sculptButtons = {{
    {SculptBrush::Raise, "raise", "Drag to raise the ground. The right button lowers it."},
    {SculptBrush::Lower, "lower", "Drag to lower the ground. The right button raises it."},
    {SculptBrush::Flatten, "flatten", "Drag to level the ground to its height where you start."},
    {SculptBrush::Smooth, "smooth", "Drag to smooth the ground."},
}};

Parameters toolParameters() {
    return {{.name = "brush-radius",
             .label = "Brush radius",
             .type = Parameter::Integer,
             .initial = 24,
             .minimum = 1,
             .maximum = 256,
             .sliderMaximum = 128,
             .help = "The brush's radius, in samples."},
            {.name = "brush-strength",
             .label = "Strength",
             .type = Parameter::Number,
             .initial = 0.5,
             .minimum = 0.01,
             .maximum = 1,
             .help = "How fast the brush works."},
            {.name = "relief",
             .label = "Canvas shows",
             .type = Parameter::Choice,
             .initial = reliefNames().first(),
             .choices = reliefNames(),
             .help = "What the canvas and thumbnails show of a heightmap."}};
}

/// The recipe's form with the sculpting tools, and a tab for each of the terrain's lists.
class TerrainPanel : public RecipePage {
public:
    explicit TerrainPanel(Shell& shell) : RecipePage(shell, terrainKind), shell_(shell) {
        shaping_->setContentsMargins({});
        addSculptButtons();
        addResetButtons();
        shaping_->addWidget(mapsHint_);
        addTabs();
        connect(tools_, &ParameterForm::edited, this, &TerrainPanel::applyTools);
        connect(&RecipesPanel::of(shell), &RecipesPanel::chosenChanged, this, &TerrainPanel::showTools);
        connect(&sculpting_->runner, &RecipeRunner::failed, this,
                [&shell](const Error& error) { shell.say(capitalized(error.text())); });
        applyTools({});
    }

protected:
    RecipeRequest previewOf(const RecipeRequest& request) const override {
        return draftOf(request, shell_.session().committed());
    }

private:
    void addTabs() {
        auto* bar = new QTabBar;
        bar->setObjectName("terrain.tabs");
        bar->setAccessibleName("Parts of the terrain");
        extras().addWidget(bar);
        extras().addWidget(tools_);
        QWidget* paths = newPathsTab(shell_, *this);
        const std::vector<std::pair<QString, QWidget*>> tabs = {
            {"Shape", shaping_->parentWidget()},
            {"Paths", paths},
            {"Layers", newLayersTab(shell_, *this, sculpting_)},
            {"Plants", newPlantsTab(shell_, *this, sculpting_)}};
        for (const auto& [title, tab] : tabs) {
            const int index = bar->addTab(title);
            extras().addWidget(tab);
            tab->setVisible(index == 0);
            // Activating a tool by its key brings its tab forward.
            for (QToolButton* button : tab->findChildren<QToolButton*>()) {
                if (const QAction* tool = button->defaultAction(); tool && tool->isCheckable()) {
                    connect(tool, &QAction::triggered, bar, [bar, index] { bar->setCurrentIndex(index); });
                }
            }
        }
        connect(bar, &QTabBar::currentChanged, this, [this, tabs, paths](int current) {
            for (const auto& [title, tab] : tabs) {
                tab->setVisible(tab == tabs[current].second);
            }
            tools_->setVisible(tabs[current].second != paths);
            showForms(current == 0);
        });
    }

    void addSculptButtons() {
        auto* row = new QHBoxLayout;
        for (const SculptButton& entry : sculptButtons) {
            QAction* action =
                shell_.addTool({.id = QString("terrain.") + entry.name,
                                .text = capitalized(entry.name) + " Ground",
                                .menu = "Generate/Sculpt",
                                .section = 20,
                                .icon = entry.name,
                                .keys = {QString::number(entry.kind + 1)}},
                               entry.hint, std::make_shared<SculptTool>(sculpting_, entry.kind));
            addEqualButton(*row, action, capitalized(entry.name), Qt::ToolButtonTextUnderIcon);
        }
        shaping_->addLayout(row);
        connect(&shell_.workspace(), &Workspace::currentChanged, this, [this] {
            Tool* tool = shell_.canvasKit().tool();
            if ((dynamic_cast<SculptTool*>(tool) || dynamic_cast<PathTool*>(tool)) && !hasRecipe()) {
                shell_.commands().find("tool.brush")->setChecked(true);
            }
        });
    }

    void addResetButtons() {
        auto* row = new QHBoxLayout;
        const auto add = [&](const QString& caption, ActionSpec spec) {
            spec.menu = "Generate";
            spec.section = 20;
            addEqualButton(*row, shell_.addCommand(std::move(spec)), caption, Qt::ToolButtonTextOnly);
        };
        add("Clear Sculpting", {.id = "terrain.clear",
                                .text = "Clear Sculpting",
                                .enabledWhen = [this] { return request().data.contains("sculpted"); },
                                .run =
                                    [this] {
                                        RecipeRequest cleared = request();
                                        cleared.data.remove("sculpted");
                                        run("Clear the sculpting", cleared);
                                    }});
        add("Reset to Preset", {.id = "terrain.reset",
                                .text = "Reset Terrain to Preset",
                                .enabledWhen = [this] { return hasRecipe(); },
                                .run = [this] { resetToPreset(); }});
        shaping_->addLayout(row);
    }

    /// Keeps the seed, the output settings and the lists, which are not part of a preset's look.
    void resetToPreset() {
        Values values = presetValues(form().values().text("preset"));
        for (const Parameter& parameter : terrainParameters()) {
            if (parameter.group == "Output" || parameter.type == Parameter::List ||
                parameter.name == "seed") {
                values.set(parameter.name, form().values().json()[parameter.name]);
            }
        }
        RecipeRequest reset = request();
        reset.values = values;
        reset.data = terrainRequest(values, reset.data).data;
        run("Reset the terrain to its preset", reset);
    }

    void applyTools(const QString& edited) {
        sculpting_->brush.radius = tools_->values().number("brush-radius");
        sculpting_->brush.strength = tools_->values().number("brush-strength");
        if (Session* session = shell_.workspace().current(); session && edited == "relief") {
            const auto relief = static_cast<Relief>(reliefNames().indexOf(tools_->values().text("relief")));
            session->edit("Change what the canvas shows", [&](Level& level) { setRelief(level, relief); });
        }
    }

    void showTools() {
        preview_->showSource(request().data.value("source").toObject());
        if (const Session* session = shell_.workspace().current()) {
            const QString name = reliefNames()[static_cast<int>(reliefOf(session->committed()))];
            tools_->setValues(Values(tools_->values()).set("relief", name));
            mapsHint_->setVisible(!hasRecipe() || state()->values.text("style") == "heightmap");
        }
    }

    Shell& shell_;
    std::shared_ptr<SharedSculptState> sculpting_ = std::make_shared<SharedSculptState>();
    QVBoxLayout* shaping_ = new QVBoxLayout(new QWidget);
    ParameterForm* tools_ = new ParameterForm(toolParameters());
    HeightmapPreview* preview_ = new HeightmapPreview(form());
    QLabel* mapsHint_ = hintLabel(
        "Saving the level also writes its heightmap and other maps, in a terrain folder beside it.");
};

} // namespace

void installTerrainPanel(Shell& shell) {
    auto* panel = new TerrainPanel(shell);
    const auto addTerrain = [&shell] {
        const Level& level = shell.session().committed();
        const bool isSideOn = level.grid.plane == Plane::XY && !level.objects.isEmpty();
        const QJsonObject values{{"style", isSideOn ? "profile" : "heightmap"},
                                 {"spacing", level.grid.cellSize}};
        RecipesPanel::of(shell).add({terrainKind, Values(values)}, isSideOn);
    };
    RecipesPanel::of(shell).addStarter("Terrain", {.id = "terrain.add",
                                                   .text = "Add a &Terrain",
                                                   .icon = "terrain",
                                                   .enabledWhen = [panel] { return !panel->hasRecipe(); },
                                                   .run = addTerrain});
    addScatterPage(shell);
    const auto newTerrain = [&shell, panel] {
        panel->startNewLevel();
        if (View3D::isAvailable()) {
            shell.commands().find("view.3d")->setChecked(true);
        }
    };
    shell.addCommand({.id = "terrain.new",
                      .text = "New &Terrain Level",
                      .menu = "Generate",
                      .needsLevel = false,
                      .run = newTerrain});
    shell.addWelcomeTile({50, "Terrain",
                          "Drag sliders to shape plains, mountains and forests, and fly over them.",
                          "terrain", newTerrain});
}

} // namespace levelweft
