#include "core/generate/terrain/sculpt/sculpting.h"

#include "core/base/packed_text.h"
#include "core/generate/terrain/maps/heightmap.h"
#include "core/generate/terrain/sculpt/packed_numbers.h"

namespace levelweft {
namespace {

/// Numbers from -2 up to 2 are stored in 16 bits.
constexpr float unit = 16384;
using Stored = Eigen::Array<std::uint16_t, Eigen::Dynamic, Eigen::Dynamic>;

} // namespace

Result<Sculpting> Sculpting::fromJson(const QJsonObject& json) {
    Sculpting sculpting;
    Stored stored(side, 2 * side);
    for (auto member = json.begin(); member != json.end(); ++member) {
        std::array<bool, 2> isNumber{};
        const int x = member.key().section(',', 0, 0).toInt(isNumber.data());
        const int z = member.key().section(',', 1).toInt(&isNumber[1]);
        if (!isNumber[0] || !isNumber[1] ||
            !unpackNumbers(withPlainTexts(member.value()).toString(), stored.data(), stored.size())) {
            return fail(
                QString("the sculpted square \"%1\" in the recipe file is damaged").arg(member.key()));
        }
        const Field numbers = stored.cast<float>() / unit - 2.0F;
        sculpting.squares_[{x, z}] = {numbers.leftCols(side), numbers.rightCols(side), true};
        sculpting.json_.insert(member.key(), member.value().isString() ? sharedText(member.value().toString())
                                                                       : member.value());
    }
    return sculpting;
}

const QJsonObject& Sculpting::json() {
    for (auto& [place, square] : squares_) {
        if (!std::exchange(square.isInJson, true)) {
            Field numbers(side, 2 * side);
            numbers << square.keep, square.lift;
            const Stored stored =
                ((numbers + 2.0F) * unit + 0.5F).max(0.0F).min(Heightmap::top).cast<std::uint16_t>();
            json_[QString("%1,%2").arg(place.first).arg(place.second)] =
                sharedText(packedNumbers(stored.data(), stored.size()));
        }
    }
    return json_;
}

void Sculpting::applyTo(Field& heights, const Lattice& lattice) const {
    for (auto at = squares_.lower_bound({floorDivide(lattice.x, side), floorDivide(lattice.z, side)});
         at != squares_.end() && at->first.first * side <= lattice.xAt(lattice.width - 1); ++at) {
        const std::int64_t left = at->first.first * side;
        const std::int64_t near = at->first.second * side;
        const auto [firstColumn, endColumn] =
            samplesWithin(lattice.x, lattice.step, lattice.width, left, side);
        const auto [firstRow, endRow] = samplesWithin(lattice.z, lattice.step, lattice.depth, near, side);
        for (std::int64_t row = firstRow; row < endRow; ++row) {
            for (std::int64_t column = firstColumn; column < endColumn; ++column) {
                const std::int64_t x = lattice.xAt(column) - left;
                const std::int64_t z = lattice.zAt(row) - near;
                heights(column, row) = heights(column, row) * at->second.keep(x, z) + at->second.lift(x, z);
            }
        }
    }
}

void Sculpting::change(const Lattice& lattice, const Field& keep, const Field& lift) {
    for (int row = 0; row < lattice.depth; ++row) {
        for (int column = 0; column < lattice.width; ++column) {
            if (keep(column, row) == 1 && lift(column, row) == 0) {
                continue;
            }
            const std::pair place(floorDivide(lattice.xAt(column), side),
                                  floorDivide(lattice.zAt(row), side));
            const std::int64_t x = lattice.xAt(column) - place.first * side;
            const std::int64_t z = lattice.zAt(row) - place.second * side;
            Square& square = squares_[place];
            square.keep(x, z) *= keep(column, row);
            square.lift(x, z) = square.lift(x, z) * keep(column, row) + lift(column, row);
            square.isInJson = false;
        }
    }
}

void Sculpting::restore(const Lattice& lattice, const Field& share) {
    for (auto& [place, square] : squares_) {
        const Lattice own{place.first * side, place.second * side, side, side};
        if (own.touches(lattice)) {
            const Field left = 1.0F - resampled(share, lattice, own);
            square.keep = 1.0F + (square.keep - 1.0F) * left;
            square.lift *= left;
            square.isInJson = false;
        }
    }
}

} // namespace levelweft
