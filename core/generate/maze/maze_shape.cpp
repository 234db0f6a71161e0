#include "core/generate/maze/maze_shape.h"

#include "core/base/limits.h"
#include "core/base/packed_text.h"
#include "core/generate/puzzle/disjoint_sets.h"
#include "core/model/art/pictures.h"

#include <QImageReader>

namespace levelweft {
namespace {

/// Samples `isInside(x, y)`, counted from the bottom left, down to the size of the largest maze.
QJsonObject packed(int width, int height, const std::function<bool(int, int)>& isInside) {
    const int columns = std::min(width, limits::mazeCells);
    const int rows = std::min(height, limits::mazeCells);
    QByteArray bytes;
    for (qint64 row = 0; row < rows; ++row) {
        for (qint64 column = 0; column < columns; ++column) {
            bytes +=
                isInside(static_cast<int>(column * width / columns), static_cast<int>(row * height / rows))
                    ? '\1'
                    : '\0';
        }
    }
    return {{"width", columns}, {"height", rows}, {"cells", packedText(bytes, Packing::Zlib, -1)}};
}

/// Closes all but the largest connected part. Returns whether that was the only part.
bool keepLargestPart(Tiles& tiles) {
    DisjointSets parts(tiles.size());
    std::vector<Tiles::Index> cells;
    tiles.forEach([&](Tiles::Index index, Cell tile) {
        if (!tiles.isOpen(index)) {
            return;
        }
        cells.push_back(index);
        for (const Cell other : {tile + Cell{2, 0}, tile + Cell{0, 2}}) {
            if (tiles.contains(other) && tiles.isOpen(tiles.at(other))) {
                parts.join(index, tiles.at(other));
            }
        }
    });
    std::vector<std::int32_t> sizes(tiles.size());
    for (const Tiles::Index cell : cells) {
        ++sizes[parts.root(cell)];
    }
    const auto largest = std::ranges::max_element(sizes) - sizes.begin();
    for (const Tiles::Index cell : cells) {
        if (parts.root(cell) != largest) {
            tiles.clear(cell, Tiles::Open);
        }
    }
    return sizes[largest] == std::ssize(cells);
}

} // namespace

QJsonObject shapeOfCells(const Cells& cells) {
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::u);
    const Cell low{left.u, cells.front().v};
    return packed(right.u - low.u + 1, cells.back().v - low.v + 1,
                  [&](int x, int y) { return holds(cells, low + Cell{x, y}); });
}

Result<QJsonObject> shapeOfPicture(const QString& path) {
    QImageReader reader(path);
    if (qint64{reader.size().width()} * reader.size().height() > limits::imagePixels) {
        return fail("the picture passes the limit of 64 million pixels", path);
    }
    raiseQtPictureLimit();
    const QImage image = reader.read().convertToFormat(QImage::Format_ARGB32);
    if (image.isNull()) {
        return fail("the maze's shape cannot be read as a picture: " + reader.errorString(), path);
    }
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    const auto isClear = [](QRgb pixel) { return qAlpha(pixel) < 128; };
    const bool hasClearPart = std::any_of(pixels, pixels + qint64{image.width()} * image.height(), isClear);
    return packed(image.width(), image.height(), [&](int x, int y) {
        const QRgb pixel = image.pixel(x, image.height() - 1 - y);
        return hasClearPart ? !isClear(pixel) : qGray(pixel) < 128;
    });
}

double shapeAspect(const QJsonObject& shape) {
    return shape["width"].toDouble(1) / shape["height"].toDouble(1);
}

bool applyShape(Tiles& tiles, const QJsonObject& shape) {
    const QByteArray inside = unpackedText(shape["cells"].toString(), Packing::Zlib,
                                           qsizetype{limits::mazeCells} * limits::mazeCells);
    const qint64 width = shape["width"].toInt();
    const qint64 height = shape["height"].toInt();
    const bool isWhole = width > 0 && height > 0 && inside.size() == width * height;
    tiles.forEach([&](Tiles::Index index, Cell tile) {
        if (Tiles::isCell(tile) && !(isWhole && inside[tile.v * height / (tiles.rows() - 1) * width +
                                                       tile.u * width / (tiles.columns() - 1)])) {
            tiles.clear(index, Tiles::Open);
        }
    });
    const bool isOnePart = keepLargestPart(tiles);
    tiles.forEach([&](Tiles::Index index, Cell tile) {
        int cells = 0;
        int open = 0;
        for (int v = (tile.v - 1) | 1; v <= tile.v + 1; v += 2) {
            for (int u = (tile.u - 1) | 1; u <= tile.u + 1; u += 2) {
                ++cells;
                open += tiles.isOpen(tiles.at({u, v})) ? 1 : 0;
            }
        }
        tiles.set(index,
                  open == 0 ? Tiles::Outside | Tiles::OuterWall : (open < cells ? Tiles::OuterWall : 0));
    });
    return isOnePart;
}

} // namespace levelweft
