#include "ui/features/palette/prefab_dialog.h"

#include "core/base/decimal.h"
#include "core/base/words.h"
#include "core/model/palette/palette_json.h"
#include "core/render/prefab_art.h"
#include "ui/features/palette/declarations_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QColorDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QImageReader>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace levelweft {
namespace {

/// Rejects any keystroke that would make an invalid prefab name, and says why.
class NameValidator : public QValidator {
public:
    NameValidator(QLabel& message, QObject* parent) : QValidator(parent), message_(message) {}

    State validate(QString& text, int& /*position*/) const override {
        // A space at the end may be the middle of a name that is still being typed.
        const QString problem =
            text.isEmpty() ? QString() : Name::problemWith(text.endsWith(' ') ? text + 'x' : text);
        if (!problem.isEmpty()) {
            message_.setText(capitalized(problem) + '.');
        }
        return problem.isEmpty() ? Acceptable : Invalid;
    }

private:
    QLabel& message_;
};

class PrefabDialog : public QDialog {
public:
    static constexpr int removed = 2;

    PrefabDialog(QWidget* parent, Palette palette, Prefab original, QString folder)
        : QDialog(parent), palette_(std::move(palette)), original_(std::move(original)),
          folder_(std::move(folder)) {
        const bool isNew = original_.name.isEmpty();
        setWindowTitle(isNew ? "Add a Prefab" : "Edit Prefab");
        setMinimumWidth(760);
        auto* column = new QVBoxLayout(this);
        auto* halves = new QHBoxLayout;
        halves->setSpacing(18);
        halves->addLayout(buildForm(), 4);
        halves->addWidget(declarations_, 3);
        column->addLayout(halves);
        column->addWidget(message_);
        accept_ = addDialogButtons(*this, isNew ? "Add" : "Apply");
        if (palette_.find(original_.name)) {
            QPushButton* remove =
                findChild<QDialogButtonBox*>()->addButton("Remove from Palette", QDialogButtonBox::ResetRole);
            connect(remove, &QPushButton::clicked, this, [this] { done(removed); });
        }
        for (const QLineEdit* line : {name_, colors_, sprite_, model_}) {
            connect(line, &QLineEdit::textChanged, this, &PrefabDialog::validateInput);
        }
        validateInput();
    }

    Result<Prefab> prefab() const {
        Prefab edited = original_;
        const QString name = name_->text().trimmed();
        if (const QString problem = Name::problemWith(name); !problem.isEmpty()) {
            return fail(problem);
        }
        if (name != original_.name.text() && std::ranges::any_of(palette_.prefabs, [&](const Prefab& other) {
                return other.name.text() == name;
            })) {
            return fail("the palette has a prefab of this name already");
        }
        const auto colors =
            colorsOf(colors_->text().split(QRegularExpression("[\\s,]+"), Qt::SkipEmptyParts));
        if (!colors) {
            return fail(colors.error());
        }
        // A prefab with no color gets one from its name, so a rename pins the old color.
        const bool isRenamed = !original_.name.isEmpty() && name != original_.name.text();
        edited.colors = colors->empty() && isRenamed ? std::vector{original_.color()} : *colors;
        const Result<ModelFile> model = chosenModel();
        if (!model) {
            return fail(model.error());
        }
        edited.model = *model;
        // A track piece keeps its size in cells when its model is scaled.
        edited.track.cellSize *= exactValue(model->fit().scale) / exactValue(original_.model.fit().scale);
        edited.sprite = pathIn(*sprite_);
        if (edited.sprite != original_.sprite && !edited.sprite.isEmpty() &&
            !QImageReader(edited.sprite).canRead()) {
            return fail(folder_.isEmpty() && QDir::isRelativePath(sprite_->text().trimmed())
                            ? "a relative path starts from the level's folder, so save the level first"
                            : "there is no picture that can be read at " +
                                  QDir::toNativeSeparators(edited.sprite));
        }
        edited.name = Name(name);
        if (isRenamed && original_.tile) {
            edited.tileName = original_.tile->set.prefabName(original_.tile->id);
        }
        // A box that was left alone keeps what the file says, which may differ between the axes.
        if (const int pixels = qRound(cellPixels_->value());
            pixels != std::max(original_.cellPixels.width(), 0)) {
            edited.cellPixels = pixels > 0 ? QSize(pixels, pixels) : QSize();
        }
        edited.pivot =
            edited.cellPixels.isValid() ? QPointF(pivot_[0]->value(), pivot_[1]->value()) : Prefab().pivot;
        edited.art = art_->currentData().toString();
        edited.layer =
            layer_->currentText().trimmed().isEmpty() ? original_.layer : layer_->currentText().trimmed();
        edited.role = static_cast<Role>(role_->currentIndex());
        edited.link = link_->text().trimmed();
        edited.group = group_->currentText().trimmed();
        for (int axis = 0; axis < 3; ++axis) {
            edited.rotation[axis] = typedValue(rotation_[axis]->value());
        }
        edited.height = typedValue(height_->value());
        return declarations_->properties().map([&](const DeclaredProperties& properties) {
            edited.properties = properties;
            return edited;
        });
    }

private:
    Result<ModelFile> chosenModel() const {
        const QString path = pathIn(*model_);
        const ModelFile::Fit& before = original_.model.fit();
        ModelFile::Fit fit{before.rotation, typedValue(modelScale_->value())};
        fit.rotation.y = typedValue(modelTurn_->value());
        if (path.isEmpty() || (path == original_.model.path() && fit == before)) {
            return path.isEmpty() ? ModelFile() : original_.model;
        }
        if (path != original_.model.path() && !(hasModelExtension(path) && QFileInfo(path).isFile())) {
            return fail("there is no glTF, GLB, OBJ or FBX file at " + QDir::toNativeSeparators(path));
        }
        return ModelFile(path, folder_, fit);
    }

