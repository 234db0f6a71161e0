#include "ui/features/sketch/import_dialog.h"

#include "core/base/words.h"
#include "core/render/level_picture.h"
#include "core/sketch/legend.h"
#include "core/sketch/mapping.h"
#include "core/sketch/sketch_recipe.h"
#include "ui/features/sketch/mapping_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"
#include "ui/widgets/picture_box.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QEventLoop>
#include <QFileInfo>
#include <QJsonArray>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>

namespace levelweft {
namespace {

constexpr int pictureSide = 1000;

/// The settings that apply to this sketch. The "auto" choices are left out, since they have been resolved by
/// now.
Parameters shownParameters(const Sketch& sketch) {
    Parameters parameters = sketchParameters();
    std::erase_if(parameters, [&](const Parameter& parameter) {
        return parameter.type == Parameter::List || (parameter.name == "shapes" && !sketch.isDrawing());
    });
    for (Parameter& parameter : parameters) {
        if (parameter.name == "plane") {
            parameter.choices.removeAll("auto");
        } else if (parameter.name == "units" && !sketch.isDrawing()) {
            parameter.label = "Pixels per cell";
            parameter.type = Parameter::Integer;
            parameter.minimum = 1;
            parameter.sliderMaximum = 32;
        }
    }
    return parameters;
}

RecipeRequest requestOf(const SketchImport& import) {
    const RecipeState* link = recipeNamed(import.level.recipes, import.recipe);
    RecipeRequest request =
        link ? RecipeRequest::from(*link) : RecipeRequest{.kind = sketchKind, .name = import.recipe};
    request.values = import.values;
    if (link && (linkedSketchPath(*link) != import.values.text("file") ||
                 editionOf(link->data) != import.sketch->edition)) {
        request.data = {};
    }
    return request;
}

/// How many rows of the table would go if stray colors were merged.
qint64 unmergedStrays(const SketchImport& import) {
    if (import.values.text("unmapped") != "keep" || import.sketch->isPhotograph) {
        return 0;
    }
    const auto straysWith = [&](const Values& values) {
        return legendOf(*import.sketch, values, import.palette, {}).map(strayCount).value_or(0);
    };
    return straysWith(Values(import.values).set("unmapped", "merge")) - straysWith(import.values);
}

QBoxLayout* titled(QLabel* title, QWidget* widget) {
    auto* column = new QVBoxLayout;
    column->addWidget(title);
    column->addWidget(widget, 1);
    return column;
}

} // namespace

struct ImportDialog::Preview {
    Result<Legend> legend;
    Result<Regenerated> made;
    QImage picture;
    qint64 strays = 0;
};

ImportDialog::ImportDialog(QWidget& parent, SketchImport import)
    : QDialog(&parent), import_(std::move(import)), sketchBox_(new PictureBox("Sketch")),
      levelBox_(new PictureBox("Resulting level")), levelTitle_(plainLabel("Level")),
      table_(new MappingTable(import_.sketch, import_.palette)),
      form_(new ParameterForm(shownParameters(*import_.sketch))), notes_(new QPlainTextEdit),
      savesToPalette_(new QCheckBox("Save this mapping to the palette")) {
    const QString name = QFileInfo(values().text("file")).fileName();
    const QSizeF page = import_.sketch->page;
    const bool isRelinking = recipeNamed(import_.level.recipes, import_.recipe) != nullptr;
    setWindowTitle((isRelinking ? "Mapping of " : "Import ") + name);
    levelTitle_->setObjectName("import.count");

    auto* pictures = new QHBoxLayout;
    const QString size = QString("%1: %2 x %3 %4")
                             .arg(name, QString::number(page.width()), QString::number(page.height()),
                                  import_.sketch->isDrawing() ? "units" : "pixels");
    pictures->addLayout(titled(plainLabel(size), sketchBox_), 1);
    pictures->addLayout(titled(levelTitle_, levelBox_), 1);
    auto* controls = new QHBoxLayout;
    controls->addLayout(
        titled(hintLabel("Choose what each row becomes, or type a name for a new prefab."), table_), 3);
    controls->addLayout(makeSettings(), 2);
    auto* column = new QVBoxLayout(this);
    column->addLayout(pictures, 1);
    // Equal shares, so that the table does not move when a suggestion comes or goes.
    column->addLayout(controls, 1);
    accept_ = addDialogButtons(*this, isRelinking ? "Apply" : "Import");
    accept_->setFocus();
    resize(1040, 700);

    connect(table_, &MappingTable::ruleChosen, this, &ImportDialog::chooseRule);
    connect(table_, &MappingTable::pointedAt, this, &ImportDialog::showSketch);
    connect(form_, &ParameterForm::edited, this,
            [this](const QString& setting) { choose(setting, form_->values().json()[setting]); });
    showSketch({});
    refresh();
}

bool ImportDialog::savesToPalette() const {
    return savesToPalette_->isChecked();
}

QBoxLayout* ImportDialog::makeSettings() {
    notes_->setAccessibleName("Notes");
    notes_->setReadOnly(true);
    notes_->setMinimumHeight(fontMetrics().lineSpacing() * 3);
    notes_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    notes_->setPlaceholderText("Nothing was left out.");
    savesToPalette_->setToolTip("Sketches in these colors will then import without questions.");
    auto* column = new QVBoxLayout;
    column->addWidget(form_);
    addSuggestions(*column);
    column->addWidget(notes_);
    column->addWidget(savesToPalette_);
    return column;
}

void ImportDialog::addSuggestions(QBoxLayout& layout) {
    // A suggestion's text is empty while it does not apply.
    const auto suggest = [&](const QString& id, const std::function<QString(const Preview&)>& textOf,
                             const std::function<void()>& take) {
        auto* button = new QPushButton(icon("notice"), {});
        button->setObjectName(id);
        button->setAutoDefault(false);
        layout.addWidget(button);
        button->hide();
        connect(button, &QPushButton::clicked, this, take);
        suggestionUpdaters_.emplace_back([button, textOf](const Preview& preview) {
            button->setText(textOf(preview));
            button->setVisible(!button->text().isEmpty());
        });
    };
    const auto strayText = [](const Preview& preview) {
        constexpr qint64 fewestWorthMerging = 3;
        return preview.strays < fewestWorthMerging
                   ? QString()
                   : counted(preview.strays, "color") + " look like strays: merge them";
    };
    suggest("import.merge", strayText, [this] { choose("unmapped", "merge"); });
    const Sketch& sketch = *import_.sketch;
    if (const std::optional<std::size_t> background = sketch.likelyBackground()) {
        const QString key = sketch.keys[*background].text;
        const auto text = [key, at = *background](const Preview& preview) {
            return (*preview.legend)[at].object.exists() ? key + " looks like the background: ignore it"
                                                         : QString();
        };
        suggest("import.background", text, [this, key] { chooseRule("map", key, ""); });
    }
    if (const double factor = sketch.scaleFactor(); factor > 1) {
        const auto text = [this, factor](const Preview&) {
            return values().number("units") == factor
                       ? QString()
                       : QString("Pixel art scaled up %1 times: one cell per block").arg(factor);
        };
        suggest("import.scale", text, [this, factor] { choose("units", factor); });
    }
}

void ImportDialog::choose(const QString& setting, const QJsonValue& value) {
    import_.values.set(setting, value);
    refresh();
}

void ImportDialog::chooseRule(const QString& setting, const QString& key,
                              const std::optional<QString>& value) {
    choose(setting, QJsonArray::fromStringList(withRule(values().list(setting), key, value)));
}

void ImportDialog::showSketch(const std::vector<bool>& highlighted) {
    drawing_.start([sketch = import_.sketch, highlighted](
                       const Progress&) { return sketch->picture({pictureSide, pictureSide}, highlighted); },
                   [this](const QImage& picture) { sketchBox_->setPicture(picture); });
}

void ImportDialog::refresh() {
    form_->setValues(values());
    const auto work = [import = import_, background = canvasColor().rgb()](const Progress& progress) {
        Preview preview{legendOf(*import.sketch, import.values, import.palette, {}),
                        regenerate(import.level, requestOf(import), import.palette, progress)};
        preview.strays = unmergedStrays(import);
        if (preview.made) {
            preview.picture =
                renderLevel(preview.made->level, import.palette, pictureSide, {}, background).image;
        }
        return preview;
    };
    previewing_.start(
        work, [this](const Preview& preview) { showPreview(preview); },
        [this](const Error& error) { showPreview({fail(error), fail(error)}); });
}

void ImportDialog::showPreview(const Preview& preview) {
    if (preview.legend) {
        table_->showLegend(*preview.legend);
        for (const auto& showSuggestion : suggestionUpdaters_) {
            showSuggestion(preview);
        }
    }
    made_ = preview.made.value_or(Regenerated());
    levelBox_->setPicture(preview.picture);
    levelTitle_->setText(preview.made
                             ? "Level: " + counted(static_cast<qint64>(made_.level.objects.count()), "object")
                             : "No level: see the message below");
    QPalette colored = palette();
    if (!preview.made) {
        colored.setColor(QPalette::Text, QColor(colors::error));
    }
    notes_->setPalette(colored);
    notes_->setPlainText(preview.made ? made_.notes.join('\n')
                                      : capitalized(preview.made.error().cause) + '.');
    accept_->setEnabled(preview.made.has_value());
}

void ImportDialog::keyPressEvent(QKeyEvent* event) {
    // Enter in a setting applies it to the preview, and must not close the dialog.
    if (event->key() == Qt::Key_Escape || !form_->isAncestorOf(focusWidget())) {
        QDialog::keyPressEvent(event);
    }
}

void ImportDialog::accept() {
    while (previewing_.isBusy()) {
        QEventLoop().processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
    if (!made_.level.recipes.empty()) {
        QDialog::accept();
    }
}

} // namespace levelweft
