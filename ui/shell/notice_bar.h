#pragma once

#include <QWidget>

namespace levelweft {

class Workspace;

/// The current level's notices, each with its choices and a button that dismisses it.
class NoticeBar : public QWidget {
public:
    explicit NoticeBar(Workspace& workspace);

private:
    void refresh();

    Workspace& workspace_;
};

} // namespace levelweft
