#include "core/model/space/rotation.h"
#include "core/render/land/ground_chunks.h"
#include "core/render/shapes/prefab_meshes.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/terrain_fixtures.h"

namespace levelweft {
namespace {

Eigen::AlignedBox3d boxOf(const QString& record, Plane plane) {
    PrefabMeshes meshes(Palette::builtIn(), plane);
    const Object object = objectFrom(record);
    Eigen::AlignedBox3d box;
    for (const Mesh::Vertex& vertex : meshes[meshes.numberOf(object)].vertices) {
        box.extend(rotationMatrix(object.rotation) * toEigen(vertex.position));
    }
    return box;
}

/// The top and the hem of a chunk's skirt above a sample on its western or eastern edge.
std::pair<double, double> skirtAt(const Chunk& chunk, int column, std::int64_t z) {
    const double row = static_cast<double>(z - chunk.key.z * chunk.key.span()) * ChunkKey::squares /
                       static_cast<double>(chunk.key.span());
    static const auto places = chunkVertices();
    std::pair<double, double> skirt;
    for (std::size_t at = 0; at < places.size(); ++at) {
        if (const double weight = 1 - std::abs(places[at][1] - row); places[at][0] == column && weight > 0) {
            (at < std::size_t{Chunk::side} * Chunk::side ? skirt.first : skirt.second) +=
                weight * chunk.heights[at];
        }
    }
    return skirt;
}

} // namespace

class MeshesTest : public QObject {
    Q_OBJECT

private slots:
    void shapesStandOnXZAndAreCenteredOnXY() {
        const Eigen::AlignedBox3d cube(Eigen::Vector3d::Constant(-0.5), Eigen::Vector3d::Constant(0.5));
        QVERIFY(boxOf("Wall:0,0,0,0,0,0", Plane::XY).isApprox(cube));
        QVERIFY(boxOf("Wall:0,0,0,0,0,0", Plane::XZ).isApprox(cube.translated(Eigen::Vector3d(0, 0.5, 0))));
        const Eigen::AlignedBox3d path = boxOf("Path:0,0,0,270,0,0", Plane::XZ);
        QVERIFY(std::abs(path.max().y()) < 1e-6 && path.sizes().y() < 0.3 && path.sizes().z() > 0.9);
        const Eigen::AlignedBox3d thin = boxOf("WallThin:0,0,0,0,0,0", Plane::XZ);
        QVERIFY(thin.sizes().x() >= 1 && thin.sizes().z() < 0.2);
        QVERIFY(boxOf("Terrain:0,0,0,0,0,0", Plane::XZ).isEmpty());
    }

    void eachArtHasItsOwnShape() {
        PrefabMeshes meshes(Palette::builtIn(), Plane::XZ);
        const std::size_t standIn = meshes[meshes.numberOf(objectFrom("Mystery:0,0,0,0,0,0"))].indices.size();
        QVERIFY(standIn > 0);
        std::map<std::pair<std::size_t, float>, QString> seen;
        for (const Prefab& prefab : Palette::builtIn().prefabs) {
            const Mesh& mesh = meshes[meshes.numberOf({prefab.name})];
            float reach = 0;
            for (const Mesh::Vertex& vertex : mesh.vertices) {
                QVERIFY(std::abs(toEigen(vertex.normal).norm() - 1) < 1e-4);
                reach += std::abs(vertex.position.y);
            }
            const QString family = prefab.art.section('-', 0, 0);
            QCOMPARE(seen.try_emplace({mesh.indices.size(), reach}, family).first->second, family);
        }
    }

    void aTallBuildingHasMoreWindows() {
        PrefabMeshes meshes(Palette::builtIn(), Plane::XZ);
        const auto triangles = [&](const QString& fields) {
            return meshes[meshes.numberOf(objectFrom("BuildingTower:0,0,0,0,0,0" + fields))].indices.size();
        };
        QVERIFY(triangles(",scale=1 6 1") > 2 * triangles({}));
    }

    void chunksCoverTheGroundOnceAndAreDroppedBehind() {
        const auto ground = groundOf(terrainLevel(), {});
        const ChunkSet first = ChunkSet().advanced(ground, {{5e6, -40}, 2, 200});
        for (int step = -170; step <= 170; step += 7) {
            const auto covers = [&](const auto& entry) {
                return entry.first.area(1).contains({5e6 + step + 0.5, -40.5 + step / 2.0 + 0.25});
            };
            QCOMPARE(std::ranges::count_if(first.chunks, covers), 1);
        }
        QVERIFY(first.chunks.begin()->first.level < first.chunks.rbegin()->first.level);
        const ChunkSet nudged = first.advanced(ground, {{5e6 + 3, -40}, 2, 200});
        const ChunkKey underfoot{0, 5'000'000 / 32, -2};
        QCOMPARE(nudged.chunks.at(underfoot), first.chunks.at(underfoot));
        QVERIFY(!nudged.advanced(ground, {{5e6 + 500, -40}, 2, 30}).chunks.contains(underfoot));
    }

    void skirtsCloseTheCracksBetweenLevels() {
        const auto ground = groundOf(terrainLevel({{"mountains", 1}, {"wavelength", 9}}), {});
        const Chunk coarse = makeChunk(*ground, {1, 0, 0});
        const Chunk fine = makeChunk(*ground, {0, -1, 0});
        for (int z = 0; z <= 32; ++z) {
            const auto [coarseTop, coarseHem] = skirtAt(coarse, 0, z);
            const auto [fineTop, fineHem] = skirtAt(fine, 32, z);
            QVERIFY(z % 2 == 1 || coarseTop == fineTop);
            QVERIFY(coarseHem <= fineTop && fineHem <= coarseTop);
        }
    }
};

const Suite<MeshesTest> suite(__FILE__);

} // namespace levelweft

#include "meshes_test.moc"
