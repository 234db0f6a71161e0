#include "core/base/files.h"
#include "core/base/registry.h"
#include "core/base/words.h"
#include "core/format/format.h"
#include "core/format/gltf/glb_file.h"
#include "core/generate/terrain/terrain_line.h"
#include "core/model/dressing/shown_palette.h"
#include "core/model/ground/field.h"
#include "core/model/layers.h"
#include "core/model/meshes/model.h"
#include "core/model/objects/name_table.h"
#include "core/model/stage.h"
#include "core/render/land/relief.h"
#include "core/render/land/water_surface.h"
#include "core/render/models/object_meshes.h"

#include <QFileInfo>

namespace levelweft {
namespace {

Patch tilePatch(const Ground& ground, const TerrainLine& line, int step) {
    const auto samples = [&](double length) { return sampleBelow(length / ground.spacing() + 0.5); };
    const auto count = [&](double length) {
        return static_cast<int>(std::max<std::int64_t>(samples(length) / step, 1)) + 1;
    };
    const Lattice lattice{samples(line.position.x), samples(line.position.z), count(line.size.x),
                          count(line.size.z), step};
    return ground.patch(lattice);
}

/// The tile's ground, measured from its line's position, with a vertex for every `step` samples.
Mesh groundMesh(const Ground& ground, const TerrainLine& line, int step) {
    const Patch patch = tilePatch(ground, line, step);
    const Lattice& lattice = patch.lattice;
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
    return line.sea > 0 || !line.water.isEmpty();
}

/// The tile's sea, rivers and lakes. It may be empty.
Mesh waterMesh(const Ground& ground, const TerrainLine& line, int step) {
    Mesh mesh;
    const auto addCorner = [&](Vec3 position) {
        mesh.vertices.push_back({position, {0, 1, 0}, vertexColor(0xffffff)});
    };
    if (line.sea > 0) {
        mesh.indices = gridIndices(2, 2);
        for (const float z : {0.0F, line.size.z}) {
            addCorner({0, line.sea, z});
            addCorner({line.size.x, line.sea, z});
        }
    }
    const Patch patch = line.water.isEmpty() ? Patch() : tilePatch(ground, line, step);
    for (const Vec3 corner : waterTriangles(patch, ground.spacing())) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        addCorner({corner.x, corner.y - line.position.y, corner.z});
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

/// Whether a prefab's mesh is exported to be drawn, to collide, or both.
struct MeshUse {
    bool isDrawn = true;
    bool collides = false;

    /// The suffix of a node's name that makes Godot give it collision on import.
    const char* collisionSuffix() const { return !collides ? "" : (isDrawn ? "-col" : "-colonly"); }
};

class Exporter {
public:
    Exporter(const Level& level, const FormatOptions& options, QFileDevice& device, const QString& title)
        : level_(level), options_(options), meshes_(level, options.palette),
          underArt_(prefabsUnderArt(level, options.palette, stageOf(level).layerStates(), SeenIn::ThreeD)),
          hiddenLayers_(stageOf(level).hiddenLayers), ground_(groundOf(level, options.levelPath)),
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
        MeshUse use = uses_.get(object.prefab, [&] { return useOf(meshes_.prefab(object.prefab)); });
        if (!hiddenLayers_.isEmpty() &&
            hiddenLayers_.contains(layerNameOf(object, meshes_.prefab(object.prefab)))) {
            use.isDrawn = false;
        }
        const ObjectMeshes::Number number = meshes_.numberOf(object);
        const int mesh = use.isDrawn || use.collides ? writtenMesh(number, object.prefab) : -1;
        file_.addNode(mesh < 0 ? suffix : suffix + use.collisionSuffix(), mesh, object,
                      meshes_.scaleOf(number, object));
    }

    MeshUse useOf(const Prefab& prefab) const {
        constexpr std::array collidingRoles = {Role::Floor, Role::Solid,  Role::Barrier, Role::Door,
                                               Role::Gate,  Role::OneWay, Role::Mover};
        return {.isDrawn = std::ranges::count(underArt_, prefab.name) == 0 &&
                           (prefab.hasPicture() || !options_.values.flag("no-stand-ins")),
                .collides =
                    options_.values.flag("collision") && std::ranges::count(collidingRoles, prefab.role) > 0};
    }

    int writtenMesh(ObjectMeshes::Number number, Name prefab) {
        written_.resize(std::max<std::size_t>(written_.size(), number + 1));
        std::optional<int>& index = written_[number];
        if (!index) {
            const Mesh& mesh = meshes_[number];
            index = mesh.indices.empty() ? -1 : file_.addMesh(prefab.text(), mesh);
        }
        return *index;
    }

    void addTerrain(const QByteArray& suffix, const Object& object, const TerrainLine& line) {
        // As in Unity, a terrain is never turned or scaled.
        file_.addNode(suffix + MeshUse{.collides = options_.values.flag("collision")}.collisionSuffix(),
                      file_.addMesh(object.prefab.text() + suffix, groundMesh(*ground_, line, step_)),
                      {object.prefab, object.position, {}, object.fields.without("scale")});
        if (const Mesh water = waterMesh(*ground_, line, step_); !water.indices.empty()) {
            file_.addNode(suffix + ".Water", file_.addMesh("Water", water), {object.prefab, object.position});
        }
        if (!line.details.empty()) {
            notes_ +=
                "Grass and flowers in density maps were left out; set Details to objects to export them.";
        }
    }

    const Level& level_;
    const FormatOptions& options_;
    ObjectMeshes meshes_;
    std::vector<Name> underArt_;
    QStringList hiddenLayers_;
    std::shared_ptr<const Ground> ground_;
    TerrainLines tiles_;
    int step_ = 1;
    GlbFile file_;
    /// The file's mesh for each of `meshes_`.
    std::vector<std::optional<int>> written_;
    NameTable<MeshUse> uses_;
    NameTable<int> counts_;
    QStringList notes_;
};

Result<QStringList> write(const Level& level, const QString& path, const FormatOptions& options) {
    const QString title = level.title.isEmpty() ? QFileInfo(path).completeBaseName() : level.title;
    QStringList notes;
    const auto fill = [&](QIODevice& device) {
        return Exporter(level, options, static_cast<QFileDevice&>(device), title)
            .write()
            .map([&](const QStringList& exportNotes) { notes = exportNotes; });
    };
    return writeFile(path, fill).map([&] { return notes; });
}

const Registration<Format> registration([] {
    const Parameter noStandIns{.name = "no-stand-ins",
                               .label = "Leave out stand-in shapes",
                               .type = Parameter::Flag,
                               .initial = false,
                               .help = "In glTF, an object with no model, tile or sprite is an empty node."};
    const Parameter collision{.name = "collision",
                              .label = "Mark collision",
                              .type = Parameter::Flag,
                              .initial = false,
                              .help =
                                  "In glTF, the names of floors, walls, doors and terrain end in -col, so "
                                  "that Godot gives them collision."};
    return Format{.order = 50,
                  .name = "glTF scene",
                  .extensions = {"glb"},
                  .writeParameters = {noStandIns, collision},
                  .write = write};
});

} // namespace
} // namespace levelweft
