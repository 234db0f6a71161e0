#pragma once

#include "core/model/palette.h"

#include <functional>

namespace levelweft {

/// One edit of a palette, which can be taken back and made again although others have changed the palette
/// since: only the prefabs, layers and members that it touched are touched again.
class PaletteChange {
public:
    enum class Way { Back, Forward };

    /// `owner` is the path of the palette's file; it is empty while there is none.
    PaletteChange(const Palette& before, const Palette& after, QString owner);

    const QString& owner() const { return owner_; }
    std::size_t bytes() const { return static_cast<std::size_t>(before_.size() + after_.size()); }

    /// `current` without this change, or with it. A renamed prefab keeps its other name too, at the end of
    /// the list, if `isUsedElsewhere` says that another level still holds that name.
    Palette applied(const Palette& current, Way way, const std::function<bool(Name)>& isUsedElsewhere) const;

private:
    /// The palette's JSON, so that whatever a palette can store is covered.
    QByteArray before_;
    QByteArray after_;
    QString owner_;
};

} // namespace levelweft
