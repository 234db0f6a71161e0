#include "core/base/files.h"
#include "core/base/words.h"
#include "core/model/palette/world_map.h"
#include "core/project/level_folder.h"
#include "core/project/world/linked_levels.h"
#include "ui/features/levels/level_list_model.h"
#include "ui/features/world/level_name_dialog.h"
#include "ui/features/world/world_edits.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace levelweft {
namespace {

/// Rows of one height, whether or not their thumbnail has come, with the verdict under the name.
class LevelRowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return LevelListModel::thumbnailSize + QSize(40, 6);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const int side = option.fontMetrics.height();
        const QRect mark(option.rect.left() + LevelListModel::thumbnailSize.width() + 9,
                         option.rect.center().y() + 2, side, side);
        index.data(LevelListModel::VerdictIconRole)
            .value<QIcon>()
            .paint(painter, mark.adjusted(1, 1, -1, -1));
        const QRect line(mark.topRight() + QPoint(4, 0), QPoint(option.rect.right(), mark.bottom()));
        painter->setPen(option.palette.color(option.state.testFlag(QStyle::State_Selected)
                                                 ? QPalette::HighlightedText
                                                 : QPalette::PlaceholderText));
        painter->drawText(line, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data(LevelListModel::VerdictRole).toString(),
                                                        Qt::ElideRight, line.width()));
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        // An empty second line leaves room for the verdict.
        option->text += QChar::LineSeparator;
        option->decorationSize = LevelListModel::thumbnailSize;
    }
};

/// The levels in the current level's folder.
class LevelsPanel : public QWidget {
public:
    explicit LevelsPanel(Shell& shell)
        : shell_(shell), workspace_(shell.workspace()), world_(*shell.findChild<LiveWorld*>()) {
        list_->setObjectName("levelList");
        list_->setAccessibleName("Levels in the folder");
        list_->setModel(model_);
        list_->setUniformItemSizes(true);
        list_->setIconSize(LevelListModel::thumbnailSize);
        list_->setItemDelegate(new LevelRowDelegate(list_));
        list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(iconButton("open", "Choose a folder", [this] {
            world_.setFolder(
                QFileDialog::getExistingDirectory(this, "Level Folder", shell_.files().startFolder()));
        }));
        buttons->addStretch();
        buttons->addWidget(iconButton("add", "New level here", [this] { addLevel(); }));
        const auto addForChosen = [&](const QString& iconName, const QString& text,
                                      void (LevelsPanel::*act)(const QString&)) {
            buttons->addWidget(iconButton(iconName, text, [this, act] {
                const QString path = model_->pathAt(list_->currentIndex());
                path.isEmpty() ? shell_.say("Choose a level in the list first.") : (this->*act)(path);
            }));
        };
        addForChosen("duplicate", "Duplicate level", &LevelsPanel::duplicate);
        addForChosen("edit", "Rename level", &LevelsPanel::rename);
        addForChosen("delete", "Move level to trash", &LevelsPanel::trash);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->setSpacing(4);
        column->addLayout(buttons);
        column->addWidget(hint_);
        column->addWidget(list_);

        connect(list_, &QListView::activated, this,
                [this](const QModelIndex& index) { shell_.files().open(model_->pathAt(index)); });
        connect(model_, &QAbstractItemModel::modelReset, this, &LevelsPanel::markCurrent);
        connect(&workspace_, &Workspace::currentChanged, this, &LevelsPanel::markCurrent);
        connect(&world_, &LiveWorld::studyChanged, this, &LevelsPanel::showFolder);
    }

private:
    void showFolder() {
        if (!world_.folder().isEmpty()) {
            hint_->setText("In " + QDir(world_.folder()).dirName() + ". Double-click to open.");
        }
    }

    void markCurrent() {
        if (workspace_.current()) {
            list_->setCurrentIndex(model_->indexOf(workspace_.current()->path()));
        }
    }

    void addLevel() {
        if (const QString path = WorldEdits(shell_, world_).addLevel(model_->pathAt(list_->currentIndex()));
            !path.isEmpty()) {
            shell_.files().open(path);
        }
    }

