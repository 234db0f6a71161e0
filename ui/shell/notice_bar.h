#pragma once

#include <QTimer>
#include <QWidget>

namespace levelweft {

class Workspace;

/// The current level's notices, each with its choices and a button that dismisses it.
class NoticeBar : public QWidget {
public:
    explicit NoticeBar(Workspace& workspace);

private:
    void refresh();
    void rebuild();

    Workspace& workspace_;
    QTimer retry_;
};

} // namespace levelweft
