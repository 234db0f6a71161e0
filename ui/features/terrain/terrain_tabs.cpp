#include "ui/features/terrain/terrain_tabs.h"

#include "core/base/words.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "ui/features/terrain/path_tool.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QFileDialog>
#include <QFormLayout>
#include <QInputDialog>
#include <QPushButton>
#include <QRegularExpression>

namespace levelweft {
namespace {

struct PathButton {
    const char* id;
    const char* kind;
    const char* text;
    const char* caption;
    const char* hint;
};

constexpr std::array<PathButton, 4> pathButtons = {{
    {"road", "road", "Draw a Road", "Road", "Click along the road, and right-click to end it."},
    {"river", "river", "Draw a River", "River", "Click along the river, and right-click to end it."},
    {"line", "line", "Draw a Line to Lay Things Along", "Line",
     "Click along the line, right-click to end it, and choose a prefab under Lay along it."},
    {"way", "road", "Road from Here to There", "Find Way",
     "Click where the road begins, and then where it ends."},
}};

void offerPrefabs(Shell& shell, QComboBox& box) {
    if (const Session* session = shell.workspace().current()) {
        listPrefabs(box, session->palette());
    }
}

QIcon swatchOf(const Values& layer) {
    QPixmap swatch(16, 16);
    swatch.fill(QColor(layer.text("color")));
    return swatch;
}

/// `text` without what an entry's name cannot hold.
QString asEntryName(QString text) {
    static const QRegularExpression others("[^\\w.-]", QRegularExpression::UseUnicodePropertiesOption);
    return text.replace(others, "_").left(60);
}

/// Adds the brush for the chosen entry, at the left of the editor's buttons.
void addPaintTool(Shell& shell, ListEditor& editor, const std::shared_ptr<SharedSculptState>& shared,
                  SculptBrush::Kind kind, ActionSpec spec, const QString& hint) {
    spec.menu = "Generate/Sculpt";
    spec.section = 21;
    const auto subject = [&editor] { return editor.chosen() ? editor.chosen()->text("name") : QString(); };
    QAction* action =
        shell.addTool(std::move(spec), hint, std::make_shared<SculptTool>(shared, kind, subject));
    action->setIconText("Paint");
    editor.buttons().insertWidget(0, actionButton(action));
}

void addAddButton(ListEditor& editor, const QString& text, const std::function<void()>& add) {
    editor.buttons().insertWidget(editor.buttons().count() - 1, iconButton("add", text, add));
}

void addLookButtons(ListEditor& editor) {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const std::function<void()>& clicked) {
        auto* button = new QPushButton(text);
        QObject::connect(button, &QPushButton::clicked, &editor, clicked);
        row->addWidget(button);
        return button;
    };
    QPushButton* color = add("Color...", [&editor] {
        if (const QColor chosen = QColorDialog::getColor(QColor(editor.chosen()->text("color")), &editor);
            chosen.isValid()) {
            editor.changeChosen("color", chosen.name());
        }
    });
    add("Texture...", [&editor] {
        if (const QString path = QFileDialog::getOpenFileName(&editor, "The Layer's Texture");
            !path.isEmpty()) {
            editor.changeChosen("texture", path);
        }
    });
    QToolButton* plain =
        iconButton("close", "Take the texture off", [&editor] { editor.changeChosen("texture", ""); });
    row->addWidget(plain);
    editor.extras().addRow(row);
    QObject::connect(&editor, &ListEditor::shown, color, [&editor, color, plain] {
        const bool hasTexture = editor.chosen() && !editor.chosen()->text("texture").isEmpty();
        color->setEnabled(!hasTexture);
        plain->setEnabled(hasTexture);
    });
}

} // namespace

void addEqualButton(QHBoxLayout& row, QAction* action, const QString& caption, Qt::ToolButtonStyle style) {
    action->setIconText(caption);
    QToolButton* button = actionButton(action, style);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row.addWidget(button, 1);
}

