#include "ui/features/exchange/level_exporter.h"
#include "ui/widgets/controls.h"

namespace levelweft {
namespace {

constexpr int exchangeSection = 30;

LevelExporter& exporterOf(const Session& session) {
    return *session.findChild<LevelExporter*>();
}

void chooseFormatAndExport(Shell& shell) {
    const std::vector<const Format*> able = formats(Direction::Write);
    QStringList names;
    for (const Format* format : able) {
        names += format->name;
    }
    const int answer =
        ask(&shell, "Export " + shell.session().name() + " as what?",
            "Repeat Last Export then writes the same file again.", names + QStringList("Cancel"));
    if (answer < names.size()) {
        exporterOf(shell.session()).exportAs(*able[answer]);
    }
}

} // namespace

void installExportCommands(Shell& shell) {
    for (const Format* format : formats(Direction::Write)) {
        shell.addCommand({.id = "export." + format->extensions.first(),
                          .text = QString("Export %1 (.%2)...").arg(format->name, format->extensions.first()),
                          .menu = "File/Export",
                          .section = exchangeSection,
                          .run = [&shell, format] { exporterOf(shell.session()).exportAs(*format); }});
    }
    shell.addCommand({.id = "export.repeat",
                      .text = "Repeat Last Export",
                      .menu = "File",
                      .section = exchangeSection,
                      .icon = "export",
                      .keys = {"Ctrl+E"},
                      .run = [&shell] {
                          if (!exporterOf(shell.session()).repeat()) {
                              chooseFormatAndExport(shell);
                          }
                      }});
    const QAction* onSave = shell.addToggle(
        {.id = "export.onSave", .text = "Export on Every Save", .menu = "File", .section = exchangeSection},
        false, [](bool) {});

    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell,
                     [&shell, onSave](Session& session) {
                         auto* exporter = new LevelExporter(shell, session);
                         QObject::connect(&session.file(), &FileBinding::saved, exporter, [exporter, onSave] {
                             if (onSave->isChecked()) {
                                 exporter->repeat();
                             }
                         });
                     });
    QObject::connect(&shell.workspace(), &Workspace::sessionClosing, &shell,
                     [](const Session& session) { exporterOf(session).finish(); });
}

} // namespace levelweft
