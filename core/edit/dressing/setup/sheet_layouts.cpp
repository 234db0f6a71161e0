#include "core/edit/dressing/setup/sheet_layouts.h"

#include <QImage>

#include <Eigen/Core>

namespace levelweft {
namespace {

constexpr int smallestGuessedTile = 8;
constexpr int mostGuessedBlocks = 32;
/// A sheet that is not exactly one block is taken for a layout only if it agrees at least this well.
constexpr double leastAgreement = 0.5;

/// The average color at the middle of one of a tile's sides, or in one of its corners.
Eigen::Vector4d colorToward(const QImage& picture, const QRect& tile, QPoint direction) {
    const QSize patch = (tile.size() / 5).expandedTo({1, 1});
    const QPoint room(tile.width() - patch.width(), tile.height() - patch.height());
    const QPoint first =
        tile.topLeft() + QPoint(room.x() * (direction.x() + 1) / 2, room.y() * (direction.y() + 1) / 2);
    const QRect area = QRect(first, patch) & picture.rect();
    Eigen::Vector4d sum = Eigen::Vector4d::Zero();
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            const QRgb pixel = picture.pixel(x, y);
            sum += Eigen::Vector4d(qRed(pixel), qGreen(pixel), qBlue(pixel), qAlpha(pixel));
        }
    }
    return sum / (patch.width() * patch.height());
}

double spreadOf(const std::vector<Eigen::Vector4d>& colors) {
    Eigen::Vector4d sum = Eigen::Vector4d::Zero();
    double squares = 0;
    for (const Eigen::Vector4d& color : colors) {
        sum += color;
        squares += color.squaredNorm();
    }
    return colors.empty() ? 0 : squares - sum.squaredNorm() / static_cast<double>(colors.size());
}

/// How much of the difference between the tiles' edges their masks explain: 1 when all of it, and about 0 in
/// a sheet of something else.
double agreementOf(const LayoutGuess& guess, const QImage& picture) {
    const SheetLayout& layout = *guess.layout;
    double sum = 0;
    for (int bit = layout.joining == Joining::Corners ? 1 : 0; bit < 8; bit += 2) {
        std::vector<Eigen::Vector4d> all;
        std::array<std::vector<Eigen::Vector4d>, 2> byBit;
        for (int at = 0; at < std::ssize(layout.masks); ++at) {
            if (const int mask = layout.masks[at]; mask != SheetLayout::unused) {
                const QPoint tile = guess.corner + QPoint(at % layout.size.width(), at / layout.size.width());
                all.push_back(colorToward(picture,
                                          guess.sheet.rectOf(tile.y() * guess.sheet.columns() + tile.x()),
                                          maskNeighbors[bit]));
                byBit[hasBit(mask, bit) ? 1 : 0].push_back(all.back());
            }
        }
        // A few tiles agree by chance more easily than many, so divide by the degrees of freedom.
        const auto count = static_cast<double>(all.size());
        const double left = (spreadOf(byBit[0]) + spreadOf(byBit[1])) / (count - 2);
        sum += spreadOf(all) < 1 ? 0 : 1 - left / (spreadOf(all) / (count - 1));
    }
    return sum / 4;
}

std::vector<LayoutGuess> guessesFor(const SheetLayout& layout, const Tileset& sheet, bool isCut) {
    std::vector<LayoutGuess> guesses;
    const QSize block = layout.size;
    if (isCut) {
        for (int left = 0; left + block.width() <= sheet.columns() && left < 2; ++left) {
            if (sheet.rows() >= block.height()) {
                guesses.push_back({&layout, sheet, {left, 0}});
            }
        }
        return guesses;
    }
    const QSize pixels = sheet.imageSize;
    for (int side = pixels.height() / block.height(); side >= smallestGuessedTile; --side) {
        const QSize blockPixels = block * side;
        if (pixels.width() % blockPixels.width() == 0 && pixels.height() % blockPixels.height() == 0 &&
            pixels.width() / blockPixels.width() * (pixels.height() / blockPixels.height()) <=
                mostGuessedBlocks) {
            guesses.push_back({&layout, sheet, {}});
            guesses.back().sheet.tileSize = {side, side};
        }
    }
    return guesses;
}

} // namespace

const std::vector<SheetLayout>& sheetLayouts() {
    constexpr int no = SheetLayout::unused;
    // clang-format off
    static const std::vector<SheetLayout> layouts = {
        {"blob-12x4", "Blob, 12 x 4", Joining::Blob, {12, 4},
         {16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
          17, 21, 85, 81,  29, 127, 253, 113, 31, 119,  no, 245,
           1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
           0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193}},
        {"blob-7x7", "Blob, 7 x 7", Joining::Blob, {7, 7},
         { 0,   4,  92, 124, 116,  80,  no,
          16,  20,  87, 223, 241,  21,  64,
          29, 117,  85,  71, 221, 125, 112,
          31, 253, 113,  28, 127, 247, 209,
          23, 199, 213,  95, 255, 245,  81,
           5,  84,  93, 119, 215, 193,  17,
          no,   1,   7, 197,  69,  68,  65}},
        {"sides-4x4", "Sides, 4 x 4", Joining::Sides, {4, 4},
         {16, 20, 84, 80,
          17, 21, 85, 81,
           1,  5, 69, 65,
           0,  4, 68, 64}},
        {"corners-4x4", "Corners, 4 x 4", Joining::Corners, {4, 4},
         { 32,  10, 168,  40,
          136,  42, 170, 162,
            2, 130, 138, 160,
            0,   8,  34, 128}},
        {"a2", "RPG Maker A2, 2 x 3", Joining::Blob, {2, 3},
         { 0,  85,
          28, 112,
           7, 193}, true}};
    // clang-format on
    return layouts;
}

const SheetLayout* findSheetLayout(const QString& name) {
    const auto found = std::ranges::find(sheetLayouts(), name, &SheetLayout::name);
    return found == sheetLayouts().end() ? nullptr : &*found;
}

std::optional<LayoutGuess> guessLayout(const Tileset& sheet, bool isCut) {
    const QImage picture =
        sheet.isCollection() ? QImage() : sheet.pictures.image(sheet.image, sheet.transparent);
    std::optional<LayoutGuess> best;
    double bestScore = leastAgreement;
    for (const SheetLayout& layout : sheetLayouts()) {
        for (const LayoutGuess& guess :
             picture.isNull() ? std::vector<LayoutGuess>() : guessesFor(layout, sheet, isCut)) {
            const bool isOneBlock = QSize(guess.sheet.columns(), guess.sheet.rows()) == layout.size;
            // If two layouts fit, prefer the one with more tiles, since it contains the other, as a blob
            // contains the sides.
            const double score = std::max(agreementOf(guess, picture), 0.0) +
                                 (isOneBlock ? leastAgreement : 0) +
                                 static_cast<double>(layout.masks.size()) / 500;
            if (score > bestScore) {
                best = guess;
                bestScore = score;
            }
        }
    }
    return best;
}

} // namespace levelweft