    QString pathIn(const QLineEdit& line) const {
        const QString typed = line.text().trimmed();
        return typed.isEmpty() ? QString() : QDir::cleanPath(QDir(folder_).absoluteFilePath(typed));
    }

    void showPath(QLineEdit& line, const QString& path) const {
        line.setText(folder_.isEmpty() || path.isEmpty() ? path : QDir(folder_).relativeFilePath(path));
    }

    /// Shows `path` in `line`, and returns a button that chooses another file for it.
    QToolButton* fileChooser(QLineEdit* line, const QString& path, const QString& text,
                             const QString& filter) {
        showPath(*line, path);
        line->setPlaceholderText("none");
        return iconButton("open", text, [this, line, text, filter] {
            const QString chosen = QFileDialog::getOpenFileName(
                this, text, line->text().isEmpty() ? folder_ : pathIn(*line), filter);
            showPath(*line, chosen.isEmpty() ? pathIn(*line) : chosen);
        });
    }

    /// The layer follows the role until the designer chooses another.
    void followRole() {
        const auto role = static_cast<Role>(role_->currentIndex());
        if (layer_->currentText() == defaultLayerOf(std::exchange(shownRole_, role))) {
            layer_->setCurrentText(defaultLayerOf(role));
        }
    }

    QFormLayout* buildForm() {
        auto* form = new QFormLayout;
        const auto addRow = [&](const QString& label, const QList<QWidget*>& controls, const QString& help) {
            auto* row = new QHBoxLayout;
            for (QWidget* control : controls) {
                row->addWidget(control);
            }
            controls[0]->setObjectName(label);
            controls[0]->setAccessibleName(label);
            controls[0]->setToolTip(help);
            form->addRow(label, row);
        };
        name_->setText(original_.name.text());
        name_->setValidator(new NameValidator(*message_, this));
        addRow("Name", {name_}, "As the game knows it. Renaming changes this level's objects too.");
        QStringList colors;
        for (const QRgb color : original_.colors) {
            colors += QColor(color).name();
        }
        colors_->setText(colors.join(' '));
        colors_->setPlaceholderText("#rrggbb");
        addRow("Map colors",
               {colors_, iconButton("add", "Add a color",
                                    [this] {
                                        if (const QColor color =
                                                QColorDialog::getColor(QColor(original_.color()), this);
                                            color.isValid()) {
                                            colors_->setText(
                                                (colors_->text() + ' ' + color.name()).trimmed());
                                        }
                                    })},
               "The colors that stand for it in a sketch. The first is its own.");
        for (const QString& art : artNames() + QStringList("none")) {
            art_->addItem(prefabIcon({.colors = {original_.color()}, .art = art}),
                          art == "unknown" ? "its name" : art, art);
        }
        art_->setCurrentIndex(std::max(
            0, art_->findData(artNames().contains(original_.art) || original_.art == "none" ? original_.art
                                                                                            : "unknown")));
        addRow("Built-in art", {art_}, "Drawn in its color, unless it has a sprite or a model.");
        addRow("Sprite",
               {sprite_, fileChooser(sprite_, original_.sprite, "Choose a picture",
                                     "Pictures (*.png *.svg *.jpg *.jpeg *.bmp *.gif)")},
               "A picture of your own. A relative path starts from the palette's folder.");
        cellPixels_->setSpecialValueText("fit in one cell");
        cellPixels_->setValue(original_.cellPixels.width());
        addRow("Pixels a cell", {cellPixels_}, "How many of the sprite's pixels make a cell.");
        pivot_[0]->setValue(original_.pivot.x());
        pivot_[1]->setValue(original_.pivot.y());
        addRow("Pivot", {pivot_[0], pivot_[1]},
               "The point of such a sprite that lies on the object: 0, 0 is its top left and 1, 1 its bottom "
               "right.");
        addRow("Model",
               {model_, fileChooser(model_, original_.model.path(), "Choose a model",
                                    "Models (*." + modelExtensions().join(" *.") + ')')},
               "A glTF, GLB, OBJ or FBX file, drawn at its true size in place of any other art.");
        modelTurn_->setValue(exactValue(original_.model.fit().rotation.y));
        modelScale_->setValue(exactValue(original_.model.fit().scale));
        addRow("Model turn, scale", {modelTurn_, modelScale_},
               "How the game's engine turns and scales the file as it imports it. Unity turns it by 180.");
        layer_->setEditable(true);
        layer_->addItems(palette_.layers);
        layer_->setCurrentText(original_.layer);
        addRow("Layer", {layer_},
               "Painting replaces only what is on the same layer. Type a name to make a new one.");
        role_->addItems(roleNames());
        role_->setCurrentIndex(static_cast<int>(original_.role));
        connect(role_, &QComboBox::currentIndexChanged, this, &PrefabDialog::followRole);
        addRow("Role", {role_}, "What it means to the checker and the playtest.");
        group_->setEditable(true);
        for (const Prefab& other : palette_.prefabs) {
            if (!other.group.isEmpty() && group_->findText(other.group) < 0) {
                group_->addItem(other.group);
            }
        }
        group_->setCurrentText(original_.group);
        group_->lineEdit()->setPlaceholderText("none");
        addRow("Group", {group_}, "Its heading in the Palette panel. Type a name to make a new one.");
        link_->setText(original_.link);
        link_->setPlaceholderText("from the name");
        addRow("Link", {link_},
               "Keys, doors, switches, gates and portals with the same link belong together. \"Small\" keys "
               "are spent.");
        for (int axis = 0; axis < 3; ++axis) {
            rotation_[axis] = new NumberBox(QString("Rotation ") + "XYZ"[axis], -360, 360, 3);
            rotation_[axis]->setValue(exactValue(original_.rotation[axis]));
        }
        addRow("Default rotation", {rotation_[0], rotation_[1], rotation_[2]},
               "X, Y and Z, given to new objects.");
        height_->setValue(exactValue(original_.height));
        addRow("Default height", {height_}, "How far above the working height new objects go.");
        return form;
    }

