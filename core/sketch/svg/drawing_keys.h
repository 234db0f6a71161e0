#pragma once

#include "core/model/objects/record.h"
#include "core/sketch/svg/drawing.h"
#include "core/sketch/svg/syntax/tree.h"

#include <QHash>

namespace levelweft::svg {

/// Gathers a drawing's keys, labels and records while its shapes are read.
class DrawingKeys {
public:
    DrawingKeys(const Tree& tree, Drawing& drawing) : tree_(tree), drawing_(drawing) {}

    /// Adds the node's layer label, classes and id to the chain that ends at `outer`, and returns the chain's
    /// new end.
    int labelsOf(Node node, int outer);
    /// Sets the color and the record of a shape that already has its labels, and counts the shape for each of
    /// its keys.
    void describe(Shape& shape, Node node, QRgb color);

private:
    int keyOf(const QString& text, QRgb color);

    const Tree& tree_;
    Drawing& drawing_;
    RecordParser parser_;
    QHash<QString, int> keys_;
    QHash<QRgb, int> colors_;
    /// By key and outer label, so that the copies that `use` makes share their chains.
    QHash<std::pair<int, int>, int> labels_;
};

} // namespace levelweft::svg
