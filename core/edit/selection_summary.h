#pragma once

#include "core/model/objects/object_store.h"

namespace levelweft {

/// What some objects have in common. A null optional stands for "mixed".
struct SelectionSummary {
    enum Row { Position, Rotation, Scale };

    std::optional<Name> prefab;
    /// By row, then axis.
    std::array<std::array<std::optional<float>, 3>, 3> numbers;
    std::vector<std::pair<QString, std::optional<QString>>> properties;
};

/// `ids` must not be empty.
SelectionSummary summarize(const ObjectStore& objects, const ObjectIds& ids);

} // namespace levelweft
