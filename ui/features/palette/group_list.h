#pragma once

#include "ui/shell/shell.h"

#include <QListWidget>

namespace levelweft {

/// The project's saved groups as pictures, each of which becomes the brush. It shows only while there are
/// some.
class GroupList : public QListWidget {
public:
    explicit GroupList(Shell& shell);

    /// Asks for a name, and saves the selection under it.
    void saveSelection();

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void relist();
    void takeUp(const QString& name);
    void remove(const QString& name);

    Shell& shell_;
    /// What the list was made from.
    std::optional<std::pair<Palette, Grid>> listed_;
    Job drawing_;
};

} // namespace levelweft
