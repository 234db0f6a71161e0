#include "core/generate/terrain/maps/map_ground.h"

#include "core/base/random.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/maps/heightmap.h"
#include "core/generate/terrain/maps/map_locations.h"
#include "core/model/ground/field.h"

#include <QImage>

namespace levelweft {
namespace {

struct Tile {
    TerrainLine line;
    Area area;
    Heightmap heightmap;
    /// Empty if the tile has no rivers or lakes.
    Heightmap water;
    std::vector<QImage> splats;
    std::vector<std::pair<Name, QImage>> details;

    /// Converts a world position to one from (0, 0) to (1, 1) across the tile.
    QPointF shareOf(QPointF point) const {
        return {std::clamp((point.x() - area.left) / area.width(), 0.0, 1.0),
                std::clamp((point.y() - area.bottom) / area.height(), 0.0, 1.0)};
    }
    const uchar* pixel(const QImage& image, QPointF point) const {
        const QPointF share = shareOf(point);
        return image.constScanLine(qRound((1 - share.y()) * (image.height() - 1))) +
               qRound(share.x() * (image.width() - 1)) * (image.depth() / 8);
    }
};

Result<Tile> readTile(const TerrainLine& line, MapLocations& places, const QString& levelPath) {
    const QString path = places.find(line.heightmap, levelPath);
    if (path.isEmpty()) {
        return fail(QString("the terrain's heightmap, %1, is missing").arg(line.heightmap), levelPath);
    }
    if (std::min<double>({line.area().width(), line.size.y, line.area().height()}) <= 0) {
        return fail("a Terrain line needs size= with three numbers above 0, separated by spaces", levelPath);
    }
    return readHeightmap(path).map([&](Heightmap heightmap) {
        Tile tile{line, line.area(), std::move(heightmap)};
        const auto picture = [&](const QString& file, QImage::Format format) {
            const QString found = places.find(file, levelPath);
            return found.isEmpty() ? QImage() : QImage(found, "png").convertToFormat(format);
        };
        if (const QString found = line.water.isEmpty() ? QString() : places.find(line.water, levelPath);
            !found.isEmpty()) {
            tile.water = readHeightmap(found).value_or(Heightmap());
        }
        for (const QString& file : line.splats) {
            tile.splats.push_back(picture(file, QImage::Format_RGBA8888));
        }
        for (const auto& [prefab, file] : line.details) {
            if (const QImage density = picture(file, QImage::Format_Grayscale8);
                !density.isNull() && !prefab.isEmpty()) {
                tile.details.emplace_back(Name(prefab), density);
            }
        }
        return tile;
    });
}

/// A line that names no layers has the standard ones.
std::vector<GroundLayer> layersOf(const TerrainLine& line, MapLocations& places, const QString& levelPath) {
    const ListEntries standard = layerList().standard({});
    std::vector<GroundLayer> layers;
    for (const TerrainLine::Layer& named : line.layers) {
        const int index = indexOfEntry(standard, named.name);
        Values entry = index >= 0 ? standard[index] : layerList().entryNamed(named.name);
        GroundLayer& layer = layers.emplace_back(
            groundLayerOf(QColor::isValidColorName(named.color) ? entry.set("color", named.color) : entry));
        const QString path = named.texture.isEmpty() ? QString() : places.find(named.texture, levelPath);
        const QImage texture = path.isEmpty() ? QImage() : QImage(path);
        layer.texture = texture.isNull() ? nullptr : std::make_shared<const QImage>(texture);
        layer.tiling = named.tiling > 0 ? named.tiling : layer.tiling;
    }
    if (layers.empty()) {
        std::ranges::transform(standard, std::back_inserter(layers), groundLayerOf);
    }
    return layers;
}

class MapGround : public Ground {
public:
    MapGround(std::vector<Tile> tiles, std::vector<GroundLayer> layers, QString key)
        : tiles_(std::move(tiles)) {
        facts_.layers = std::move(layers);
        const Tile& first = tiles_.front();
        facts_.key = std::move(key);
        facts_.spacing =
            first.area.width() / std::max<double>(static_cast<double>(first.heightmap.samples.rows()) - 1, 1);
        facts_.base = first.line.position.y;
        float top = facts_.base;
        for (const Tile& tile : tiles_) {
            facts_.area = facts_.area.united(tile.area);
            facts_.base = std::min(facts_.base, tile.line.position.y);
            top = std::max(top, tile.line.position.y + tile.line.size.y);
        }
        facts_.height = std::max(top - facts_.base, first.line.size.y);
        if (first.line.sea > 0) {
            facts_.seaLevel = first.line.position.y + first.line.sea;
        }
    }

    Splat splat(const Patch& patch) const override {
        Splat splat{
            std::vector<Field>(layers().size(), Field::Zero(patch.lattice.width, patch.lattice.depth))};
        // What the maps leave uncovered is grass.
        const auto grass = std::ranges::find(layers(), standardLayerNames()[Grass], &GroundLayer::name);
        Field& uncovered = splat.weights[grass == layers().end() ? 0 : grass - layers().begin()];
        forEachSample(patch.lattice, [&](int column, int row, const Tile& tile, QPointF point) {
            float left = 1;
            for (int layer = 0; layer < std::ssize(layers()) && layer / 4 < std::ssize(tile.splats);
                 ++layer) {
                if (const QImage& image = tile.splats[layer / 4]; !image.isNull()) {
                    const float weight =
                        std::min(static_cast<float>(tile.pixel(image, point)[layer % 4]) / 255, left);
                    splat.weights[layer](column, row) = weight;
                    left -= weight;
                }
            }
            uncovered(column, row) += left;
        });
        return splat;
    }

