#include "core/base/words.h"
#include "core/model/meshes/model_file.h"
#include "ui/features/models/kit_dialog.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>

namespace levelweft {
namespace {

/// Turns the models that are dropped on the window, or chosen, into prefabs. It is installed after the
/// tilesets, so that it sees a dropped folder first.
class ModelImport : public QObject {
public:
    explicit ModelImport(Shell& shell) : QObject(&shell), shell_(shell) { shell.installEventFilter(this); }

    void add(const QStringList& paths) {
        if (paths.isEmpty() || paths.first().isEmpty()) {
            return;
        }
        const QPointer<Session> session = shell_.workspace().current();
        const QString folder = session ? session->project().folder() : QString();
        job_.start(
            [paths, folder](const Progress& progress) { return surveyModels(paths, folder, progress); },
            [this, session, folder](const Result<ModelKit>& kit) {
                if (!kit) {
                    showError(&shell_, "No models were added.", kit.error());
                } else if (session || folder.isEmpty()) {
                    offer(*kit, session, folder);
                }
            });
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::Drop) {
            return false;
        }
        QStringList paths;
        for (const QUrl& url : static_cast<QDropEvent*>(event)->mimeData()->urls()) {
            paths += url.toLocalFile();
        }
        paths.removeAll(QString());
        if (modelFilesAmong(paths).isEmpty()) {
            return false;
        }
        add(paths);
        return true;
    }

private:
    void offer(const ModelKit& found, const QPointer<Session>& asked, const QString& folder) {
        const std::optional<KitAnswer> answer =
            askAboutKit(&shell_, found, folder, !asked || asked->level().objects.isEmpty());
        if (!answer || answer->kit.prefabs.empty()) {
            return;
        }
        Workspace& workspace = shell_.workspace();
        Session& session = asked ? *asked : workspace.addLevel({});
        workspace.setCurrent(&session);
        std::vector<Name> names;
        const Palette before = session.palette();
        const auto put = [&](const ModelKit& kit) {
            return session.editPalette(
                "Add " + counted(std::ssize(kit.prefabs), "model"), [&](Palette& palette, Level& level) {
                    names = addModels(palette, kit, folder);
                    level.grid.cellSize = answer->setsCellSize ? kit.cellSize : level.grid.cellSize;
                });
        };
        if (const Result<> done =
                (answer->copies ? copyIntoProject(answer->kit, folder) : answer->kit).and_then(put);
            !done) {
            showError(&shell_, "No models were added.", done.error());
            return;
        }
        shell_.showPanel("palette");
        workspace.choosePrefabs({names.front()});
        if (answer->setsCellSize) {
            shell_.canvas().fit();
        }
        const auto known = std::ranges::count_if(names, [&](Name name) {
            const Prefab* prefab = before.find(name);
            return prefab && prefab->hasPicture();
        });
        shell_.say("Added " + counted(std::ssize(names) - known, "model") +
                   (known > 0 ? QString("; the palette had %1 already").arg(known) : QString()) +
                   ". Choose one in the palette, and paint.");
    }

    Shell& shell_;
    Job job_{"Reading models"};
};

} // namespace

void installModelImport(Shell& shell) {
    auto* adder = new ModelImport(shell);
    shell.files().addOpener(modelExtensions(), [adder](const QString& path) { adder->add({path}); });
    shell.addCommand(
        {.id = "models.add",
         .text = "Add &Models...",
         .menu = "Level",
         .section = 30,
         .needsLevel = false,
         .run = [&shell, adder] {
             adder->add(QFileDialog::getOpenFileNames(&shell, "Choose Models", shell.files().startFolder(),
                                                      "Models (*." + modelExtensions().join(" *.") + ')'));
         }});
    shell.addCommand({.id = "models.addFolder",
                      .text = "Add a Folder of Models...",
                      .menu = "Level",
                      .section = 30,
                      .needsLevel = false,
                      .run = [&shell, adder] {
                          adder->add({QFileDialog::getExistingDirectory(&shell, "Choose a Folder of Models",
                                                                        shell.files().startFolder())});
                      }});
}

} // namespace levelweft
