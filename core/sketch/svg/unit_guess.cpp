#include "core/sketch/svg/unit_guess.h"

#include <set>

namespace levelweft::svg {
namespace {

/// To four significant digits, so that sizes which differ by an editor's rounding are the same.
double rounded(double size) {
    return QString::number(size, 'g', 4).toDouble();
}

/// The unit of a drawing that was made on a grid: the longest of its rectangles' short sides, or half of one,
/// that most sides are multiples of.
std::optional<double> gridUnitOf(const Drawing& drawing, double extent) {
    constexpr std::size_t enough = 1000;
    std::vector<double> sides;
    std::set<double, std::greater<>> candidates;
    for (auto shape = drawing.shapes.begin(); shape != drawing.shapes.end() && sides.size() < enough;
         ++shape) {
        if (shape->figure.isBox()) {
            const QSizeF size = shape->figure.bounds().size();
            const double shortSide = rounded(std::min(size.width(), size.height()));
            sides.insert(sides.end(), {size.width(), size.height()});
            candidates.insert({shortSide, shortSide / 2});
        }
    }
    for (const double unit : candidates) {
        const auto fitting = std::ranges::count_if(sides, [&](double side) {
            return side > unit / 2 && std::abs(std::remainder(side, unit)) < unit * 0.02;
        });
        if (fitting * 10 >= std::ssize(sides) * 9 && extent / unit >= 8 && extent / unit <= 2048) {
            return unit;
        }
    }
    return std::nullopt;
}

/// The median short side of the filled shapes.
double typicalThickness(const Drawing& drawing) {
    std::vector<double> sides;
    for (const Shape& shape : drawing.shapes) {
        if (const QSizeF size = shape.figure.bounds().size(); shape.figure.form != Form::Ellipse) {
            sides.push_back(std::min(size.width(), size.height()));
        }
    }
    const auto middle = sides.begin() + std::ssize(sides) / 2;
    std::ranges::nth_element(sides, middle);
    return sides.empty() ? std::numeric_limits<double>::infinity() : *middle;
}

} // namespace

double guessedUnits(const Drawing& drawing) {
    const QRectF all = drawing.page | drawing.bounds();
    const double extent = std::clamp(std::max(all.width(), all.height()), 1e-3, 1e11);
    const double least = std::clamp(typicalThickness(drawing) / 2, extent / 640, extent / 160);
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double digit = least / power;
    return gridUnitOf(drawing, extent)
        .value_or(rounded(power * (digit <= 1 ? 1 : (digit <= 2 ? 2 : (digit <= 5 ? 5 : 10)))));
}

} // namespace levelweft::svg
