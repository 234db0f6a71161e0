#include "ui/editor/features.h"
#include "ui/shell/crash_recovery.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/view3d/surface_format.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>

namespace {

/// Ends the program on --help, --version or a bad option. It runs before a display is asked for, so that
/// those work without one.
void parseArguments(QCommandLineParser& parser, int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    parser.setApplicationDescription("Level editor for tiles, sketches, mazes and terrain.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"example", "Open an example."});
    parser.addPositionalArgument("FILE", "Levels to open, or sketches and maps to import.", "[FILE...]");
    if (!parser.parse(QCoreApplication::arguments())) {
        qCritical().noquote() << "levelweft:" << parser.errorText();
        std::exit(2);
    }
    parser.process(application);
}

} // namespace

int main(int argc, char* argv[]) {
    using namespace levelweft;
#ifdef SIGXFSZ
    // A save past a file size quota should fail like one to a full disk, not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    QCoreApplication::setOrganizationName("levelweft");
    QCoreApplication::setApplicationName("levelweft");
    QCoreApplication::setApplicationVersion(LEVELWEFT_VERSION);
    QCommandLineParser parser;
    parseArguments(parser, argc, argv);

    setDefaultSurfaceFormat();
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("levelweft");
    applyTheme(Theme::Dark);
    Shell shell(editorFeatures());
    shell.show();
    const bool recovered = shell.findChild<CrashRecovery*>()->offerAbandonedLevels();
    for (const QString& path : parser.positionalArguments()) {
        shell.files().open(path);
    }
    if (parser.isSet("example") && !recovered) {
        shell.files().openExample("Campaign/Level4.txt");
    }
    return QApplication::exec();
}