QWidget* newPathsTab(Shell& shell, RecipePage& page) {
    auto* editor =
        new ListEditor(shell, page, pathList(), [](const Values& path) { return icon(path.text("kind")); });
    const auto shared = std::make_shared<SharedPathState>();
    shared->choose = [editor](const QString& name) { editor->choose(name); };
    QObject::connect(&shared->runner, &RecipeRunner::failed, editor,
                     [&shell](const Error& error) { shell.say(capitalized(error.text())); });
    auto* row = new QHBoxLayout;
    for (const PathButton& entry : pathButtons) {
        const bool findsWay = &entry == &pathButtons.back();
        const auto tool = std::make_shared<PathTool>(shared, entry.kind, findsWay);
        const QString editing = " Drag a handle or a curve to change it; right-click a handle to remove it.";
        QAction* action = shell.addTool({.id = QString("terrain.") + entry.id,
                                         .text = entry.text,
                                         .menu = "Generate/Paths",
                                         .section = 20,
                                         .icon = entry.id,
                                         .keys = {QString::number(5 + (&entry - pathButtons.data()))}},
                                        entry.hint + (findsWay ? QString() : editing), tool);
        QObject::connect(action, &QAction::toggled, editor, [tool] { tool->endPath(); });
        QObject::connect(&shell.workspace(), &Workspace::currentChanged, editor, [tool] { tool->endPath(); });
        addEqualButton(*row, action, entry.caption, Qt::ToolButtonTextUnderIcon);
    }
    static_cast<QBoxLayout*>(editor->layout())->insertLayout(0, row);
    editor->addNameBox("surface", "Painted with", [&page](QComboBox& box) {
        box.clear();
        box.addItems({"auto", "none"});
        for (const Values& layer : layerList().read(page.request().values).value_or(ListEntries())) {
            box.addItem(swatchOf(layer), layer.text("name"));
        }
    });
    editor->addNameBox("along", "Lay along it", [&shell](QComboBox& box) {
        offerPrefabs(shell, box);
        box.insertItem(0, QString());
    });
    return editor;
}

QWidget* newLayersTab(Shell& shell, RecipePage& page, const std::shared_ptr<SharedSculptState>& shared) {
    auto* editor = new ListEditor(shell, page, layerList(), swatchOf);
    addPaintTool(shell, *editor, shared, SculptBrush::PaintLayer,
                 {.id = "terrain.paintLayer", .text = "Paint a Ground Layer", .icon = "brush", .keys = {"9"}},
                 "Drag to paint the chosen layer on the ground. The right button takes paint off.");
    addAddButton(*editor, "Add a layer", [editor] {
        const QString name = QInputDialog::getText(editor, "Add a Layer", "Name:", QLineEdit::Normal,
                                                   freeEntryName(editor->entries(), "Dirt"))
                                 .trimmed();
        if (!name.isEmpty()) {
            editor->add(layerList().entryNamed(freeEntryName(editor->entries(), asEntryName(name))));
        }
    });
    addLookButtons(*editor);
    editor->addNameBox("tile", "As a block", [&shell](QComboBox& box) { offerPrefabs(shell, box); });
    return editor;
}

QWidget* newPlantsTab(Shell& shell, RecipePage& page, const std::shared_ptr<SharedSculptState>& shared) {
    auto* editor = new ListEditor(shell, page, plantList(), [&shell](const Values& plant) {
        return prefabIcon(shell.session().palette().describe(Name(plant.text("prefab"))));
    });
    addPaintTool(
        shell, *editor, shared, SculptBrush::GrowPlant,
        {.id = "terrain.paintPlant", .text = "Paint Where a Plant Grows", .icon = "plant", .keys = {"0"}},
        "Drag to make the chosen plant grow. The right button keeps it out, and Shift takes the paint off.");
    addAddButton(*editor, "Add a plant", [&shell, editor] {
        QDialog dialog(editor);
        dialog.setWindowTitle("Add a Plant");
        auto* box = new QComboBox;
        box->setAccessibleName("Prefab");
        box->setEditable(true);
        offerPrefabs(shell, *box);
        (new QFormLayout(&dialog))->addRow("Prefab", box);
        addDialogButtons(dialog, "Add");
        if (dialog.exec() == QDialog::Accepted && !box->currentText().trimmed().isEmpty()) {
            const QString prefab = box->currentText().trimmed();
            editor->add(plantList()
                            .entryNamed(freeEntryName(editor->entries(), asEntryName(prefab)))
                            .set("prefab", prefab));
        }
    });
    editor->addNameBox("prefab", "Prefab", [&shell](QComboBox& box) { offerPrefabs(shell, box); });
    return editor;
}

} // namespace levelweft
