#pragma once

#include <QString>

class QWidget;

namespace levelweft {

struct LevelNameQuestion {
    /// The button's text, such as "Rename".
    QString action;
    QString folder;
    QString suggestion;
    /// The path of the level that is being renamed; else empty.
    QString renamed;
    /// The text of a check box; empty for none.
    QString option;
    bool isOptionOn = false;
};

struct LevelNameAnswer {
    /// Empty when cancelled.
    QString name;
    bool isOptionOn = false;
};

/// Asks for a level's name, and accepts only a valid one.
LevelNameAnswer askForLevelName(QWidget* parent, const LevelNameQuestion& question);

} // namespace levelweft
