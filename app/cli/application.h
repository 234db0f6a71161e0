#pragma once

namespace levelweft {

/// Owns Qt's application object. The program starts with a QCoreApplication, which loads no platform plugin
/// and no fonts.
class Application {
public:
    Application(int& argc, char** argv);
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;
    ~Application();

    /// Replaces it with an offscreen QGuiApplication, which can draw text and still needs no display.
    static void loadFonts();
};

} // namespace levelweft
