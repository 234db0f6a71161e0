#pragma once

#include "core/format/tmx/map_geometry.h"
#include "core/format/tmx/syntax/element.h"

#include <QPoint>

#include <map>

namespace levelweft::tmx {

/// The cells of a tile layer that is being written: one block, or in an infinite map as many chunks as it
/// takes.
class LayerCells {
public:
    /// `size` is the layer's, or each chunk's.
    LayerCells(QSize size, bool isInfinite) : size_(size), isInfinite_(isInfinite) {}

    /// Stores a tile. Returns false when the cell is taken, or lies outside the layer.
    bool put(QPoint cell, Gid gid);
    /// Writes the content of the open <data> element in the encoding that `data` names.
    void write(QXmlStreamWriter& xml, const Element& data) const;

private:
    void writeBlock(QXmlStreamWriter& xml, const Element& data, const std::vector<Gid>& gids) const;

    QSize size_;
    bool isInfinite_;
    std::vector<Gid> block_;
    /// By their top row and their left column.
    std::map<std::pair<int, int>, std::vector<Gid>> chunks_;
};

} // namespace levelweft::tmx
