#include "core/generate/edits/matching.h"

#include "core/generate/edits/pin_lookup.h"

#include <bit>
#include <unordered_map>

namespace levelweft {

/// Lines usually keep their order, so the two lists are walked side by side and only what falls out of step
/// is hashed.
Matching::Matching(const ObjectStore& objects, const Objects& output) : indexOf(objects.slotCount(), none) {
    constexpr std::size_t lookAhead = 64;
    std::unordered_multimap<Object, std::uint32_t, ObjectHash> passed;
    std::uint32_t next = 0;
    std::size_t misses = 0;
    objects.forEach([&](ObjectId id, const Object& object) {
        if (next < output.size() && output[next] == object) {
            indexOf[id] = next++;
            misses = 0;
            return;
        }
        // After a long run of misses, search further, but seldom enough to stay linear.
        const std::size_t reach =
            std::has_single_bit(misses) ? lookAhead * misses : (misses < lookAhead ? lookAhead : 1);
        const auto end = output.begin() + static_cast<std::ptrdiff_t>(std::min(output.size(), next + reach));
        const auto found = std::find(output.begin() + next, end, object);
        if (found == end) {
            surplus.push_back(id);
            ++misses;
            return;
        }
        for (; &output[next] != &*found; ++next) {
            passed.emplace(output[next], next);
        }
        indexOf[id] = next++;
        misses = 0;
    });
    for (; next < output.size(); ++next) {
        passed.emplace(output[next], next);
    }
    std::erase_if(surplus, [&](ObjectId id) {
        const auto found = passed.empty() ? passed.end() : passed.find(objects[id]);
        if (found == passed.end()) {
            return false;
        }
        indexOf[id] = found->second;
        passed.erase(found);
        return true;
    });
    for (const auto& [object, index] : passed) {
        missing.push_back(index);
    }
    std::ranges::sort(missing);
}

void Matching::pairByPlace(const ObjectStore& objects, const Objects& output,
                           const std::function<bool(ObjectId, std::uint32_t index)>& mayPair) {
    std::unordered_multimap<Object, std::uint32_t, ObjectHash> candidates;
    for (auto index = missing.begin(); !surplus.empty() && index != missing.end(); ++index) {
        candidates.emplace(withoutFields(output[*index]), *index);
    }
    std::vector<bool> isPaired(output.size());
    std::erase_if(surplus, [&](ObjectId id) {
        const auto found =
            candidates.empty() ? candidates.end() : candidates.find(withoutFields(objects[id]));
        if (found == candidates.end() || !mayPair(id, found->second)) {
            return false;
        }
        indexOf[id] = found->second;
        isPaired[found->second] = true;
        candidates.erase(found);
        return true;
    });
    std::erase_if(missing, [&](std::uint32_t index) { return isPaired[index]; });
}

} // namespace levelweft
