#pragma once

#include "core/model/palette/palette.h"

#include <functional>

namespace levelweft {

/// One edit of a palette. It can be undone and redone even after other edits, because it is applied as a
/// three-way merge that touches only the prefabs, layers and members that it changed.
class PaletteChange {
public:
    enum class Way { Back, Forward };

    /// `owner` is the path of the palette's file; it is empty while there is none.
    PaletteChange(const Palette& before, const Palette& after, QString owner);

    const QString& owner() const { return owner_; }
    std::size_t bytes() const { return static_cast<std::size_t>(before_.size() + after_.size()); }

    /// `current` with this change undone or redone. If that renames a prefab and `isUsedElsewhere` says that
    /// another level still uses the name it loses, an entry with that name is kept at the end of the list.
    Palette applied(const Palette& current, Way way, const std::function<bool(Name)>& isUsedElsewhere) const;

private:
    /// The palette before and after, as JSON, so that the merge covers everything that a palette can store.
    QByteArray before_;
    QByteArray after_;
    QString owner_;
};

} // namespace levelweft
