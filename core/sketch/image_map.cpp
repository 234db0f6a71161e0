#include "core/sketch/image_map.h"

#include "core/base/limits.h"
#include "core/sketch/legend.h"
#include "core/sketch/photograph.h"

#include <numeric>
#include <unordered_map>

namespace levelweft {
namespace {

using KeyNumber = std::uint16_t;
constexpr KeyNumber clear = std::numeric_limits<KeyNumber>::max();

/// The key of each pixel, in rows from the bottom.
struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<KeyNumber> keys;

    std::size_t indexOf(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
    KeyNumber at(int x, int y) const { return keys[indexOf(x, y)]; }

    /// The pixel at the middle of each block of `step` by `step`.
    Pixels sampled(int step) const {
        Pixels result{(width + step - 1) / step, (height + step - 1) / step};
        for (int y = 0; y < result.height; ++y) {
            for (int x = 0; x < result.width; ++x) {
                result.keys.push_back(
                    at(std::min(x * step + step / 2, width - 1), std::min(y * step + step / 2, height - 1)));
            }
        }
        return result;
    }
};

/// Flood-fills the touching pixels that give the same prefab as `start`, marks them in `taken`, and returns
/// the center of their bounds.
QPointF takePatch(const Pixels& pixels, const Legend& legend, Cell start, std::vector<bool>& taken) {
    const Name prefab = legend[pixels.at(start.u, start.v)].object.prefab;
    Area box;
    Cells open = {start};
    taken[pixels.indexOf(start.u, start.v)] = true;
    while (!open.empty()) {
        const Cell cell = open.back();
        open.pop_back();
        box = box.united(Area::around(QPointF(cell.u, cell.v), 0));
        for (const Cell step : headings) {
            const auto [x, y] = cell + step;
            if (x < 0 || y < 0 || x >= pixels.width || y >= pixels.height || taken[pixels.indexOf(x, y)]) {
                continue;
            }
            const KeyNumber key = pixels.at(x, y);
            if (key != clear && legend[key].placing == Placing::One && legend[key].object.prefab == prefab) {
                taken[pixels.indexOf(x, y)] = true;
                open.push_back({x, y});
            }
        }
    }
    return box.center();
}

Result<Objects> objectsOf(const Pixels& pixels, const Legend& legend, const SketchLayout& layout) {
    const auto count = std::ranges::count_if(
        pixels.keys, [&](KeyNumber key) { return key != clear && legend[key].object.exists(); });
    if (count > limits::objects) {
        return fail(limits::tooManyObjects);
    }
    std::vector<float> columns(pixels.width);
    for (int x = 0; x < pixels.width; ++x) {
        columns[x] = layout.placed({}, QPointF(x, 0)).position.x;
    }
    Objects objects;
    objects.reserve(count);
    std::vector<bool> taken(pixels.keys.size());
    const int vAxis = layout.grid.vAxis();
    for (int y = 0; y < pixels.height; ++y) {
        const float row = layout.placed({}, QPointF(0, y)).position[vAxis];
        for (int x = 0; x < pixels.width; ++x) {
            const KeyNumber key = pixels.at(x, y);
            if (key == clear || !legend[key].object.exists()) {
                continue;
            }
            if (legend[key].placing != Placing::One) {
                Vec3& position = objects.emplace_back(legend[key].object).position;
                position.x = columns[x];
                position[vAxis] = row;
            } else if (!taken[pixels.indexOf(x, y)]) {
                objects.push_back(
                    layout.placed(legend[key].object, takePatch(pixels, legend, {x, y}, taken)));
            }
        }
    }
    return objects;
}

class ImageMap : public Sketch {
public:
    /// Gives each color a key, and each pixel its key's number. `image` must be ARGB32, which keeps colors
    /// exact whatever their alpha.
    Result<> index(const QImage& image) {
        page = image.size();
        pixels_ = {image.width(), image.height()};
        pixels_.keys.resize(pixels_.indexOf(0, image.height()), clear);
        std::unordered_map<QRgb, KeyNumber> numbers;
        std::array<std::pair<QRgb, KeyNumber>, 256> recent{};
        for (int y = 0; y < pixels_.height; ++y) {
            const auto* line = reinterpret_cast<const QRgb*>(image.constScanLine(pixels_.height - 1 - y));
            for (int x = 0; x < pixels_.width; ++x) {
                if (!isOpaque(line[x])) {
                    continue;
                }
                const QRgb color = line[x] | 0xff000000;
                auto& [known, number] = recent[color * 0x9e3779b1U >> 24];
                if (known != color) {
                    if (keys.size() == clear) {
                        return fail(photographError("more than 65,000 colors"));
                    }
                    const auto [entry, isNew] =
                        numbers.try_emplace(color, static_cast<KeyNumber>(keys.size()));
                    if (isNew) {
                        keys.push_back({colorKey(color), color});
                    }
                    known = color;
                    number = entry->second;
                }
                ++keys[number].count;
                pixels_.keys[pixels_.indexOf(x, y)] = number;
            }
        }
        constexpr std::size_t fewestTones = 16;
        isPhotograph = keys.size() > fewestTones && hasContinuousTone(image);
        return {};
    }

