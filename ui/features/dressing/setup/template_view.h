#pragma once

#include "core/edit/dressing/setup/neighbor_masks.h"

#include <QListWidget>

namespace levelweft {

/// A slot for each arrangement of neighbors, to be filled with tiles. Delete, or a right click, empties one.
class TemplateView : public QListWidget {
public:
    /// The tile ids for each neighbor mask.
    using Tiles = QMap<int, QList<int>>;

    explicit TemplateView(std::function<void(const Tiles&)> edited);

    void showTiles(const Tileset& sheet, Joining joining, const Tiles& tiles);
    /// Puts a block of tiles in the current slot as its variants, and moves to the next. A block of 3 x 3
    /// fills the nine slots of a patch instead.
    void take(const QList<int>& ids, QSize block);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void emptyCurrent();
    void redraw();

    std::function<void(const Tiles&)> edited_;
    Tileset sheet_;
    Joining joining_ = Joining::Blob;
    Tiles tiles_;
    /// The neighbor mask of each slot.
    std::vector<int> masks_;
};

} // namespace levelweft
