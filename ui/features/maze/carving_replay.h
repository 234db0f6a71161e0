#pragma once

#include "ui/shell/shell.h"

#include <QElapsedTimer>

namespace levelweft {

/// Covers a maze on the canvas and uncovers it in the order in which it was carved. The level is not touched.
class CarvingReplay : public QObject {
public:
    explicit CarvingReplay(Shell& shell);

    /// Starts on the current level, which must have a maze recipe; or stops, if it is running.
    void toggle(const RecipeState& maze);

private:
    void advance();
    void stop();

    Shell& shell_;
    /// One pixel per tile, opaque where nothing has been carved yet, and the area that it lies over.
    QImage cover_;
    Area area_;
    Cells walls_;
    std::size_t shown_ = 0;
    QElapsedTimer clock_;
    QTimer frames_;
    Job tracing_{"Tracing the carving"};
};

} // namespace levelweft
