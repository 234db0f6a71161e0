#include "core/format/terrain/terrain_maps.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/png.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/water/drainage.h"

#include <QImage>

#include <deque>

namespace levelweft {
namespace {

/// A square picture whose bottom row is minimum Z. Threads may fill different pixels at once.
struct Picture {
    Picture(QString path, int side, QImage::Format format)
        : file(std::move(path)), image(side, side, format), bits(image.bits()) {}

    uchar* pixel(int x, int z) const {
        return bits + (image.height() - 1 - z) * image.bytesPerLine() + x * (image.depth() / 8);
    }

    QString file;
    QImage image;
    uchar* bits;
};

/// Collects the maps of one terrain tile piece by piece, and then writes them.
class TileMaps {
public:
    TileMaps(const GeneratedGround& ground, const Lattice& tile)
        : ground_(ground), tile_(tile), line_(ground.lineOf(tile)), cells_(tile.width - 1) {
        heightmap_.samples.resize(tile.width, tile.depth);
        if (!line_.water.isEmpty()) {
            water_.samples.setZero(tile.width, tile.depth);
        }
        for (const QString& file : line_.splats) {
            pictures_.emplace_back(file, cells_, QImage::Format_RGBA8888);
        }
        for (const auto& detail : line_.details) {
            pictures_.emplace_back(detail.second, cells_, QImage::Format_Grayscale8);
        }
    }

    void fill(const Lattice& piece) {
        const Patch patch = ground_.patch(piece);
        const QPoint corner(static_cast<int>(piece.x - tile_.x), static_cast<int>(piece.z - tile_.z));
        const auto fillHeights = [&](Heightmap& map, const Field& heights) {
            map.samples.block(corner.x(), corner.y(), piece.width, piece.depth) =
                heightmapOf(heights / ground_.height()).samples;
        };
        fillHeights(heightmap_, patch.heights);
        if (patch.water.size() > 0) {
            fillHeights(water_, patch.water);
        }
        fillSplat(patch, corner);
        std::size_t next = line_.splats.size();
        for (const PlantDensity& growth :
             line_.details.empty() ? std::vector<PlantDensity>() : ground_.growth(patch)) {
            if (!growth.isTree) {
                fillDetail(pictures_[next++], growth.density, corner);
            }
        }
    }

    /// Writes only the maps that are missing, since an existing one may have been painted on.
    Result<> write(const QDir& folder) const {
        std::vector<Result<>> results(pictures_.size());
        parallelFor(pictures_.size(), [&](std::size_t at) {
            if (const QString path = folder.filePath(pictures_[at].file); !QFileInfo::exists(path)) {
                results[at] = writePng(pictures_[at].image, path);
            }
        });
        const auto failed = std::ranges::find(results, false, &Result<>::has_value);
        if (failed != results.end()) {
            return *failed;
        }
        Result<> written;
        const auto writeMissing = [&](const QString& file, const QByteArray& bytes) {
            if (written && !file.isEmpty() && !folder.exists(file)) {
                written = writeFile(folder.filePath(file), bytes);
            }
        };
        for (const TerrainLine::Layer& layer : line_.layers) {
            writeMissing(layer.texture, ground_.textureFile(layer.texture.section('/', -1)));
        }
        writeMissing(line_.water, rawBytes(water_));
        writeMissing(line_.heightmap, rawBytes(heightmap_));
        return written;
    }

private:
    /// Unity stretches a splat map's outer pixels to the tile's edges, and wants one pixel fewer than there
    /// are samples. Leaving out the middle sample keeps both edges, so that neighboring tiles agree.
    void fillSplat(const Patch& patch, QPoint corner) {
        const Splat splat = ground_.splat(patch);
        const int middle = cells_ / 2;
        for (int row = 0; row < patch.lattice.depth; ++row) {
            for (int column = 0; column < patch.lattice.width; ++column) {
                const int x = corner.x() + column;
                const int z = corner.y() + row;
                if (x != middle && z != middle) {
                    const auto bytes = splatBytes(splat, column, row);
                    for (qsizetype map = 0; map < line_.splats.size(); ++map) {
                        std::copy_n(&bytes[map * 4], 4,
                                    pictures_[map].pixel(x - int{x > middle}, z - int{z > middle}));
                    }
                }
            }
        }
    }

    void fillDetail(const Picture& picture, const Field& density, QPoint corner) const {
        for (int row = 0; row < density.cols() && corner.y() + row < cells_; ++row) {
            uchar* pixels = picture.pixel(corner.x(), corner.y() + row);
            for (int column = 0; column < density.rows() && corner.x() + column < cells_; ++column) {
                pixels[column] = static_cast<uchar>(density(column, row) * 255.99F);
            }
        }
    }

    const GeneratedGround& ground_;
    Lattice tile_;
    TerrainLine line_;
    int cells_;
    Heightmap heightmap_;
    Heightmap water_;
    /// The splat maps, then the detail maps.
    std::deque<Picture> pictures_;
};

} // namespace

Result<> writeTileMaps(const GeneratedGround& ground, const Lattice& tile, const QDir& levelFolder,
                       const Progress& progress) {
    TileMaps maps(ground, tile);
    const std::vector<Lattice> pieces = tile.pieces();
    parallelFor(pieces.size(), [&](std::size_t at) {
        if (!progress.cancelled()) {
            maps.fill(pieces[at]);
        }
    });
    return progress.cancelled() ? cancellation() : maps.write(levelFolder);
}

} // namespace levelweft