    void duplicate(const QString& path) {
        const Result<QString> copy = duplicateLevel(path);
        world_.rescan();
        copy ? shell_.files().open(*copy)
             : showError(this, "The level could not be duplicated.", copy.error());
    }

    void rename(const QString& path) {
        const QString from = QFileInfo(path).completeBaseName();
        const QString to = askForLevelName(this, {"Rename", world_.folder(), from, path}).name;
        if (to.isEmpty()) {
            return;
        }
        // The file of a level with unsaved edits is left for its tab to write.
        QStringList edited;
        std::vector<Session*> inStep;
        const QString newPath = QDir(world_.folder()).filePath(to + ".txt");
        Session* renamed = workspace_.find(path);
        if (renamed && renamed->file().changedOnDisk()) {
            showError(this, "The level was not renamed.",
                      {"it changed on disk; choose which version to keep first"});
            return;
        }
        for (const auto& session : workspace_.sessions()) {
            if (session->isModified() && session->folder() == world_.folder()) {
                edited += session.get() == renamed ? newPath : session->path();
            } else if (session->folder() == world_.folder() && !session->file().changedOnDisk()) {
                inStep.push_back(session.get());
            }
        }
        // A new name must not move the start of the level's world.
        QStringList members = world_.study()->pathsInWorldOf(path);
        const QString start = members.size() > 1 ? members.first() : QString();
        members.removeOne(path);
        Result<QStringList> notes = renameLevel(path, newPath, edited);
        if (!notes) {
            showError(this, "The level could not be renamed.", notes.error());
            return;
        }
        if (renamed) {
            renamed->file().renamed(newPath);
        }
        // Undo does not bring the old name back, so it must not bring back links to it either.
        for (const auto& session : workspace_.sessions()) {
            if (session->folder() == world_.folder()) {
                session->rewriteHistory(renameFollower(from, to, session.get() == renamed));
            }
        }
        for (Session* session : inStep) {
            notes->isEmpty() ? session->file().matchesDisk() : session->file().reload();
        }
        world_.noteRename(path, newPath);
        const QString paletteFolder = world_.project()->folder();
        if (const Result<> mapped = world_.project()->change([&](Palette& palette) {
                renameOnWorldMap(palette, worldKeyOf(path, paletteFolder),
                                 worldKeyOf(newPath, paletteFolder));
                if (!start.isEmpty()) {
                    startWorldIn(start == path ? newPath : start, members << newPath, palette, paletteFolder);
                }
            });
            !mapped) {
            *notes += mapped.error().text() + "; the world map was not changed";
        }
        world_.rescan();
        if (!notes->isEmpty()) {
            shell_.session().addNotice({"notes", notes->join('\n')});
        }
    }

    void trash(const QString& path) {
        const QStringList linked =
            levelsLeadingTo(levelsIn(world_.folder()), QFileInfo(path).completeBaseName());
        const QString detail = linked.isEmpty() ? QString()
                                                : "The exit of " + listed(fileNames(linked)) +
                                                      " leads to it, and will lead nowhere.";
        if (!confirm(this, "Move " + QFileInfo(path).fileName() + " to the trash?", detail,
                     "Move to Trash")) {
            return;
        }
        if (const Result<> trashed = trashLevel(path); !trashed) {
            showError(this, "The level was not removed.", trashed.error());
        } else if (Session* open = workspace_.find(path); open && !open->isModified()) {
            workspace_.close(*open);
        }
        world_.rescan();
    }

    Shell& shell_;
    Workspace& workspace_;
    LiveWorld& world_;
    LevelListModel* model_ = new LevelListModel(world_, *shell_.findChild<LevelCards*>(), this);
    QListView* list_ = new QListView;
    QLabel* hint_ = hintLabel("Save a level, or choose a folder, to see its levels here.");
};

} // namespace

void installLevelsPanel(Shell& shell) {
    shell.addPanel("levels", "Levels", DockPlace::Library, new LevelsPanel(shell));
}

} // namespace levelweft
