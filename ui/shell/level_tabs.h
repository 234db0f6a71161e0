#pragma once

#include <QTabBar>

namespace levelweft {

class LevelFiles;
class Workspace;

/// A tab for each open level. It also keeps the window's title.
class LevelTabs : public QTabBar {
public:
    LevelTabs(QWidget& window, Workspace& workspace, LevelFiles& files);

private:
    void refresh();

    QWidget& window_;
    Workspace& workspace_;
};

} // namespace levelweft
