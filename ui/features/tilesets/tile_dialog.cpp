#include "core/base/words.h"
#include "core/render/art_painter.h"
#include "ui/features/palette/declarations_editor.h"
#include "ui/features/tilesets/collision_view.h"
#include "ui/features/tilesets/tileset_dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QDialog>
#include <QFormLayout>
#include <QPushButton>
#include <QRegularExpression>

namespace levelweft {
namespace {

QString framesText(const QList<TileFrame>& frames) {
    QStringList words;
    for (const TileFrame& frame : frames) {
        words += QString("%1:%2").arg(frame.tile).arg(frame.milliseconds);
    }
    return words.join(' ');
}

/// Parses a list of animation frames. A frame with no duration has that of the one before it.
Result<QList<TileFrame>> framesIn(const QString& text, const Tileset& tileset) {
    static const QRegularExpression spelling(R"(^(\d{1,9})(?::(\d{1,9}))?$)");
    QList<TileFrame> frames;
    TileFrame frame;
    for (const QString& word : QString(text).replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = spelling.match(word);
        frame = {match.captured(1).toInt(),
                 match.hasCaptured(2) ? match.captured(2).toInt() : frame.milliseconds};
        if (!match.hasMatch() || !tileset.has(frame.tile)) {
            return fail(
                QString("the frame \"%1\" is not a tile's number, or one with its milliseconds such as 4:150")
                    .arg(word));
        }
        frames += frame;
    }
    return frames;
}

/// Edits several tiles at once. It shows the first, and applies to the others only what the designer changes.
class TileDialog : public QDialog {
public:
    TileDialog(QWidget* parent, Tileset tileset, const QList<int>& ids)
        : QDialog(parent), tileset_(std::move(tileset)), first_(tileset_.tiles.value(ids.first())) {
        setWindowTitle(ids.size() == 1 ? tileset_.prefabName(ids.first()).text()
                                       : counted(ids.size(), "Tile") + " of " + tileset_.name);
        const QImage picture = tileset_.imageOf(ids.first());
        collision_ = new CollisionView(
            picture.isNull() ? missingPictureMarker().scaled(tileset_.tileSize) : picture, first_.collision);
        name_->setText(first_.name);
        role_->addItems(roleNames());
        role_->setPlaceholderText("several");
        const bool shareRole =
            std::ranges::all_of(ids, [&](int id) { return tileset_.tiles.value(id).role == first_.role; });
        role_->setCurrentIndex(shareRole ? static_cast<int>(first_.role) : -1);
        probability_->setValue(first_.probability);
        shownProbability_ = probability_->value();
        frames_->setText(framesText(first_.animation));
        frames_->setPlaceholderText("tile:milliseconds, such as 4:150 5 6");

        frames_->setMinimumWidth(fontMetrics().horizontalAdvance(frames_->placeholderText()) + 16);

        auto* form = new QFormLayout;
        for (const auto& [label, control] :
             std::initializer_list<std::pair<QString, QWidget*>>{{"Name", name_},
                                                                 {"Role", role_},
                                                                 {"Probability", probability_},
                                                                 {"Animation", frames_},
                                                                 {"Collision", collision_}}) {
            control->setAccessibleName(label);
            form->addRow(label, control);
        }
        auto* row = new QHBoxLayout;
        row->addLayout(form, 1);
        row->addWidget(declarations_, 1);
        auto* column = new QVBoxLayout(this);
        column->addLayout(row);
        column->addWidget(message_);
        accept_ = addDialogButtons(*this, "Apply");
        connect(frames_, &QLineEdit::textChanged, this, &TileDialog::validateInput);
    }

    void applyTo(TileTraits& tile) const {
        const auto take = [&]<class Value>(Value TileTraits::* member, const Value& value) {
            if (value != first_.*member) {
                tile.*member = value;
            }
        };
        take(&TileTraits::name, name_->text().trimmed());
        take(&TileTraits::animation, framesIn(frames_->text(), tileset_).value_or(first_.animation));
        take(&TileTraits::collision, collision_->shapes());
        if (role_->currentIndex() >= 0) {
            tile.role = static_cast<Role>(role_->currentIndex());
        }
        if (probability_->value() != shownProbability_) {
            tile.probability = probability_->value();
        }
        const DeclaredProperties properties = declarations_->properties().value_or(first_.properties);
        std::erase_if(tile.properties, [&](const Property& own) {
            return std::ranges::count(first_.properties, own.name, &Property::name) >
                   std::ranges::count(properties, own.name, &Property::name);
        });
        for (const Property& property : properties) {
            if (std::ranges::count(first_.properties, property) == 0) {
                const auto own = std::ranges::find(tile.properties, property.name, &Property::name);
                (own == tile.properties.end() ? tile.properties.emplace_back() : *own) = property;
            }
        }
    }

private:
    void validateInput() {
        const Result<DeclaredProperties> valid =
            framesIn(frames_->text(), tileset_).and_then([&](const QList<TileFrame>&) {
                return declarations_->properties();
            });
        accept_->setEnabled(valid.has_value());
        message_->setText(valid ? QString() : capitalized(valid.error().cause) + '.');
    }

    Tileset tileset_;
    TileTraits first_;
    double shownProbability_ = 1;
    QLineEdit* name_ = new QLineEdit;
    QComboBox* role_ = new QComboBox;
    NumberBox* probability_ = new NumberBox("Probability", 0, 1e6, 4);
    QLineEdit* frames_ = new QLineEdit;
    CollisionView* collision_ = nullptr;
    DeclarationsEditor* declarations_ =
        new DeclarationsEditor(first_.properties, [this] { validateInput(); });
    QLabel* message_ = plainLabel();
    QPushButton* accept_ = nullptr;
};

} // namespace

std::function<void(TileTraits&)> askAboutTiles(QWidget* parent, const Tileset& tileset,
                                               const QList<int>& ids) {
    const auto dialog = std::make_shared<TileDialog>(parent, tileset, ids);
    if (dialog->exec() != QDialog::Accepted) {
        return {};
    }
    return [dialog](TileTraits& tile) { dialog->applyTo(tile); };
}

} // namespace levelweft
