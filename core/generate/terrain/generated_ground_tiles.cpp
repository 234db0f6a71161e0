// The members of `GeneratedGround` that describe its heightmap tiles and their map files.

#include "core/base/decimal.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/lists/layer_textures.h"
#include "core/generate/terrain/terrain_parameters.h"

#include <QRegularExpression>

namespace levelweft {

bool GeneratedGround::isMapsFolder(const QString& path) {
    static const QRegularExpression pattern("^terrain/[0-9a-f]{16}$");
    return pattern.match(path).hasMatch();
}

std::vector<Lattice> GeneratedGround::tiles() const {
    std::vector<Lattice> tiles;
    for (int row = 0; row + 1 < extent_.depth; row += tileSamples_ - 1) {
        for (int column = 0; column + 1 < extent_.width; column += tileSamples_ - 1) {
            tiles.push_back({extent_.xAt(column), extent_.zAt(row), tileSamples_, tileSamples_});
        }
    }
    return tiles;
}

TerrainLine GeneratedGround::lineOf(const Lattice& tile) const {
    const int cells = tileSamples_ - 1;
    const auto world = [&](std::int64_t sample) {
        return typedValue(static_cast<double>(sample) * spacing());
    };
    const auto file = [&](const QString& name, const char* extension) {
        return QString("%1/%2_%3_%4.%5")
            .arg(folder(), name, QString::number((tile.x - extent_.x) / cells),
                 QString::number((tile.z - extent_.z) / cells), extension);
    };
    TerrainLine line{.position = {world(tile.x), 0, world(tile.z)},
                     .size = {world(cells), height(), world(cells)},
                     .samples = tileSamples_,
                     .sea = seaLevel().value_or(0),
                     .heightmap = file("height", "raw"),
                     .water = hasInlandWater() ? file("water", "raw") : QString(),
                     .layers = lineLayers_};
    for (std::size_t first = 0; first < line.layers.size(); first += 4) {
        line.splats += file("splat" + QString::number(first / 4), "png");
    }
    for (TerrainLine::Layer& layer : line.layers) {
        layer.texture.prepend(layer.texture.isEmpty() ? QString() : folder() + '/');
    }
    for (const Species& species : species_) {
        if (!species.isTree() && !detailsAreObjects_) {
            // Not every prefab's name can be a file's.
            const QString prefab = species.prefab().text();
            const bool isStandard =
                std::ranges::any_of(plantKinds, [&](const PlantKind& kind) { return prefab == kind.prefab; });
            line.details.emplace_back(
                prefab, file(isStandard ? prefab : "detail" + QString::number(line.details.size()), "png"));
        }
    }
    return line;
}

std::optional<Lattice> GeneratedGround::tileNamed(const QString& heightmap) const {
    static const QRegularExpression name(R"(/height_(\d\d?)_(\d\d?)\.raw$)");
    const QRegularExpressionMatch match = name.match(heightmap);
    const int column = match.captured(1).toInt() * (tileSamples_ - 1);
    const int row = match.captured(2).toInt() * (tileSamples_ - 1);
    if (!match.hasMatch() || style_ != Style::Heightmap || column + 1 >= extent_.width ||
        row + 1 >= extent_.depth) {
        return std::nullopt;
    }
    return Lattice{extent_.xAt(column), extent_.zAt(row), tileSamples_, tileSamples_};
}

QByteArray GeneratedGround::textureFile(const QString& name) const {
    return textureBytes(data_, name);
}

} // namespace levelweft
