#include "core/base/files.h"
#include "core/base/words.h"
#include "core/format/level_file.h"
#include "core/project/level_folder.h"
#include "ui/features/levels/level_list_model.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace levelweft {
namespace {

/// Asks for a level's name, turning away those that cannot be. Empty when cancelled.
QString askForName(QWidget* parent, const QString& action, const QString& folder, const QString& suggestion) {
    QDialog dialog(parent);
    dialog.setWindowTitle(action + " Level");
    dialog.setMinimumWidth(380);
    auto* name = new QLineEdit;
    name->setAccessibleName("Level name");
    QLabel* message = plainLabel();
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(name);
    column->addWidget(message);
    QPushButton* accept = addDialogButtons(dialog, action);
    QObject::connect(name, &QLineEdit::textChanged, &dialog, [&](const QString& text) {
        const QString problem = problemWithLevelName(folder, text);
        message->setText(text == suggestion ? QString() : problem);
        accept->setEnabled(problem.isEmpty());
    });
    name->setText(suggestion);
    name->selectAll();
    return dialog.exec() == QDialog::Accepted ? name->text() : QString();
}

/// The levels in the current level's folder.
class LevelsPanel : public QWidget {
public:
    explicit LevelsPanel(Shell& shell) : shell_(shell), workspace_(shell.workspace()) {
        list_->setObjectName("levelList");
        list_->setAccessibleName("Levels in the folder");
        list_->setModel(model_);
        list_->setUniformItemSizes(true);
        list_->setIconSize(LevelListModel::thumbnailSize);
        list_->setItemDelegate(new RowDelegate(list_));
        list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(iconButton("open", "Choose a folder", [this] {
            showFolder(QFileDialog::getExistingDirectory(this, "Level Folder", shell_.files().startFolder()));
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
        connect(&workspace_, &Workspace::currentChanged, this, &LevelsPanel::followCurrent);
        connect(&workspace_, &Workspace::sessionAdded, this, [this](const Session& session) {
            connect(&session.file(), &FileBinding::saved, this, &LevelsPanel::followCurrent);
        });
    }

private:
    /// Rows of one height, whether or not their thumbnail has come.
    class RowDelegate : public QStyledItemDelegate {
    public:
        using QStyledItemDelegate::QStyledItemDelegate;
        QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
            return LevelListModel::thumbnailSize + QSize(40, 6);
        }
    };

    void followCurrent() {
        if (workspace_.current()) {
            showFolder(workspace_.current()->folder());
        }
    }

    void showFolder(const QString& folder) {
        if (!folder.isEmpty()) {
            model_->setFolder(folder);
            hint_->setText("In " + QDir(folder).dirName() + ". Double-click to open.");
            markCurrent();
        }
    }

    void markCurrent() {
        if (workspace_.current()) {
            list_->setCurrentIndex(model_->indexOf(workspace_.current()->path()));
        }
    }

    void openNew(const Result<QString>& path, const QString& whatFailed) {
        model_->rescan();
        path ? shell_.files().open(*path) : showError(this, whatFailed, path.error());
    }

    void addLevel() {
        const QString folder = model_->folder();
        if (folder.isEmpty()) {
            shell_.say("Save a level or choose a folder first.");
        } else if (const QString name = askForName(
                       this, "Create", folder, QFileInfo(freeLevelPath(folder, "Level1")).completeBaseName());
                   !name.isEmpty()) {
            QString path = QDir(folder).filePath(name + ".txt");
            const Level& like = shell_.session().level();
            openNew(saveLevel({.grid = like.grid, .rules = like.rules}, path).map([&](const QStringList&) {
                return path;
            }),
                    "The level could not be made.");
        }
    }

    void duplicate(const QString& path) {
        openNew(duplicateLevel(path), "The level could not be duplicated.");
    }

    void rename(const QString& path) {
        const QString from = QFileInfo(path).completeBaseName();
        const QString to = askForName(this, "Rename", model_->folder(), from);
        if (to.isEmpty()) {
            return;
        }
        // A level with unsaved edits follows in the editor; the others follow on disk, and reload.
        QStringList edited;
        const QString newPath = QDir(model_->folder()).filePath(to + ".txt");
        Session* renamed = workspace_.find(path);
        if (renamed && renamed->file().changedOnDisk()) {
            showError(this, "The level was not renamed.",
                      {"it changed on disk; choose which version to keep first"});
            return;
        }
        for (const auto& session : workspace_.sessions()) {
            if (session->isModified() && session->folder() == model_->folder()) {
                edited += session.get() == renamed ? newPath : session->path();
            }
        }
        const Result<QStringList> notes = renameLevel(path, newPath, edited);
        if (!notes) {
            showError(this, "The level could not be renamed.", notes.error());
            return;
        }
        if (renamed) {
            renamed->file().renamed(newPath);
            // Its title or its own links may have been rewritten on disk.
            if (!renamed->isModified()) {
                renamed->file().reload();
            }
        }
        for (const auto& session : workspace_.sessions()) {
            if (edited.contains(session->path())) {
                session->edit("Follow the renaming of " + from,
                              [&](Level& level) { followRename(level, from, to); });
            }
        }
        model_->rescan();
        if (!notes->isEmpty()) {
            shell_.session().addNotice({"notes", notes->join('\n')});
        }
    }

    void trash(const QString& path) {
        const QStringList linked =
            levelsLeadingTo(levelsIn(model_->folder()), QFileInfo(path).completeBaseName());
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
        model_->rescan();
    }

    Shell& shell_;
    Workspace& workspace_;
    LevelListModel* model_ = new LevelListModel(workspace_.projects(), this);
    QListView* list_ = new QListView;
    QLabel* hint_ = hintLabel("Save a level, or choose a folder, to see its levels here.");
};

} // namespace

void installLevelsPanel(Shell& shell) {
    shell.addPanel("levels", "Levels", DockPlace::Library, new LevelsPanel(shell));
}

} // namespace levelweft
