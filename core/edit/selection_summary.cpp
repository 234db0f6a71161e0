#include "core/edit/selection_summary.h"

#include <QStringList>

#include <set>

namespace levelweft {
namespace {

constexpr int mostProperties = 100;
/// Reading the properties of more different objects than this would stall the window.
constexpr std::size_t mostReadFields = 2000;

} // namespace

SelectionSummary summarize(const ObjectStore& objects, const ObjectIds& ids) {
    using enum SelectionSummary::Row;
    const Object& first = objects[ids.front()];
    const std::array<Vec3, 3> wanted = {first.position, first.rotation, first.fields.scale()};
    std::array<std::array<bool, 3>, 3> differs{};
    bool prefabsDiffer = false;
    std::vector<Fields> fields = {first.fields};
    std::set<std::uint32_t> seenFields = {first.fields.number()};
    for (const ObjectId id : ids) {
        const Object& object = objects[id];
        const Vec3 scale = object.fields == first.fields ? wanted[Scale] : object.fields.scale();
        for (int axis = 0; axis < 3; ++axis) {
            differs[Position][axis] |= object.position[axis] != wanted[Position][axis];
            differs[Rotation][axis] |= object.rotation[axis] != wanted[Rotation][axis];
            differs[Scale][axis] |= scale[axis] != wanted[Scale][axis];
        }
        prefabsDiffer = prefabsDiffer || object.prefab != first.prefab;
        if (object.fields != first.fields && fields.size() < mostReadFields &&
            seenFields.insert(object.fields.number()).second) {
            fields.push_back(object.fields);
        }
    }
    SelectionSummary summary{prefabsDiffer ? std::nullopt : std::optional(first.prefab)};
    for (int at = 0; at < 9; ++at) {
        summary.numbers[at / 3][at % 3] =
            differs[at / 3][at % 3] ? std::nullopt : std::optional(wanted[at / 3][at % 3]);
    }
    QStringList keys = {"scale"};
    for (const Fields& some : fields) {
        for (const auto& entry : some.entries()) {
            if (!keys.contains(entry.first) && keys.size() <= mostProperties) {
                keys += entry.first;
                const bool isShared =
                    fields.size() < mostReadFields &&
                    std::ranges::all_of(
                        fields,
                        [&](const Fields& other) { return other.value(entry.first) == entry.second; });
                summary.properties.emplace_back(entry.first,
                                                isShared ? std::optional(entry.second) : std::nullopt);
            }
        }
    }
    return summary;
}

} // namespace levelweft
