#include "core/generate/cave/caverns.h"

#include "core/generate/puzzle/disjoint_sets.h"

#include <bit>

namespace levelweft {
namespace {

/// One bit for each tile, set if it is hollow. The cellular automaton works on 64 tiles at once, which makes
/// a cave as quick to generate as a maze.
class HollowBits {
public:
    using Word = std::uint64_t;

    explicit HollowBits(QSize size)
        : size_(size), stride_(size.width() / 64 + 2),
          words_(static_cast<std::size_t>(stride_) * (size.height() + 2) + 2) {}

    /// Hollows the tiles from `left` to `right` of a row, as far as they are within the outer wall.
    void hollow(int row, int left, int right) {
        left = std::max(left, 1);
        right = row < 1 || row > size_.height() - 2 ? 0 : std::min(right, size_.width() - 2);
        for (; left <= right; left = (left | 63) + 1) {
            words_[wordOf({left, row})] |=
                (~Word{0} << left % 64) & (~Word{0} >> (63 - std::min(right, left | 63) % 64));
        }
    }

    void hollowOval(Cell middle, int across, int up) {
        for (int row = -up; row <= up; ++row) {
            const int reach =
                static_cast<int>(std::sqrt(up * (up + 1) - row * row) * across / std::max(up, 1));
            hollow(middle.v + row, middle.u - reach, middle.u + reach);
        }
    }

    /// Flips a quarter of the tiles at random, and then smooths them with a 3 x 3 majority rule. Walls come
    /// out ragged, with a pillar or a pocket here and there.
    void roughen(Random& random) {
        constexpr int rounds = 3;
        const std::size_t first = wordOf({0, 0});
        const std::size_t end = wordOf({0, size_.height()});
        for (std::size_t at = first; at < end; ++at) {
            const Word half = random.next();
            words_[at] ^= half & random.next();
        }
        std::vector<Word> next(words_.size());
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t at = first; at < end; ++at) {
                next[at] = majorityOfNine(at);
            }
            words_.swap(next);
        }
    }

    /// Opens the tiles that are hollow here or in `other`.
    void open(Tiles& tiles, const HollowBits& other) const {
        for (Cell first; first.v < size_.height(); ++first.v) {
            for (first.u = 0; first.u < size_.width(); first.u += 64) {
                Word bits = words_[wordOf(first)] | other.words_[wordOf(first)];
                bits &= ~Word{0} >> std::max(first.u + 64 - size_.width(), 0);
                for (const Tiles::Index start = tiles.at(first); bits != 0; bits &= bits - 1) {
                    const Tiles::Index index = start + std::countr_zero(bits);
                    tiles.set(index, tiles.has(index, Tiles::Pinned | Tiles::OuterWall) ? 0 : Tiles::Open);
                }
            }
        }
    }

private:
    /// Sixty-four counts from 0 to 3, as two bit planes.
    struct Counts {
        Word ones;
        Word twos;
    };

    static Counts sum(Word first, Word second, Word third) {
        return {first ^ second ^ third, (first & second) | (third & (first | second))};
    }
    std::size_t wordOf(Cell tile) const {
        return static_cast<std::size_t>(tile.v + 1) * stride_ + tile.u / 64 + 1;
    }
    Counts threeInRow(std::size_t at) const {
        return sum(words_[at] << 1 | words_[at - 1] >> 63, words_[at],
                   words_[at] >> 1 | words_[at + 1] << 63);
    }
    Word majorityOfNine(std::size_t at) const {
        const Counts below = threeInRow(at - stride_);
        const Counts here = threeInRow(at);
        const Counts above = threeInRow(at + stride_);
        const Counts low = sum(below.ones, here.ones, above.ones);
        const Counts high = sum(below.twos, here.twos, above.twos);
        const Word sixOrMore = high.twos & (high.ones | low.twos);
        const Word fourOrMore = high.twos | (high.ones & low.twos);
        return sixOrMore | (fourOrMore & low.ones);
    }

    QSize size_;
    int stride_;
    std::vector<Word> words_;
};

