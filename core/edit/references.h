#pragma once

#include "core/model/level.h"
#include "core/model/objects/identity.h"

namespace levelweft {

/// An id such as "_k3x9q2m". It is random, so that it is also new in every other level and on every git
/// branch, and a reference whose target was deleted never comes to mean another object.
QString newId();

/// Sets a field of the listed objects or, without a value, removes it. An object that loses its last
/// reference this way also loses an id that `newId` gave it.
void setField(Level& level, const Palette& palette, const ObjectIds& ids, const QString& key,
              const std::optional<QString>& value);

/// Prepares `copies` for adding to `level`. Those whose id is taken there get a new one, and the references
/// among them are updated. An id that is free stays, so that cutting and pasting breaks no reference.
Objects asCopies(Objects copies, const ObjectStore& level, const Palette& palette);

/// For objects pasted from another level: removes each reference whose id happens to be that of an unrelated
/// object in `level`. Returns how many were removed.
std::size_t dropForeignReferences(Objects& objects, const ObjectStore& level, const Palette& palette);

/// Prepares `objects` for `StampIds`: ids that they refer to among themselves are replaced by a `newId`, and
/// all other ids are removed.
Objects asStamp(Objects objects, const Palette& palette);

/// Gives each placed copy of a stamp its own ids, and its own value for each `link=` from `newId` that pairs
/// objects within the stamp.
class StampIds {
public:
    /// `stamp` comes from `asStamp`.
    explicit StampIds(const Objects& stamp);

    /// One of the stamp's objects, with the ids of one placed copy. `placement` is any number that identifies
    /// that copy.
    Object forPlacement(Object object, std::uint64_t placement) const;

private:
    /// The ids and link values to replace, sorted.
    std::vector<std::string> ids_;
};

} // namespace levelweft
