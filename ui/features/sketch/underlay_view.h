#pragma once

#include "core/edit/transaction.h"
#include "core/sketch/underlay.h"
#include "ui/session/file_watch.h"
#include "ui/shell/shell.h"

class QLabel;

namespace levelweft {

class ParameterForm;

/// The controls of the current level's tracing underlay, which it also draws behind every canvas.
class UnderlayView : public QWidget {
public:
    explicit UnderlayView(Shell& shell);

private:
    void showLevel();
    void apply();
    void load();
    void paintUnderlay(QPainter& painter, const Canvas& canvas) const;

    Shell& shell_;
    ParameterForm* form_;
    QLabel* message_;
    std::optional<UnderlayPicture> picture_;
    /// The undo step of a slider drag.
    std::unique_ptr<Transaction> drag_;
    FileWatch watch_{[this] { load(); }};
    Job loading_{"Reading the underlay"};
};

} // namespace levelweft
