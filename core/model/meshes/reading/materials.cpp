#include "core/model/meshes/reading/materials.h"

#include "core/base/files.h"
#include "core/model/meshes/model.h"
#include "core/model/meshes/texture.h"

#include <QFileInfo>

#include <assimp/GltfMaterial.h>

namespace levelweft {
namespace {

/// What Assimp calls each `Material::Map` of a glTF file.
constexpr std::array<aiTextureType, Material::MapCount> mapTypes = {
    aiTextureType_DIFFUSE, aiTextureType_NORMALS, aiTextureType_METALNESS, aiTextureType_LIGHTMAP,
    aiTextureType_EMISSIVE};

template <class Value>
Value propertyOf(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value value) {
    material.Get(key, type, index, value);
    return value;
}

float unitValue(float value) {
    return std::isfinite(value) ? std::clamp(value, 0.0F, 1.0F) : 1;
}

Eigen::AffineCompact2f uvTransformOf(const aiUVTransform& given, ModelFormat format) {
    const Eigen::Vector2f scale(given.mScaling.x, given.mScaling.y);
    // Assimp counts v from the bottom.
    Eigen::AffineCompact2f flip = Eigen::AffineCompact2f::Identity();
    flip.translate(Eigen::Vector2f(0, 1)).scale(Eigen::Vector2f(1, -1));
    Eigen::AffineCompact2f own = Eigen::AffineCompact2f::Identity();
    if (format != ModelFormat::Gltf) {
        return flip * own.translate(Eigen::Vector2f(given.mTranslation.x, given.mTranslation.y))
                          .rotate(given.mRotation)
                          .scale(scale);
    }
    // Assimp converts glTF's offset to suit a rotation about the middle of the picture. This undoes that.
    const float cosine = std::cos(given.mRotation);
    const float sine = -std::sin(given.mRotation);
    const Eigen::Vector2f offset(given.mTranslation.x - scale.x() / 2 * (1 + sine - cosine),
                                 scale.y() / 2 * (sine + cosine - 1) + 1 - scale.y() - given.mTranslation.y);
    return own.translate(offset).rotate(given.mRotation).scale(scale) * flip;
}

Material::Wrap wrapOf(int mode) {
    using enum Material::Wrap;
    return mode == aiTextureMapMode_Wrap ? Repeat : (mode == aiTextureMapMode_Mirror ? Mirror : Clamp);
}

Result<std::shared_ptr<const Texture>> textureNamed(const aiScene& scene, const aiString& name,
                                                    ModelSideFiles& files) {
    const aiTexture* packed = scene.GetEmbeddedTexture(name.C_Str());
    // A height of 0 marks the bytes of a picture file.
    if (packed && packed->mHeight == 0 && packed->pcData) {
        return Texture::fromFile(QByteArray(reinterpret_cast<const char*>(packed->pcData), packed->mWidth),
                                 QFileInfo(packed->mFilename.C_Str()).completeBaseName());
    }
    return files.findTexture(name.C_Str()).and_then([](const QString& path) {
        return readFile(path, Model::mostBytes)
            .map_error([](const Error& error) { return Error{"cannot be read: " + error.cause}; })
            .and_then([&](const QByteArray& bytes) {
                return Texture::fromFile(bytes, QFileInfo(path).completeBaseName());
            });
    });
}

Material plainMaterial(const aiMaterial& source, ModelFormat format) {
    Material material;
    material.name = source.GetName().C_Str();
    const aiColor4D color = propertyOf(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1, 1, 1, 1));
    material.color = {unitValue(color.r), unitValue(color.g), unitValue(color.b),
                      unitValue(propertyOf(source, AI_MATKEY_OPACITY, color.a))};
    const aiColor3D glow = propertyOf(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0, 0, 0));
    material.emission = {unitValue(glow.r), unitValue(glow.g), unitValue(glow.b)};
    material.isDoubleSided = propertyOf(source, AI_MATKEY_TWOSIDED, 0) != 0;
    if (format == ModelFormat::Gltf) {
        material.metallic = unitValue(propertyOf(source, AI_MATKEY_METALLIC_FACTOR, 0.0F));
        material.roughness = unitValue(propertyOf(source, AI_MATKEY_ROUGHNESS_FACTOR, 1.0F));
        const QString mode = propertyOf(source, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
        using enum Material::Alpha;
        material.alpha = mode == "BLEND" ? Blend : (mode == "MASK" ? Mask : Opaque);
        material.alphaCutoff = unitValue(propertyOf(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F));
    } else if (material.color[3] > 0 && material.color[3] < 1) {
        material.alpha = Material::Alpha::Blend;
    } else if (source.GetTextureCount(aiTextureType_OPACITY) > 0) {
        material.alpha = Material::Alpha::Mask;
        material.color[3] = 1;
    }
    return material;
}

} // namespace

ReadMaterial readMaterial(const aiScene& scene, const aiMaterial& source, ModelFormat format,
                          ModelSideFiles& files, QStringList& warnings) {
    ReadMaterial read{plainMaterial(source, format)};
    Material& material = read.material;
    bool isFirst = true;
    for (int map = 0; map < Material::MapCount; ++map) {
        const aiTextureType type = mapTypes[map];
        aiString name;
        const bool meansTheSame =
            format == ModelFormat::Gltf || (map != Material::MetallicRoughness && map != Material::Occlusion);
        if (!meansTheSame || source.GetTexture(type, 0, &name) != aiReturn_SUCCESS || name.length == 0) {
            continue;
        }
        Result<std::shared_ptr<const Texture>> texture = textureNamed(scene, name, files);
        if (texture && map == Material::BaseColor && (*texture)->image().isNull()) {
            texture = fail("is damaged");
        }
        const QString called =
            name.data[0] == '*' ? "a texture in it"
                                : "its texture " + QString(name.C_Str()).replace('\\', '/').section('/', -1);
        if (!texture) {
            warnings += called + ' ' + texture.error().cause;
            continue;
        }
        const auto channel = static_cast<unsigned>(propertyOf(source, AI_MATKEY_UVWSRC(type, 0), 0));
        const Eigen::AffineCompact2f transform =
            uvTransformOf(propertyOf(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform()), format);
        if (std::exchange(isFirst, false)) {
            constexpr int nearestFilter = 9728;
            read.uvChannel = channel;
            read.uvTransform = transform;
            material.wrap = {wrapOf(propertyOf(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                             wrapOf(propertyOf(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))};
            material.isPixelArt =
                propertyOf(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == nearestFilter;
        } else if (channel != read.uvChannel || !transform.isApprox(read.uvTransform)) {
            warnings += called + " is laid on in another way than the first, so exports leave it out";
            continue;
        }
        material.maps[map] = *texture;
    }
    // In OBJ and FBX files a texture replaces the base color, which exporters leave at an arbitrary gray. So
    // do vertex colors when the file has no material.
    if (format != ModelFormat::Gltf &&
        (material.maps[Material::BaseColor] || material.name == AI_DEFAULT_MATERIAL_NAME)) {
        material.color = {1, 1, 1, material.color[3]};
    }
    return read;
}

} // namespace levelweft
