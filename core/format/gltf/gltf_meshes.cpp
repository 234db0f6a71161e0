#include "core/format/gltf/gltf_meshes.h"

#include "core/model/meshes/texture.h"
#include "core/model/space/rotation.h"

#include <tiny_gltf.h>

#include <bit>
#include <sstream>

namespace levelweft {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF buffers are little-endian");

Vec3 mirrored(Vec3 vector) {
    return {vector.x, vector.y, -vector.z};
}

/// glTF's colors are linear.
std::array<std::uint16_t, 4> linearColorOf(const Mesh::Vertex& vertex) {
    static const std::array<std::uint16_t, 256> linear = [] {
        std::array<std::uint16_t, 256> table{};
        for (std::size_t at = 0; at < table.size(); ++at) {
            table[at] =
                static_cast<std::uint16_t>(std::lround(linearOf(static_cast<float>(at) / 255) * 65535));
        }
        return table;
    }();
    const auto [red, green, blue, alpha] = vertex.color;
    return {linear[red], linear[green], linear[blue], static_cast<std::uint16_t>(alpha * 257)};
}

template <class Take>
auto ofEachVertex(const Mesh& mesh, Take take) {
    std::vector<std::decay_t<decltype(take(mesh.vertices[0]))>> items(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, items.begin(), take);
    return items;
}

/// The index of `item` in `list`, to which it is added if it is new.
template <class Item>
int indexAmong(std::vector<Item>& list, const Item& item) {
    const auto index = static_cast<int>(std::ranges::find(list, item) - list.begin());
    if (index == std::ssize(list)) {
        list.push_back(item);
    }
    return index;
}

bool hasMaps(const Material& material) {
    return std::ranges::any_of(material.maps, [](const auto& map) { return map != nullptr; });
}

} // namespace

GltfMeshes::GltfMeshes() : model_(std::make_unique<tinygltf::Model>()) {}

GltfMeshes::~GltfMeshes() = default;

std::size_t GltfMeshes::byteCount() const {
    return model_->buffers.empty() ? 0 : model_->buffers[0].data.size();
}

int GltfMeshes::addView(const void* bytes, std::size_t length, int target) {
    model_->buffers.resize(1);
    std::vector<unsigned char>& data = model_->buffers[0].data;
    tinygltf::BufferView& view = model_->bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = length;
    view.target = target;
    const auto* first = static_cast<const unsigned char*>(bytes);
    data.insert(data.end(), first, first + length);
    data.resize((data.size() + 3) / 4 * 4);
    return static_cast<int>(model_->bufferViews.size() - 1);
}

