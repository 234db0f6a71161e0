#pragma once

#include "core/model/identity.h"
#include "core/model/level.h"

namespace levelweft {

/// An id such as "_k3x9q2m". It is random, so that it is also new in every other level and on every git
/// branch, and a reference whose target was deleted never comes to mean another object.
QString newId();

/// Sets a field of the listed objects or, without a value, removes it. An object that loses its last
/// reference this way also loses an id that `newId` gave it.
void setField(Level& level, const Palette& palette, const ObjectIds& ids, const QString& key,
              const std::optional<QString>& value);

/// `copies` made ready to join the objects of `level`. Those whose id is taken there get a new one, and the
/// references among them follow. An id that is free stays, so that cutting and pasting breaks no reference.
Objects asCopies(Objects copies, const ObjectStore& level, const Palette& palette);

/// For objects that come from another level: takes out each reference that would mean one of `level`'s own
/// objects by chance. Returns how many there were.
std::size_t dropForeignReferences(Objects& objects, const ObjectStore& level, const Palette& palette);

/// `objects` with only the ids that they refer to among themselves, made new as `StampIds` needs them.
Objects asStamp(Objects objects, const Palette& palette);

/// Gives each print of a stamp its own ids, and its own value for each `link=` from `newId` that pairs
/// objects within it.
class StampIds {
public:
    /// `stamp` comes from `asStamp`.
    explicit StampIds(const Objects& stamp);

    /// One of the stamp's objects, as it is in the print that `print` stands for.
    Object inPrint(Object object, std::uint64_t print) const;

private:
    /// Sorted.
    std::vector<std::string> ids_;
};

} // namespace levelweft
