#include "core/edit/shared_palette.h"

namespace levelweft {

Result<> SharedPalette::change(const std::function<void(Palette&)>& edit) {
    Palette edited = palette();
    edit(edited);
    take(edited);
    return {};
}

void SharedPalette::take(const Palette& palette) {
    if (palette != prefabs_.palette()) {
        prefabs_ = PrefabTable(palette);
        emit changed();
    }
}

} // namespace levelweft
