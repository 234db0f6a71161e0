#pragma once

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QListWidget;

namespace levelweft {

class LevelFiles;

/// What the window shows when no level is open: a tile per way to start, recent files, and the examples.
class WelcomePage : public QWidget {
public:
    explicit WelcomePage(LevelFiles& files);

    void addTile(int order, const QString& title, const QString& text, const QString& iconName,
                 std::function<void()> run);

private:
    void listRecentFiles();

    QHBoxLayout* tiles_;
    std::vector<int> tileOrders_;
    QListWidget* recent_;
};

} // namespace levelweft