/// Places caverns on a jittered grid, and joins neighbors with tunnels.
class CavernGrower {
public:
    CavernGrower(const CaveSettings& settings, Random& random)
        : settings_(settings), random_(random), columns_(countAlong(settings.size.width())),
          rows_(countAlong(settings.size.height())), rough_(settings.size), kept_(settings.size) {}

    void run(Tiles& tiles) {
        for (int site = 0; site < columns_ * rows_; ++site) {
            const int u = placeAlong(site % columns_, columns_, settings_.size.width());
            addCavern(
                middles_.emplace_back(Cell{u, placeAlong(site / columns_, rows_, settings_.size.height())}));
        }
        std::vector<std::pair<int, int>> neighbors;
        for (int site = 0; site < columns_ * rows_; ++site) {
            if (site % columns_ > 0) {
                neighbors.emplace_back(site, site - 1);
            }
            if (site >= columns_) {
                neighbors.emplace_back(site, site - columns_);
            }
        }
        random_.shuffle(neighbors);
        DisjointSets joined(middles_.size());
        for (const auto& [one, other] : neighbors) {
            // Each tunnel has its own random sequence, so that adding loops changes nothing else.
            Random own(random_.next());
            if (const bool isLoop = own.chance(settings_.loops); joined.join(one, other) || isLoop) {
                addTunnel(middles_[one], middles_[other], own);
            }
        }
        rough_.roughen(random_);
        rough_.open(tiles, kept_);
    }

private:
    /// The number of caverns along one side. A small cave still gets two, so that it has tunnels for its
    /// doors.
    int countAlong(int tiles) const {
        return std::max((tiles + settings_.cavernSize / 3) / settings_.cavernSize, tiles < 10 ? 1 : 2);
    }

    int placeAlong(int at, int count, int tiles) {
        const int jitter = tiles / count / 4;
        return std::clamp((2 * at + 1) * tiles / (2 * count) + random_.between(-jitter, jitter), 1,
                          tiles - 3);
    }

    void addCavern(Cell middle) {
        constexpr int ovals = 4;
        const int spacing = std::min({settings_.cavernSize, settings_.size.width(), settings_.size.height()});
        const int radius = static_cast<int>(spacing * settings_.openness * random_.between(25, 75) / 100);
        for (int oval = 0; oval < ovals; ++oval) {
            const int u = random_.between(-radius, radius);
            const Cell shift{u, random_.between(-radius, radius)};
            const int across = random_.between((radius + 1) / 2, radius);
            const int up = random_.between((radius + 1) / 2, radius);
            rough_.hollowOval(middle + Cell{shift.u * 3 / 4, shift.v * 3 / 4}, across, up);
        }
        keep(middle);
    }

    /// Opens 2 x 2 tiles that `roughen` cannot close again.
    void keep(Cell tile) {
        kept_.hollow(tile.v, tile.u, tile.u + 1);
        kept_.hollow(tile.v + 1, tile.u, tile.u + 1);
    }

    void addTunnel(Cell from, Cell to, Random& random) {
        const int length = std::abs(to.u - from.u) + std::abs(to.v - from.v);
        if (length > 3) {
            const int sway = (length + 1) / 5;
            const auto halfway = [&](int one, int other, int tiles) {
                return std::clamp((one + other) / 2 + random.between(-sway, sway), 1, tiles - 3);
            };
            const int u = halfway(from.u, to.u, settings_.size.width());
            const Cell bend{u, halfway(from.v, to.v, settings_.size.height())};
            addTunnel(from, bend, random);
            addTunnel(bend, to, random);
            return;
        }
        rough_.hollowOval(from, 1, 1);
        while (from != to) {
            const bool goesAcross = std::abs(to.u - from.u) > std::abs(to.v - from.v);
            from = from + (goesAcross ? Cell{to.u > from.u ? 1 : -1, 0} : Cell{0, to.v > from.v ? 1 : -1});
            keep(from);
        }
    }

    const CaveSettings& settings_;
    Random& random_;
    int columns_;
    int rows_;
    Cells middles_;
    HollowBits rough_;
    HollowBits kept_;
};

} // namespace

void growCaverns(Tiles& tiles, const CaveSettings& settings, Random& random) {
    CavernGrower(settings, random).run(tiles);
}

} // namespace levelweft
