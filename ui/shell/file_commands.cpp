#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QMenu>

namespace levelweft {
namespace {

void addRecentFilesMenu(Shell& shell) {
    auto* menu = new QMenu(&shell);
    shell
        .addCommand(
            {.id = "file.recent", .text = "Open &Recent", .menu = "File", .section = 10, .needsLevel = false})
        ->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&shell, menu] {
        menu->clear();
        for (const QString& path : LevelFiles::recentFiles()) {
            menu->addAction(withoutMnemonic(QDir::toNativeSeparators(path)), &shell,
                            [&shell, path] { shell.files().open(path); });
        }
        if (menu->isEmpty()) {
            menu->addAction("No recent files")->setEnabled(false);
        }
    });
}

void stepThroughTabs(Workspace& workspace, std::ptrdiff_t step) {
    const auto& sessions = workspace.sessions();
    const auto position =
        std::ranges::find(sessions, workspace.current(), &std::unique_ptr<Session>::get) - sessions.begin();
    workspace.setCurrent(sessions[(position + step + std::ssize(sessions)) % std::ssize(sessions)].get());
}

} // namespace

void installFileCommands(Shell& shell) {
    LevelFiles& files = shell.files();
    const auto newLevel = [&shell](Plane plane) { shell.workspace().addLevel({.grid = {plane}}); };
    shell.addCommand({.id = "file.new",
                      .text = "&New Top-Down Level",
                      .menu = "File",
                      .section = 10,
                      .icon = "new",
                      .keys = {"Ctrl+N"},
                      .toolbar = 1,
                      .needsLevel = false,
                      .run = [newLevel] { newLevel(Plane::XZ); }});
    shell.addCommand({.id = "file.newSideView",
                      .text = "New Side-&View Level",
                      .menu = "File",
                      .section = 10,
                      .keys = {"Ctrl+Shift+N"},
                      .needsLevel = false,
                      .run = [newLevel] { newLevel(Plane::XY); }});
    shell.addCommand({.id = "file.open",
                      .text = "&Open...",
                      .menu = "File",
                      .section = 10,
                      .icon = "open",
                      .keys = {"Ctrl+O"},
                      .toolbar = 1,
                      .needsLevel = false,
                      .run = [&files] { files.chooseAndOpen(); }});
    addRecentFilesMenu(shell);
    shell.addCommand({.id = "file.save",
                      .text = "&Save",
                      .menu = "File",
                      .section = 20,
                      .icon = "save",
                      .keys = {"Ctrl+S"},
                      .toolbar = 1,
                      .run = [&] { files.save(shell.session()); }});
    shell.addCommand({.id = "file.saveAs",
                      .text = "Save &As...",
                      .menu = "File",
                      .section = 20,
                      .keys = {"Ctrl+Shift+S"},
                      .run = [&] { files.save(shell.session(), true); }});
    shell.addCommand({.id = "file.reload",
                      .text = "Reload from &Disk",
                      .menu = "File",
                      .section = 20,
                      .keys = {"Ctrl+R"},
                      .run = [&] {
                          shell.session().path().isEmpty() ? shell.say("This level has no file yet.")
                                                           : shell.session().file().reload();
                      }});
    shell.addCommand(
        {.id = "file.close", .text = "&Close", .menu = "File", .section = 90, .keys = {"Ctrl+W"}, .run = [&] {
             files.close(shell.session());
         }});
    shell.addCommand({.id = "file.quit",
                      .text = "&Quit",
                      .menu = "File",
                      .section = 90,
                      .keys = {"Ctrl+Q"},
                      .needsLevel = false,
                      .run = [&shell] { shell.close(); }});

    shell.addCommand({.id = "view.nextTab",
                      .text = "Next Level Tab",
                      .menu = "View",
                      .section = 50,
                      .keys = {"Ctrl+Tab"},
                      .run = [&shell] { stepThroughTabs(shell.workspace(), 1); }});
    shell.addCommand({.id = "view.previousTab",
                      .text = "Previous Level Tab",
                      .menu = "View",
                      .section = 50,
                      .keys = {"Ctrl+Shift+Tab"},
                      .run = [&shell] { stepThroughTabs(shell.workspace(), -1); }});
}

} // namespace levelweft
