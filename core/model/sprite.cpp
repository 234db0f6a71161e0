#include "core/model/sprite.h"

#include "core/model/pictures.h"

namespace levelweft {

const QImage& Sprite::image() const {
    std::call_once(decoded_, [this] { image_ = Pictures().image(path_); });
    return image_;
}

} // namespace levelweft