    bool isDrawing() const override { return false; }

    Result<RecipeOutput> objects(const Legend& legend, const SketchLayout& layout,
                                 const Progress&) const override {
        const int step = static_cast<int>(layout.units);
        if (step != layout.units) {
            return fail("units must be a whole number of pixels for an image map");
        }
        return (step == 1 ? objectsOf(pixels_, legend, layout)
                          : objectsOf(pixels_.sampled(step), legend, layout))
            .map([&](Objects objects) {
                return RecipeOutput{std::move(objects), unmappedNotes(keys, legend, keyCounts(), "pixel")};
            });
    }

    /// The factor by which pixel art was scaled up: every change of color lies on a multiple of it.
    double likelyUnits() const override {
        int factor = std::gcd(pixels_.width, pixels_.height);
        bool changes = false;
        for (int y = 0; y < pixels_.height && factor > 1; ++y) {
            for (int x = 0; x < pixels_.width; ++x) {
                const bool across = x > 0 && pixels_.at(x, y) != pixels_.at(x - 1, y);
                const bool up = y > 0 && pixels_.at(x, y) != pixels_.at(x, y - 1);
                if (across || up) {
                    changes = true;
                    factor = std::gcd(factor, std::gcd(across ? x : 0, up ? y : 0));
                }
            }
        }
        return changes ? factor : 1;
    }

    /// The commonest color, if it covers a third of the picture and at most a tenth is transparent.
    std::optional<std::size_t> likelyBackground() const override {
        const auto commonest = std::ranges::max_element(keys, {}, &SketchKey::count);
        const qint64 all = std::ssize(pixels_.keys);
        if (keys.size() < 2 || commonest->count * 3 < all ||
            std::ranges::count(pixels_.keys, clear) * 10 > all) {
            return std::nullopt;
        }
        return commonest - keys.begin();
    }

    QImage picture(QSize size, const std::vector<bool>& highlighted) const override {
        QImage image(page.toSize().scaled(size, Qt::KeepAspectRatio).expandedTo({1, 1}),
                     QImage::Format_ARGB32);
        for (qint64 y = 0; y < image.height(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(image.scanLine(static_cast<int>(image.height() - 1 - y)));
            for (qint64 x = 0; x < image.width(); ++x) {
                const KeyNumber key = pixels_.at(static_cast<int>(x * pixels_.width / image.width()),
                                                 static_cast<int>(y * pixels_.height / image.height()));
                const QRgb alpha = highlighted.empty() || key == clear || highlighted[key] ? 255 : faintAlpha;
                line[x] = key == clear ? 0 : (keys[key].color & RGB_MASK) | alpha << 24;
            }
        }
        return image;
    }

private:
    Pixels pixels_;
};

} // namespace

Result<std::shared_ptr<const Sketch>> readImageMap(const QByteArray& bytes, SketchEdition edition) {
    return decodeImage(bytes, edition).and_then([&](QImage image) {
        const auto map = std::make_shared<ImageMap>();
        map->edition = edition;
        map->hints = SketchHints::from(image.text(imageHintsKey));
        image.convertTo(QImage::Format_ARGB32);
        return map->index(image).map([&] { return std::shared_ptr<const Sketch>(map); });
    });
}

} // namespace levelweft
