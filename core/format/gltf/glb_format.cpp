#include "core/base/files.h"
#include "core/base/registry.h"
#include "core/base/words.h"
#include "core/format/format.h"
#include "core/format/gltf/glb_file.h"
#include "core/generate/terrain/terrain_line.h"
#include "core/model/dressing/shown_palette.h"
#include "core/model/ground/field.h"
#include "core/model/meshes/model.h"
#include "core/model/name_table.h"
#include "core/render/models/object_meshes.h"
#include "core/render/relief.h"

#include <QFileInfo>

namespace levelweft {
namespace {

/// The tile's ground, measured from its line's position, with a vertex for every `step` samples.
Mesh groundMesh(const Ground& ground, const TerrainLine& line, int step) {
    const auto samples = [&](double length) { return sampleBelow(length / ground.spacing() + 0.5); };
    const auto count = [&](double length) {
        return static_cast<int>(std::max<std::int64_t>(samples(length) / step, 1)) + 1;
    };
    const Lattice lattice{samples(line.position.x), samples(line.position.z), count(line.size.x),
                          count(line.size.z), step};
    const Patch patch = ground.patch(lattice);
    const QImage colors = groundColors(ground, patch, {.lit = false});
    const auto stride = static_cast<float>(step * ground.spacing());
    Mesh mesh{.indices = gridIndices(lattice.width, lattice.depth)};
    mesh.vertices.reserve(patch.heights.size());
    for (int row = 0; row < lattice.depth; ++row) {
        for (int column = 0; column < lattice.width; ++column) {
            const auto normal =
                Eigen::Vector3f(-patch.riseX(column, row), 1, -patch.riseZ(column, row)).normalized();
            const Vec3 position{static_cast<float>(column) * stride,
                                patch.heights(column, row) - line.position.y,
                                static_cast<float>(row) * stride};
            mesh.vertices.push_back(
                {position, {normal.x(), normal.y(), normal.z()}, vertexColor(colors.pixel(column, row))});
        }
    }
    return mesh;
}

bool hasWater(const TerrainLine& line) {
    return line.sea > 0;
}

Mesh waterMesh(const TerrainLine& line) {
    Mesh mesh{.indices = gridIndices(2, 2)};
    for (const float z : {0.0F, line.size.z}) {
        for (const float x : {0.0F, line.size.x}) {
            mesh.vertices.push_back({{x, line.sea, z}, {0, 1, 0}, vertexColor(0xffffff)});
        }
    }
    const QColor color(waterColor);
    mesh.parts = {
        {0,
         mesh.indices.size(),
         {.name = "Water",
          .color = {linearOf(color.redF()), linearOf(color.greenF()), linearOf(color.blueF()), 0.6F},
          .roughness = 0.15F,
          .alpha = Material::Alpha::Blend}}};
    return mesh;
}

class Exporter {
public:
    Exporter(const Level& level, const FormatOptions& options, QFileDevice& device, const QString& title)
        : level_(level), options_(options), meshes_(level, shownPalette(level, options.palette)),
          ground_(groundOf(level, options.levelPath)),
          tiles_(ground_ ? terrainLinesOf(level) : TerrainLines()),
          file_(device, title, level.objects.count() + std::ranges::count_if(tiles_, hasWater)) {}

    Result<QStringList> write() {
        if (const auto problem = groundProblem(level_, options_.levelPath)) {
            notes_ += capitalized(problem->cause) + ", so the terrain was left out.";
        }
        chooseStep();
        level_.objects.forEach([&](ObjectId id, const Object& object) {
            if (!options_.progress.cancelled()) {
                add(object);
                options_.progress.report(static_cast<double>(id) /
                                         static_cast<double>(level_.objects.slotCount()));
            }
        });
        if (options_.progress.cancelled()) {
            return cancellation();
        }
        notes_ += modelNotes(level_, options_.palette);
        notes_ += "glTF holds shapes, poses and properties, but no palette, movement rules or recipe.";
        notes_.removeDuplicates();
        return file_.finish().map([&] { return notes_; });
    }

private:
    void chooseStep() {
        constexpr double mostSquares = 1024 * 1024;
        double squares = 0;
        for (const TerrainLine& line : tiles_) {
            const double side = std::max(line.size.x, line.size.z) / ground_->spacing();
            squares += std::round(side) * std::round(side);
        }
        while (squares / step_ / step_ > mostSquares && step_ < 1 << 29) {
            step_ *= 2;
        }
        if (step_ > 1) {
            notes_ +=
                QString("The terrain's mesh has one vertex for every %1 samples, to stay near a million.")
                    .arg(step_);
        }
    }

    void add(const Object& object) {
        // Numbered per prefab, so that every name is unique.
        const QByteArray suffix = '.' + QByteArray::number(++counts_[object.prefab]);
        if (const auto line = ground_ ? TerrainLine::from(object) : std::nullopt) {
            addTerrain(suffix, object, *line);
            return;
        }
        const ObjectMeshes::Number number = meshes_.numberOf(object);
        if (number == written_.size()) {
            const Mesh& mesh = meshes_[number];
            written_.push_back(mesh.indices.empty() ? -1 : file_.addMesh(object.prefab.text(), mesh));
        }
        file_.addNode(suffix, written_[number], object, meshes_.scaleOf(number, object));
    }

    void addTerrain(const QByteArray& suffix, const Object& object, const TerrainLine& line) {
        // As in Unity, a terrain is never turned or scaled.
        file_.addNode(suffix, file_.addMesh(object.prefab.text() + suffix, groundMesh(*ground_, line, step_)),
                      {object.prefab, object.position, {}, object.fields.without("scale")});
        if (hasWater(line)) {
            file_.addNode(suffix + ".Water", file_.addMesh("Water", waterMesh(line)),
                          {object.prefab, object.position});
        }
        if (!line.details.empty()) {
            notes_ +=
                "Grass and flowers in density maps were left out; set Details to objects to export them.";
        }
    }

    const Level& level_;
    const FormatOptions& options_;
    ObjectMeshes meshes_;
    std::shared_ptr<const Ground> ground_;
    TerrainLines tiles_;
    int step_ = 1;
    GlbFile file_;
    /// The file's mesh for each of `meshes_`.
    std::vector<int> written_;
    NameTable<int> counts_;
    QStringList notes_;
};

Result<QStringList> write(const Level& level, const QString& path, const FormatOptions& options) {
    const QString title = level.title.isEmpty() ? QFileInfo(path).completeBaseName() : level.title;
    QStringList notes;
    const auto fill = [&](QIODevice& device) {
        return Exporter(level, options, static_cast<QFileDevice&>(device), title)
            .write()
            .map([&](const QStringList& said) { notes = said; });
    };
    return writeFile(path, fill).map([&] { return notes; });
}

const Registration<Format> registration([] {
    return Format{.order = 50, .name = "glTF scene", .extensions = {"glb"}, .write = write};
});

} // namespace
} // namespace levelweft