    void validateInput() {
        const Result<Prefab> edited = prefab();
        accept_->setEnabled(edited.has_value());
        message_->setText(edited || name_->text().isEmpty() ? QString()
                                                            : capitalized(edited.error().cause) + '.');
    }

    Palette palette_;
    Prefab original_;
    QString folder_;
    Role shownRole_ = original_.role;
    QLineEdit* name_ = new QLineEdit;
    QLineEdit* colors_ = new QLineEdit;
    QLineEdit* sprite_ = new QLineEdit;
    QLineEdit* model_ = new QLineEdit;
    NumberBox* modelTurn_ = new NumberBox("Model turn", -360, 360, 4);
    NumberBox* modelScale_ = new NumberBox("Model scale", 1e-6, 1e6, 6);
    QLineEdit* link_ = new QLineEdit;
    QComboBox* group_ = new QComboBox;
    QComboBox* art_ = new QComboBox;
    QComboBox* layer_ = new QComboBox;
    QComboBox* role_ = new QComboBox;
    std::array<NumberBox*, 3> rotation_{};
    NumberBox* cellPixels_ = new NumberBox("Pixels a cell", 0, 1e6, 0);
    std::array<NumberBox*, 2> pivot_{new NumberBox("Pivot across", -100, 100, 6),
                                     new NumberBox("Pivot down", -100, 100, 6)};
    NumberBox* height_ = new NumberBox("Default height", -1e4, 1e4, 3);
    DeclarationsEditor* declarations_ =
        new DeclarationsEditor(original_.properties, [this] { validateInput(); });
    QLabel* message_ = plainLabel();
    QPushButton* accept_ = nullptr;
};

} // namespace

PrefabAnswer askAboutPrefab(QWidget* parent, const Palette& palette, const Prefab& original,
                            const QString& folder) {
    PrefabDialog dialog(parent, palette, original, folder);
    const int answer = dialog.exec();
    const Result<Prefab> edited = dialog.prefab();
    return {answer == QDialog::Accepted && edited ? std::optional(*edited) : std::nullopt,
            answer == PrefabDialog::removed};
}

} // namespace levelweft
