#include "core/model/art/sprite.h"

#include "core/model/art/pictures.h"

namespace levelweft {

const QImage& Sprite::image() const {
    std::call_once(decoded_, [this] { image_ = Pictures().image(path_); });
    return image_;
}

} // namespace levelweft
