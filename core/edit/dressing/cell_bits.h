#pragma once

#include <QRect>

#include <bit>
#include <cstdint>
#include <vector>

namespace levelweft {

/// `QRect::contains` is a call into the library, which is too slow for every cell.
inline bool liesIn(const QRect& cells, QPoint cell) {
    return cell.x() >= cells.left() && cell.x() <= cells.right() && cell.y() >= cells.top() &&
           cell.y() <= cells.bottom();
}

/// One bit for each cell of a rectangle. Rules are matched against 64 cells at a time, which is what brings a
/// million cells within the budget of 200 ms.
class CellBits {
public:
    using Word = std::uint64_t;
    static constexpr int wordBits = 64;

    explicit CellBits(const QRect& cells)
        : cells_(cells), wordsAcross_((cells.width() + wordBits - 1) / wordBits),
          words_(static_cast<std::size_t>(wordsAcross_) * cells.height()) {}

    int wordsAcross() const { return wordsAcross_; }
    std::vector<Word>& words() { return words_; }
    const std::vector<Word>& words() const { return words_; }

    /// Cells beyond the rectangle are never set.
    bool has(QPoint cell) const { return liesIn(cells_, cell) && (words_[wordOf(cell)] & bitOf(cell)) != 0; }
    void set(QPoint cell) {
        if (liesIn(cells_, cell)) {
            words_[wordOf(cell)] |= bitOf(cell);
        }
    }
    void set(const QRect& area) {
        const int right = std::min(area.right(), cells_.right());
        const int bottom = std::min(area.bottom(), cells_.bottom());
        for (int y = std::max(area.top(), cells_.top()); y <= bottom; ++y) {
            for (int x = std::max(area.left(), cells_.left()); x <= right; ++x) {
                words_[wordOf({x, y})] |= bitOf({x, y});
            }
        }
    }

    /// One word's worth of bits, read at the offset `by` from that word's cells. `by.x()` must be less than a
    /// word's width.
    Word beside(int row, int word, QPoint by) const {
        row += by.y();
        if (row < 0 || row >= cells_.height()) {
            return 0;
        }
        const Word* own = &words_[static_cast<std::size_t>(row) * wordsAcross_ + word];
        if (by.x() > 0) {
            return *own >> by.x() | (word + 1 < wordsAcross_ ? own[1] << (wordBits - by.x()) : 0);
        }
        return by.x() == 0 ? *own : *own << -by.x() | (word > 0 ? own[-1] >> (wordBits + by.x()) : 0);
    }

private:
    std::size_t wordOf(QPoint cell) const {
        return static_cast<std::size_t>(cell.y() - cells_.top()) * wordsAcross_ +
               static_cast<std::size_t>(cell.x() - cells_.left()) / wordBits;
    }
    Word bitOf(QPoint cell) const {
        return Word{1} << static_cast<unsigned>(cell.x() - cells_.left()) % wordBits;
    }

    QRect cells_;
    int wordsAcross_;
    std::vector<Word> words_;
};

} // namespace levelweft
