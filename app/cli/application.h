#pragma once

namespace levelweft {

/// Holds Qt's application object. The program starts with one that loads no platform plugin and no fonts.
class Application {
public:
    Application(int& argc, char** argv);
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;
    ~Application();

    /// Changes it for one that can draw text, and that still needs no display.
    static void loadFonts();
};

} // namespace levelweft
