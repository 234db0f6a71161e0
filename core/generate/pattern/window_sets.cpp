#include "core/generate/pattern/window_sets.h"

namespace levelweft {

WindowSets::WindowSets(const Windows& windows)
    : windows_(windows), length_((windows.count() + 63) / 64),
      compactingSize_((std::size_t{4} << 20) / (length_ + 6)), draft_(length_),
      metIn_(windows.overlapCount()) {
    reset();
}

void WindowSets::reset() {
    words_.clear();
    facts_.clear();
    hashes_.clear();
    table_.assign(1024, unknown);
    remembered_.assign(std::size_t{1} << rememberedBits, {});
    takeDraft();
    where([](int) { return true; });
}

WindowSets::Set WindowSets::takeDraft() {
    std::uint64_t hash = 0;
    for (const Word word : draft_) {
        hash = std::rotl(hash, 23) + word * goldenGamma + (word >> 32);
    }
    hash = scramble(hash);
    const auto slotFor = [&](std::uint64_t wanted, const Word* words) -> Set& {
        for (std::size_t slot = wanted;; ++slot) {
            Set& set = table_[slot & (table_.size() - 1)];
            if (set == unknown ||
                (hashes_[set] == wanted && std::equal(words, words + length_, wordsOf(set)))) {
                return set;
            }
        }
    };
    Set set = slotFor(hash, draft_.data());
    if (set == unknown) {
        set = slotFor(hash, draft_.data()) = static_cast<Set>(facts_.size());
        words_.insert(words_.end(), draft_.begin(), draft_.end());
        hashes_.push_back(hash);
        Facts& facts = facts_.emplace_back();
        for (const Word word : draft_) {
            facts.size += std::popcount(word);
        }
        if (facts.size == 1) {
            forEach(set, [&](int window) { facts.soleMember = window; });
        }
    }
    if (facts_.size() * 2 > table_.size()) {
        table_.assign(table_.size() * 4, unknown);
        for (Set known = 0; known < facts_.size(); ++known) {
            slotFor(hashes_[known], wordsOf(known)) = known;
        }
    }
    std::ranges::fill(draft_, 0);
    return set;
}

WindowSets::Set WindowSets::where(const std::function<bool(int)>& isMember) {
    for (int window = 0; window < windows_.count(); ++window) {
        if (isMember(window)) {
            addToDraft(window);
        }
    }
    return takeDraft();
}

WindowSets::Set WindowSets::only(int window) {
    addToDraft(window);
    return takeDraft();
}

WindowSets::Set WindowSets::without(Set set, int window) {
    std::copy_n(wordsOf(set), length_, draft_.begin());
    draft_[window / 64] &= ~(Word{1} << window % 64);
    return takeDraft();
}

WindowSets::Set WindowSets::findFollowing(Set set, int heading) {
    ++searches_;
    forEach(set, [&](int window) {
        if (const int overlap = windows_.overlapOf(window, heading);
            std::exchange(metIn_[overlap], searches_) != searches_) {
            for (const int follower : windows_.followersOf(overlap)) {
                addToDraft(follower);
            }
        }
    });
    const Set found = takeDraft();
    return facts_[set].following[heading] = found;
}

WindowSets::Set WindowSets::findCommon(Set one, Set other) {
    const Word* first = wordsOf(one);
    const Word* second = wordsOf(other);
    if (std::equal(first, first + length_, second,
                   [](Word own, Word allowed) { return (own & ~allowed) == 0; })) {
        return one;
    }
    std::transform(first, first + length_, second, draft_.begin(), std::bit_and());
    return takeDraft();
}

int WindowSets::pick(Set set, Random& random) const {
    std::uint64_t total = 0;
    forEach(set, [&](int window) { total += windows_.weightOf(window); });
    std::int64_t left = random.below(total);
    int picked = 0;
    forEach(set, [&](int window) {
        picked = left >= 0 ? window : picked;
        left -= windows_.weightOf(window);
    });
    return picked;
}

void WindowSets::keepOnly(std::initializer_list<std::vector<Set>*> lists) {
    const std::vector<Word> old = std::move(words_);
    std::vector<Set> renumbered(facts_.size(), unknown);
    reset();
    for (std::vector<Set>* list : lists) {
        for (Set& set : *list) {
            if (renumbered[set] == unknown) {
                std::copy_n(&old[set * length_], length_, draft_.begin());
                renumbered[set] = takeDraft();
            }
            set = renumbered[set];
        }
    }
    compactingSize_ = std::max(compactingSize_, facts_.size() * 2);
}

} // namespace levelweft