    std::vector<PlantDensity> growth(const Patch& patch) const override {
        std::vector<PlantDensity> all;
        forEachSample(patch.lattice, [&](int column, int row, const Tile& tile, QPointF point) {
            for (const auto& [prefab, image] : tile.details) {
                auto entry = std::ranges::find(all, prefab, &PlantDensity::prefab);
                if (entry == all.end()) {
                    entry = all.insert(
                        entry, {prefab, false, Field::Zero(patch.lattice.width, patch.lattice.depth)});
                }
                entry->density(column, row) = static_cast<float>(*tile.pixel(image, point)) / 255;
            }
        });
        return all;
    }

    Objects scenery(const Patch& patch, Plants plants) const override {
        Objects objects;
        if (plants == Plants::Trees) {
            return objects;
        }
        const std::vector<PlantDensity> kinds = growth(patch);
        forEachSample(patch.lattice, [&](int column, int row, const Tile& tile, QPointF point) {
            Random random(hashOf(patch.lattice.xAt(column), patch.lattice.zAt(row)));
            const auto grows = [&](const PlantDensity& kind) {
                return random.chance(kind.density(column, row));
            };
            const auto kind = std::find_if(kinds.rbegin(), kinds.rend(), grows);
            if (kind != kinds.rend() && tile.area.contains(point)) {
                const Vec3 place = Grid().positionAt(point, patch.heights(column, row));
                objects.push_back({kind->prefab, place, {0, static_cast<float>(random.below(360)), 0}});
            }
        });
        return objects;
    }

protected:
    void sampleHeights(Patch& patch) const override {
        patch.heights.resize(patch.lattice.width, patch.lattice.depth);
        forEachSample(patch.lattice, [&](int column, int row, const Tile& tile, QPointF point) {
            const auto& samples = tile.heightmap.samples;
            const QPointF share = tile.shareOf(point);
            const float value = interpolated(samples, share.x() * static_cast<double>(samples.rows() - 1),
                                             share.y() * static_cast<double>(samples.cols() - 1));
            patch.heights(column, row) = tile.line.position.y + value / Heightmap::top * tile.line.size.y;
            if (const auto& levels = tile.water.samples; levels.size() > 0) {
                const std::uint16_t level =
                    levels(qRound(share.x() * static_cast<double>(levels.rows() - 1)),
                           qRound(share.y() * static_cast<double>(levels.cols() - 1)));
                if (level > 0 && patch.water.size() == 0) {
                    patch.water.setConstant(patch.lattice.width, patch.lattice.depth, noWater);
                }
                if (level > 0) {
                    patch.water(column, row) =
                        tile.line.position.y + static_cast<float>(level) / Heightmap::top * tile.line.size.y;
                }
            }
        });
    }

private:
    static double distanceTo(const Area& area, QPointF point) {
        return std::max({area.left - point.x(), point.x() - area.right, 0.0}) +
               std::max({area.bottom - point.y(), point.y() - area.top, 0.0});
    }

    /// Calls `visit(column, row, tile, point)` with each sample's world position and the nearest tile.
    template <class Visit>
    void forEachSample(const Lattice& lattice, Visit visit) const {
        const Tile* tile = tiles_.data();
        for (int row = 0; row < lattice.depth; ++row) {
            for (int column = 0; column < lattice.width; ++column) {
                const QPointF point(static_cast<double>(lattice.xAt(column)) * spacing(),
                                    static_cast<double>(lattice.zAt(row)) * spacing());
                if (distanceTo(tile->area, point) > distanceTo(area(), point)) {
                    tile = &*std::ranges::min_element(
                        tiles_, {}, [&](const Tile& other) { return distanceTo(other.area, point); });
                }
                visit(column, row, *tile, point);
            }
        }
    }

    std::vector<Tile> tiles_;
};

} // namespace

Result<std::shared_ptr<const Ground>> readGround(const TerrainLines& lines, MapLocations& places,
                                                 const QString& levelPath, QString key) {
    constexpr std::int64_t mostSamples = std::int64_t{9000} * 9000;
    std::vector<Tile> tiles;
    std::int64_t samples = 0;
    for (const TerrainLine& line : lines) {
        Result<Tile> tile = readTile(line, places, levelPath);
        if (!tile) {
            return fail(tile.error());
        }
        samples += tile->heightmap.samples.size();
        if (samples > mostSamples) {
            return fail("the terrain's tiles pass the limit of 81 million samples in all", levelPath);
        }
        tiles.push_back(std::move(*tile));
    }
    return std::make_shared<const MapGround>(std::move(tiles), layersOf(lines.front(), places, levelPath),
                                             std::move(key));
}

} // namespace levelweft
