#include "core/model/sprite.h"

#include <QImageReader>

namespace levelweft {

const QImage& Sprite::image() const {
    std::call_once(decoded_, [this] { image_ = QImageReader(path_).read(); });
    return image_;
}

} // namespace levelweft
