#include "ui/panels/sketch/import_dialog.h"

#include "core/base/words.h"
#include "core/render/level_picture.h"
#include "core/sketch/legend.h"
#include "core/sketch/mapping.h"
#include "core/sketch/sketch_recipe.h"
#include "ui/panels/sketch/mapping_table.h"
#include "ui/panels/sketch/picture_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"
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

/// The settings that mean something for this sketch, without the automatic values, which are settled by now.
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
};

ImportDialog::ImportDialog(QWidget& parent, SketchImport import)
    : QDialog(&parent), import_(std::move(import)), sketchBox_(new PictureBox("Sketch")),
      levelBox_(new PictureBox("Resulting level")), levelTitle_(plainLabel("Level")),
      table_(new MappingTable(import_.sketch, import_.palette)),
      form_(new ParameterForm(shownParameters(*import_.sketch))), notes_(new QPlainTextEdit),
      savesToPalette_(new QCheckBox("Save this mapping to the palette")) {
    const QString name = QFileInfo(values().text("file")).fileName();
    const QSizeF page = import_.sketch->page;
    const bool isRelinking = !linkedSketchPath(import_.level).isEmpty();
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
    column->addLayout(controls);
    accept_ = addDialogButtons(*this, isRelinking ? "Apply" : "Import");
    accept_->setFocus();
    resize(1040, 700);

    connect(table_, &MappingTable::ruleChosen, this, &ImportDialog::chooseRule);
    connect(table_, &MappingTable::pointedAt, this, &ImportDialog::showSketch);
    connect(form_, &ParameterForm::edited, this, [this](const QString& setting) {
        import_.values.set(setting, form_->values().json()[setting]);
        refresh();
    });
    showSketch({});
    refresh();
}

bool ImportDialog::savesToPalette() const {
    return savesToPalette_->isChecked();
}

QBoxLayout* ImportDialog::makeSettings() {
    notes_->setAccessibleName("Notes");
    notes_->setReadOnly(true);
    notes_->setFixedHeight(fontMetrics().lineSpacing() * 9 / 2);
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
    const auto suggest = [&](const QString& id, const QString& text, const std::function<void()>& take,
                             const std::function<bool(const Legend&)>& isOpen) {
        auto* button = new QPushButton(icon("notice"), text);
        button->setObjectName(id);
        button->setAutoDefault(false);
        layout.addWidget(button);
        button->hide();
        connect(button, &QPushButton::clicked, this, take);
        suggestions_.emplace_back(
            [button, isOpen](const Legend& legend) { button->setVisible(isOpen(legend)); });
    };
    const Sketch& sketch = *import_.sketch;
    if (const std::optional<std::size_t> background = sketch.likelyBackground()) {
        const QString key = sketch.keys[*background].text;
        suggest(
            "import.background", key + " looks like the background: ignore it",
            [this, key] { chooseRule("map", key, ""); },
            [background](const Legend& legend) { return legend[*background].object.exists(); });
    }
    if (const double factor = sketch.scaleFactor(); factor > 1) {
        const auto take = [this, factor] {
            import_.values.set("units", factor);
            refresh();
        };
        suggest("import.scale", QString("Pixel art scaled up %1 times: one cell per block").arg(factor), take,
                [this, factor](const Legend&) { return values().number("units") != factor; });
    }
}

void ImportDialog::chooseRule(const QString& setting, const QString& key,
                              const std::optional<QString>& value) {
    import_.values.set(setting, QJsonArray::fromStringList(withRule(values().list(setting), key, value)));
    refresh();
}

void ImportDialog::showSketch(std::optional<std::size_t> highlighted) {
    drawing_.start([sketch = import_.sketch, highlighted](
                       const Progress&) { return sketch->picture({pictureSide, pictureSide}, highlighted); },
                   [this](const QImage& picture) { sketchBox_->setPicture(picture); });
}

void ImportDialog::refresh() {
    form_->setValues(values());
    const auto work = [import = import_, background = canvasColor().rgb()](const Progress& progress) {
        Preview preview{legendOf(*import.sketch, import.values, import.palette, {}),
                        regenerate(import.level, {sketchKind, import.values}, import.palette, progress)};
        if (preview.made) {
            preview.picture =
                renderLevel(preview.made->level, import.palette, pictureSide, {}, background).image;
        }
        return preview;
    };
    previewing_.start(work, [this](const Preview& preview) { showPreview(preview); });
}

void ImportDialog::showPreview(const Preview& preview) {
    if (preview.legend) {
        table_->showLegend(*preview.legend);
        for (const auto& showSuggestion : suggestions_) {
            showSuggestion(*preview.legend);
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
    // Enter in a setting shows its effect, which is what the dialog is for.
    if (event->key() == Qt::Key_Escape || !form_->isAncestorOf(focusWidget())) {
        QDialog::keyPressEvent(event);
    }
}

void ImportDialog::accept() {
    while (previewing_.isBusy()) {
        QEventLoop().processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
    if (made_.level.recipe) {
        QDialog::accept();
    }
}

} // namespace levelweft