template <class Item>
int GltfMeshes::addAccessor(const std::vector<Item>& items, int componentType, int type) {
    tinygltf::Accessor& accessor = model_->accessors.emplace_back();
    accessor.bufferView = addView(items.data(), items.size() * sizeof(Item),
                                  type == TINYGLTF_TYPE_SCALAR ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER
                                                               : TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.componentType = componentType;
    accessor.normalized = componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    accessor.type = type;
    accessor.count = items.size();
    return static_cast<int>(model_->accessors.size() - 1);
}

int GltfMeshes::textureIndex(const Material& material, Material::Map map) {
    const std::shared_ptr<const Texture>& source = material.maps[map];
    if (!source) {
        return -1;
    }
    const auto [entry, isNew] = images_.try_emplace(source, static_cast<int>(model_->images.size()));
    if (isNew) {
        const QByteArray file = source->file();
        tinygltf::Image& image = model_->images.emplace_back();
        image.name = source->name().toStdString();
        image.mimeType = source->isJpeg() ? "image/jpeg" : "image/png";
        image.bufferView = addView(file.constData(), static_cast<std::size_t>(file.size()), 0);
    }
    constexpr std::array wraps = {TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                  TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
    tinygltf::Sampler sampler;
    sampler.wrapS = wraps[static_cast<int>(material.wrap[0])];
    sampler.wrapT = wraps[static_cast<int>(material.wrap[1])];
    if (material.isPixelArt) {
        sampler.magFilter = sampler.minFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    tinygltf::Texture texture;
    texture.source = entry->second;
    texture.sampler = indexAmong(model_->samplers, sampler);
    return indexAmong(model_->textures, texture);
}

int GltfMeshes::materialIndex(const Material& material) {
    const int index = indexAmong(materials_, material);
    if (index == std::ssize(model_->materials)) {
        constexpr std::array alphaModes = {"OPAQUE", "MASK", "BLEND"};
        tinygltf::Material& written = model_->materials.emplace_back();
        written.name = material.name.toStdString();
        written.doubleSided = material.isDoubleSided;
        written.alphaMode = alphaModes[static_cast<int>(material.alpha)];
        written.alphaCutoff = material.alpha == Material::Alpha::Mask ? material.alphaCutoff : 0.5;
        written.emissiveFactor.assign(material.emission.begin(), material.emission.end());
        written.normalTexture.index = textureIndex(material, Material::Normal);
        written.occlusionTexture.index = textureIndex(material, Material::Occlusion);
        written.emissiveTexture.index = textureIndex(material, Material::Emissive);
        tinygltf::PbrMetallicRoughness& surface = written.pbrMetallicRoughness;
        surface.baseColorFactor.assign(material.color.begin(), material.color.end());
        surface.metallicFactor = material.metallic;
        surface.roughnessFactor = material.roughness;
        surface.baseColorTexture.index = textureIndex(material, Material::BaseColor);
        surface.metallicRoughnessTexture.index = textureIndex(material, Material::MetallicRoughness);
    }
    return index;
}

int GltfMeshes::add(const QString& name, const Mesh& mesh) {
    using Vertex = const Mesh::Vertex&;
    constexpr int real = TINYGLTF_COMPONENT_TYPE_FLOAT;
    const std::vector<Vec3> positions =
        ofEachVertex(mesh, [](Vertex each) { return mirrored(each.position); });
    Eigen::AlignedBox3d box;
    for (const Vec3 position : positions) {
        box.extend(toEigen(position));
    }
    tinygltf::Primitive shared;
    shared.mode = TINYGLTF_MODE_TRIANGLES;
    shared.attributes["POSITION"] = addAccessor(positions, real, TINYGLTF_TYPE_VEC3);
    model_->accessors.back().minValues.assign(box.min().begin(), box.min().end());
    model_->accessors.back().maxValues.assign(box.max().begin(), box.max().end());
    shared.attributes["NORMAL"] = addAccessor(
        ofEachVertex(mesh, [](Vertex each) { return mirrored(each.normal); }), real, TINYGLTF_TYPE_VEC3);
    if (std::ranges::any_of(mesh.vertices, [](Vertex each) { return each.color != vertexColor(0xffffff); })) {
        shared.attributes["COLOR_0"] = addAccessor(
            ofEachVertex(mesh, linearColorOf), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4);
    }
    if (std::ranges::any_of(mesh.parts, hasMaps, &Mesh::Part::material)) {
        shared.attributes["TEXCOORD_0"] =
            addAccessor(ofEachVertex(mesh, [](Vertex each) { return each.uv; }), real, TINYGLTF_TYPE_VEC2);
    }
    tinygltf::Mesh& written = model_->meshes.emplace_back();
    written.name = name.toStdString();
    for (const Mesh::Part& part : mesh.allParts()) {
        // A mirror turns triangles inside out; reading the indices backward turns them back.
        const auto end = mesh.indices.rend() - static_cast<std::ptrdiff_t>(part.first);
        const std::vector<std::uint32_t> indices(end - static_cast<std::ptrdiff_t>(part.count), end);
        tinygltf::Primitive& primitive = written.primitives.emplace_back(shared);
        primitive.indices = addAccessor(indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR);
        primitive.material = materialIndex(part.material);
    }
    return static_cast<int>(model_->meshes.size() - 1);
}

std::string GltfMeshes::glbFile(const QString& title) {
    model_->asset.generator = "Levelweft " LEVELWEFT_VERSION;
    model_->defaultScene = 0;
    model_->scenes.resize(1);
    model_->scenes[0].name = title.toStdString();
    model_->scenes[0].nodes = {0};
    std::ostringstream file;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(model_.get(), file, false, true);
    return std::move(file).str();
}

} // namespace levelweft
