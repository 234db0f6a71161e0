#include "core/edit/dressing/rule_chance.h"

#include "core/edit/dressing/noise_gradients.h"
#include "core/edit/dressing/rule_lattice.h"

#include <cmath>

namespace levelweft {
namespace {

double gradientNoise(std::int64_t seed, double x, double y) {
    constexpr std::int64_t period = 50;
    const double left = std::floor(x);
    const double top = std::floor(y);
    const auto wrapped = [](double whole) {
        return (static_cast<std::int64_t>(whole) % period + period) % period;
    };
    const auto from = [&](double column, double row) {
        const auto key =
            static_cast<std::uint32_t>(seed * 1013 + wrapped(column) * 1619 + wrapped(row) * 31337);
        const std::array<double, 2>& gradient = noiseGradients[(key ^ (key >> 8)) & 255];
        return (gradient[0] * (x - column) + gradient[1] * (y - row)) * 2.12;
    };
    const auto mixed = [](double one, double other, double share) {
        return one + share * share * share * (share * (share * 6 - 15) + 10) * (other - one);
    };
    return mixed(mixed(from(left, top), from(left + 1, top), x - left),
                 mixed(from(left, top + 1), from(left + 1, top + 1), x - left), y - top);
}

double noiseAt(const RuleNoise& noise, std::int64_t seed, QPoint cell) {
    double sum = 0;
    for (int octave = 0; octave < noise.octaves; ++octave) {
        const double waves = 1 << octave;
        sum += gradientNoise(seed + noise.seed + octave, cell.x() * noise.scale * waves,
                             cell.y() * noise.scale * waves) /
               waves;
    }
    return sum;
}

bool isOnSpacing(const DressingRule& rule, QPoint cell) {
    const QPoint every = rule.spacing;
    const int across =
        rule.stagger == DressingRule::Rows ? floorDivide(cell.y(), every.y()) & 1 : -rule.phase.x();
    const int down =
        rule.stagger == DressingRule::Columns ? floorDivide(cell.x(), every.x()) & 1 : -rule.phase.y();
    return (cell.x() + across) % every.x() == 0 && (cell.y() + down) % every.y() == 0;
}

} // namespace

bool isChosenCell(const DressingRule& rule, std::int64_t seed, QPoint cell) {
    return (rule.spacing == QPoint(1, 1) || isOnSpacing(rule, cell)) &&
           (rule.chance >= 1 || randomAtCell(seed + rule.id, cell, 100) < rule.chance * 100) &&
           (!rule.noise || noiseAt(*rule.noise, seed, cell) >= 0);
}

bool skipsCells(const DressingRule& rule) {
    return rule.spacing != QPoint(1, 1) || rule.chance < 1 || rule.noise;
}

} // namespace levelweft
