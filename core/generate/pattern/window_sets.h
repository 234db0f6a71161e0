#pragma once

#include "core/base/random.h"
#include "core/generate/pattern/windows.h"

#include <bit>

namespace levelweft {

/// Interns sets of windows as numbers, and caches the operations on them. The same few sets come up all over
/// a pattern, so most propagation steps become a table lookup, which the time budget for 128 x 128 cells
/// needs.
class WindowSets {
public:
    using Set = std::uint32_t;
    static constexpr Set none = 0;
    static constexpr Set all = 1;

    /// `windows` must outlive this object.
    explicit WindowSets(const Windows& windows);

    const Windows& windows() const { return windows_; }
    Set where(const std::function<bool(int window)>& isMember);
    Set only(int window);
    Set without(Set set, int window);
    /// The windows that can lie one cell toward `heading` from one in `set`.
    Set following(Set set, int heading) {
        const Set known = facts_[set].following[heading];
        return known != unknown ? known : findFollowing(set, heading);
    }
    /// The intersection of two sets.
    Set common(Set one, Set other) {
        const std::uint64_t pair = std::uint64_t{one} << 32 | other;
        Remembered& slot = remembered_[(pair * goldenGamma) >> (64 - rememberedBits)];
        if (slot.pair != pair) {
            slot = {pair, findCommon(one, other)};
        }
        return slot.common;
    }

    int sizeOf(Set set) const { return facts_[set].size; }
    /// The set's only window, or -1 if it has none or several.
    int soleMember(Set set) const { return facts_[set].soleMember; }
    /// Picks a window of the set at random, weighted by how often each occurs in the example.
    int pick(Set set, Random& random) const;

    /// Whether so many sets are stored that it is time to call `keepOnly`.
    bool needsCompacting() const { return facts_.size() > compactingSize_; }
    /// Forgets all sets but those in the lists, and renumbers these in place.
    void keepOnly(std::initializer_list<std::vector<Set>*> lists);

private:
    using Word = std::uint64_t;
    static constexpr Set unknown = ~Set{0};
    static constexpr int rememberedBits = 16;

    struct Facts {
        std::array<Set, 4> following{unknown, unknown, unknown, unknown};
        int size = 0;
        int soleMember = -1;
    };
    struct Remembered {
        std::uint64_t pair = 0;
        Set common = none;
    };

    const Word* wordsOf(Set set) const { return &words_[set * length_]; }
    template <class Visit>
    void forEach(Set set, const Visit& visit) const {
        for (std::size_t at = 0; at < length_; ++at) {
            for (Word bits = wordsOf(set)[at]; bits != 0; bits &= bits - 1) {
                visit(static_cast<int>(at * 64) + std::countr_zero(bits));
            }
        }
    }
    void addToDraft(int window) { draft_[window / 64] |= Word{1} << window % 64; }
    /// Interns the set in `draft_`, and clears `draft_`.
    Set takeDraft();
    Set findFollowing(Set set, int heading);
    Set findCommon(Set one, Set other);
    void reset();

    const Windows& windows_;
    /// The number of words in one set.
    std::size_t length_;
    std::size_t compactingSize_;
    std::vector<Word> words_;
    std::vector<Word> draft_;
    std::vector<Facts> facts_;
    std::vector<std::uint64_t> hashes_;
    /// The sets by their hashes, with open addressing.
    std::vector<Set> table_;
    std::vector<Remembered> remembered_;
    /// By overlap: the number of the last `findFollowing` call that met it.
    std::vector<std::uint64_t> metIn_;
    std::uint64_t searches_ = 0;
};

} // namespace levelweft
