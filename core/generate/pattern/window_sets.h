#pragma once

#include "core/base/random.h"
#include "core/generate/pattern/windows.h"

#include <bit>

namespace levelweft {

/// Sets of windows, each kept once and named by a number. The same few sets come up all over a pattern, so
/// remembering what follows from each makes most steps of weaving a table lookup, which is what the budget
/// for 128 x 128 cells needs.
class WindowSets {
public:
    using Set = std::uint32_t;
    static constexpr Set none = 0;
    static constexpr Set all = 1;

    /// `windows` must outlive it.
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
    Set common(Set one, Set other) {
        const std::uint64_t pair = std::uint64_t{one} << 32 | other;
        Remembered& slot = remembered_[(pair * goldenGamma) >> (64 - rememberedBits)];
        if (slot.pair != pair) {
            slot = {pair, findCommon(one, other)};
        }
        return slot.common;
    }

    int sizeOf(Set set) const { return facts_[set].size; }
    /// -1 unless it has exactly one.
    int soleMember(Set set) const { return facts_[set].soleMember; }
    /// The commoner a window is in the example, the likelier.
    int pick(Set set, Random& random) const;

    /// Whether it holds so much that it is time to `keepOnly` what is in use.
    bool isCrowded() const { return facts_.size() > crowd_; }
    /// Forgets all sets but those in the lists, which it numbers anew.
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
    /// The set that `draft_` holds, which is emptied.
    Set takeDraft();
    Set findFollowing(Set set, int heading);
    Set findCommon(Set one, Set other);
    void reset();

    const Windows& windows_;
    /// The words of one set.
    std::size_t length_;
    std::size_t crowd_;
    std::vector<Word> words_;
    std::vector<Word> draft_;
    std::vector<Facts> facts_;
    std::vector<std::uint64_t> hashes_;
    /// The sets by their hashes, with open addressing.
    std::vector<Set> table_;
    std::vector<Remembered> remembered_;
    /// By overlap: the last search that met it.
    std::vector<std::uint64_t> metIn_;
    std::uint64_t searches_ = 0;
};

} // namespace levelweft
