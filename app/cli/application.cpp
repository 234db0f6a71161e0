#include "app/cli/application.h"

#include <QGuiApplication>
#include <QLoggingCategory>

#include <array>

namespace levelweft {

Application::Application(int& argc, char** argv) {
    new QCoreApplication(argc, argv);
}

Application::~Application() {
    delete QCoreApplication::instance();
}

void Application::loadFonts() {
    static QByteArray name = "levelweft-cli";
    static std::array<char*, 2> words = {name.data(), nullptr};
    static int count = 1;
    delete QCoreApplication::instance();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QGuiApplication::setDesktopSettingsAware(false);
    // Qt would remark on standard error that there is no desktop session.
    QLoggingCategory::setFilterRules("default.warning=false");
    new QGuiApplication(count, words.data());
}

} // namespace levelweft
