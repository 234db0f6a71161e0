#pragma once

#include "ui/shell/shell.h"

#include <QListWidget>

namespace levelweft {

/// The project's saved groups as pictures. Clicking one makes it the brush. The list is hidden while it is
/// empty.
class GroupList : public QListWidget {
public:
    explicit GroupList(Shell& shell);

    /// Asks for a name, and saves the selection under it.
    void saveSelection();

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void relist();
    void useAsBrush(const QString& name);
    void remove(const QString& name);

    Shell& shell_;
    /// The palette and grid that the list was last built from.
    std::optional<std::pair<Palette, Grid>> listed_;
    Job drawing_;
};

} // namespace levelweft
