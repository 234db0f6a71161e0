#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

namespace levelweft {

void installHelpCommands(Shell& shell) {
    shell.addCommand({.id = "help.welcome",
                      .text = "&Welcome Page and Examples",
                      .menu = "Help",
                      .section = 10,
                      .keys = {"F1"},
                      .needsLevel = false,
                      .run = [&shell] { shell.toggleWelcome(); }});
    shell.addCommand({.id = "help.about",
                      .text = "&About Levelweft",
                      .menu = "Help",
                      .section = 10,
                      .needsLevel = false,
                      .run = [&shell] {
                          ask(&shell, "Levelweft " LEVELWEFT_VERSION,
                              "A level editor for tiles, sketches, mazes and terrain.\nMIT license. Built "
                              "with Qt and Eigen.",
                              {"Close"});
                      }});
}

} // namespace levelweft
