#include "ui/view3d/mesh_drawer.h"

#include "core/model/meshes/texture.h"
#include "core/render/land/relief.h"
#include "core/render/level_painter.h"
#include "ui/view3d/frame.h"

namespace levelweft {
namespace {

constexpr double ghostAlpha = 0.65;
/// The first attribute that changes with the instance and not the vertex, and how many there are in all.
constexpr int firstInstanceAttribute = 4;
constexpr int attributeCount = 8;

bool isDrawnIn(MeshDrawer::Pass pass, const Material& material) {
    return pass == MeshDrawer::Pass::Ghosts ||
           (pass == MeshDrawer::Pass::Glass) == (material.alpha == Material::Alpha::Blend);
}

} // namespace

MeshDrawer::MeshDrawer() {
    const QOpenGLVertexArrayObject::Binder binder(&layout_);
    instances_.create();
    instances_.setUsagePattern(QOpenGLBuffer::StreamDraw);
    instances_.bind();
    for (int attribute = 0; attribute < attributeCount; ++attribute) {
        gl().glEnableVertexAttribArray(attribute);
        if (const int column = attribute - firstInstanceAttribute; column >= 0) {
            setAttribute(attribute, GL_FLOAT, column * sizeof(Vec3), column < 3 ? 3 : 4, sizeof(Instance));
            gl().glVertexAttribDivisor(attribute, 1);
        }
    }
}

void MeshDrawer::draw(const Frame& frame, Pass pass, const Mesh& mesh, const std::vector<Instance>& instances,
                      bool isMirrored) {
    if (instances.empty() || mesh.indices.empty()) {
        return;
    }
    const QOpenGLVertexArrayObject::Binder binder(&layout_);
    Uploaded& uploaded = uploaded_[&mesh];
    if (uploaded.parts.empty()) {
        uploaded = {bufferOf(mesh.vertices), bufferOf(mesh.indices, QOpenGLBuffer::IndexBuffer),
                    mesh.allParts()};
    }
    const auto isDrawn = [&](const Mesh::Part& part) { return isDrawnIn(pass, part.material); };
    if (std::ranges::none_of(uploaded.parts, isDrawn)) {
        return;
    }
    instances_.bind();
    instances_.allocate(instances.data(), static_cast<int>(instances.size() * sizeof(Instance)));
    uploaded.vertices.bind();
    uploaded.indices.bind();
    setAttribute(0, GL_FLOAT, offsetof(Mesh::Vertex, position), 3, sizeof(Mesh::Vertex));
    setAttribute(1, GL_FLOAT, offsetof(Mesh::Vertex, normal), 3, sizeof(Mesh::Vertex));
    setAttribute(2, GL_UNSIGNED_BYTE, offsetof(Mesh::Vertex, color), 4, sizeof(Mesh::Vertex));
    setAttribute(3, GL_FLOAT, offsetof(Mesh::Vertex, uv), 2, sizeof(Mesh::Vertex));
    gl().glFrontFace(isMirrored ? GL_CCW : GL_CW);
    for (const Mesh::Part& part : uploaded.parts) {
        if (isDrawn(part)) {
            useMaterial(frame, pass, part.material);
            gl().glDrawElementsInstanced(GL_TRIANGLES, static_cast<int>(part.count), GL_UNSIGNED_INT,
                                         bufferOffset(part.first * sizeof(std::uint32_t)),
                                         static_cast<int>(instances.size()));
        }
    }
    gl().glFrontFace(GL_CW);
    gl().glEnable(GL_CULL_FACE);
}

void MeshDrawer::useMaterial(const Frame& frame, Pass pass, const Material& material) {
    const bool isSeeThrough = material.alpha != Material::Alpha::Opaque;
    const bool isTextured = material.maps[Material::BaseColor] && (pass != Pass::Shadows || isSeeThrough);
    const bool isShadowed = frame.shadows && (pass == Pass::Solid || pass == Pass::Glass);
    Program& program = programs_.begin(frame, (isTextured ? ProgramVariants::Textured : 0) |
                                                  (isSeeThrough ? ProgramVariants::SeeThrough : 0) |
                                                  (isShadowed ? ProgramVariants::Shadowed : 0) |
                                                  (pass == Pass::Shadows ? ProgramVariants::Casting : 0));
    program.setVector("skyLight", pass == Pass::Unlit ? std::array{1.0F, 1.0F, 1.0F} : skyLight);
    program.setVector("sunLight", pass == Pass::Unlit ? std::array<float, 3>() : sunLight);
    program.setColor("selectionColor", LevelPainter::selectionColor);
    const auto [red, green, blue, alpha] = material.color;
    program.setNumbers("tint", {srgbOf(red), srgbOf(green), srgbOf(blue), alpha});
    program.setNumber("opacity", pass == Pass::Ghosts ? ghostAlpha : 1);
    if (isSeeThrough) {
        const bool blends = material.alpha == Material::Alpha::Blend;
        program.setNumber("cutoff", blends ? 0.01 : material.alphaCutoff);
        program.setNumber("blends", blends ? 1 : 0);
    }
    if (isTextured) {
        bindMap(material);
    }
    material.isDoubleSided ? gl().glDisable(GL_CULL_FACE) : gl().glEnable(GL_CULL_FACE);
}

void MeshDrawer::bindMap(const Material& material) {
    const std::shared_ptr<const Texture>& map = material.maps[Material::BaseColor];
    if (!textures_.contains(map)) {
        std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
        textures_[map] = std::make_unique<QOpenGLTexture>(map->image());
    }
    constexpr std::array wraps = {QOpenGLTexture::Repeat, QOpenGLTexture::ClampToEdge,
                                  QOpenGLTexture::MirroredRepeat};
    QOpenGLTexture& texture = *textures_[map];
    texture.bind();
    texture.setMinMagFilters(material.isPixelArt ? QOpenGLTexture::Nearest
                                                 : QOpenGLTexture::LinearMipMapNearest,
                             material.isPixelArt ? QOpenGLTexture::Nearest : QOpenGLTexture::Linear);
    texture.setWrapMode(QOpenGLTexture::DirectionS, wraps[static_cast<int>(material.wrap[0])]);
    texture.setWrapMode(QOpenGLTexture::DirectionT, wraps[static_cast<int>(material.wrap[1])]);
}

} // namespace levelweft
