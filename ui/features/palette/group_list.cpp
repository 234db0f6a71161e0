#include "ui/features/palette/group_list.h"

#include "core/base/words.h"
#include "core/edit/groups.h"
#include "core/edit/saved_stamps.h"
#include "core/render/level_picture.h"
#include "ui/features/tilesets/stamp_row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QContextMenuEvent>
#include <QInputDialog>
#include <QMenu>
#include <QScrollBar>

namespace levelweft {
namespace {

constexpr int groupIconPixels = 44;

/// Null for a group that cannot be used on `grid`.
QImage pictureOfGroup(const Palette& palette, const QString& name, const Grid& grid) {
    const Result<Objects> group = savedStamp(palette, name, grid);
    if (!group) {
        return {};
    }
    Level level{.grid = grid};
    level.objects.append(*group);
    return renderLevel(level, palette, groupIconPixels * 2, {}, 0).image;
}

} // namespace

GroupList::GroupList(Shell& shell) : shell_(shell) {
    setObjectName("groups");
    setAccessibleName("Saved groups");
    setViewMode(IconMode);
    setMovement(Static);
    setWrapping(false);
    setIconSize({groupIconPixels, groupIconPixels});
    setGridSize({groupIconPixels + 28, groupIconPixels + fontMetrics().height() + 8});
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(gridSize().height() + horizontalScrollBar()->sizeHint().height() + frameWidth() * 2);
    hide();
    const auto useItemAsBrush = [this](const QListWidgetItem* chosen) { useAsBrush(chosen->text()); };
    connect(this, &QListWidget::itemClicked, this, useItemAsBrush);
    connect(this, &QListWidget::itemActivated, this, useItemAsBrush);
    connect(&shell.workspace(), &Workspace::paletteChanged, this, &GroupList::relist);
    connect(&shell.workspace(), &Workspace::historyChanged, this, &GroupList::relist);
    connect(&shell.workspace(), &Workspace::brushChanged, this, [this] {
        if (!hasFocus()) {
            clearSelection();
        }
    });
}

void GroupList::relist() {
    const Session* session = shell_.workspace().current();
    const QStringList names = session ? stampNames(session->palette()) : QStringList();
    setVisible(!names.isEmpty());
    if (names.isEmpty() ||
        (listed_ && listed_->second == session->level().grid && listed_->first == session->palette())) {
        return;
    }
    listed_ = {session->palette(), session->level().grid};
    clear();
    for (const QString& name : names) {
        (new QListWidgetItem(icon("duplicate"), name, this))->setToolTip(plainTip(name));
    }
    drawing_.start(
        [names, source = *listed_](const Progress&) {
            QList<QImage> pictures;
            for (const QString& name : names) {
                pictures += pictureOfGroup(source.first, name, source.second);
            }
            return pictures;
        },
        [this](const QList<QImage>& pictures) {
            for (int row = 0; row < count(); ++row) {
                if (!pictures[row].isNull()) {
                    item(row)->setIcon(QPixmap::fromImage(pictures[row]));
                }
            }
        });
}

void GroupList::useAsBrush(const QString& name) {
    const Session& session = shell_.session();
    const Result<Objects> group = savedStamp(session.palette(), name, session.level().grid);
    if (!group) {
        shell_.say("The group " + name + " cannot be used here: " + group.error().cause + '.');
        return;
    }
    if (shell_.workspace().brush().isRandom) {
        shell_.commands().find("tool.random")->trigger();
    }
    paintWith(shell_, *group);
    shell_.say("Click to place " + name + ". Z turns it, and X and Y flip it.");
}

void GroupList::saveSelection() {
    Session& session = shell_.session();
    const Result<Objects> group = groupOfSelection(session);
    if (!group) {
        shell_.say(capitalized(group.error().cause) + '.');
        return;
    }
    const QString name = QInputDialog::getText(&shell_, "Save as a Group", "Name").trimmed();
    if (!mayUseStampName(shell_, name)) {
        return;
    }
    changeStamps(shell_, "Save the group " + name,
                 [&](Palette& palette, const Level& level) { saveStamp(palette, name, *group, level.grid); });
    shell_.showPanel("palette");
}

void GroupList::remove(const QString& name) {
    changeStamps(shell_, "Remove the group " + name,
                 [name](Palette& palette, Level&) { removeStamp(palette, name); });
}

void GroupList::contextMenuEvent(QContextMenuEvent* event) {
    if (const QListWidgetItem* chosen =
            event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem()) {
        QMenu menu(this);
        menu.addAction("Remove the Group", [this, name = chosen->text()] { remove(name); });
        menu.exec(event->globalPos());
    }
}

} // namespace levelweft
