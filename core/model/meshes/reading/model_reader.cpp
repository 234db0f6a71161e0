#include "core/base/files.h"
#include "core/model/meshes/model.h"
#include "core/model/meshes/reading/materials.h"
#include "core/model/meshes/reading/precheck.h"
#include "core/model/space/rotation.h"

#include <QFileInfo>

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <map>

namespace levelweft {
namespace {

/// The file system that Assimp sees. It opens only the files that `ModelSideFiles` allows.
class GuardedFiles : public Assimp::IOSystem {
public:
    explicit GuardedFiles(ModelSideFiles& files) : files_(files) {}

    bool Exists(const char* name) const override { return bytesOf(name) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const QByteArray* bytes = bytesOf(name);
        return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->constData()),
                                                  static_cast<std::size_t>(bytes->size()))
                     : nullptr;
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    /// Describes the first file that was asked for and never found; empty when there is none.
    QString missingFile() const {
        const auto lacking = std::ranges::find_if(refused_, [&](const auto& entry) {
            return std::ranges::none_of(
                read_, [&](const auto& file) { return QFileInfo(file.first).fileName() == entry.first; });
        });
        return lacking == refused_.end() ? QString()
                                         : QString("its file %1 %2").arg(lacking->first, lacking->second);
    }

    /// Null when the file is not allowed or cannot be read.
    const QByteArray* bytesOf(const QString& name) const {
        const Result<QString> path = files_.find(name.trimmed());
        if (const auto known = read_.find(path.value_or(QString())); known != read_.end()) {
            return &known->second;
        }
        Result<QByteArray> bytes =
            path.and_then([](const QString& found) { return readFile(found, Model::mostBytes); });
        if (!bytes) {
            refused_.emplace_back(QFileInfo(name.trimmed()).fileName(),
                                  (path ? "is refused: " : "") + bytes.error().cause);
            return nullptr;
        }
        // Assimp takes a byte order mark for damage.
        const bool isMarked = bytes->startsWith("\xef\xbb\xbf") && !path->endsWith(".bin");
        return &(read_[*path] = bytes->mid(isMarked ? 3 : 0));
    }

private:
    ModelSideFiles& files_;
    mutable std::map<QString, QByteArray> read_;
    /// The name of each file that could not be read, and the reason.
    mutable std::vector<std::pair<QString, QString>> refused_;
};

/// Left to itself, Assimp tries some fifty other formats on a file that is not what its name says.
void keepOneReader(Assimp::Importer& importer, const QString& extension) {
    for (std::size_t at = importer.GetImporterCount(); at-- > 0;) {
        const aiImporterDesc& about = *importer.GetImporterInfo(at);
        const bool isOldGltf = QString(about.mName) == "glTF Importer";
        if (isOldGltf || !QString(about.mFileExtensions).split(' ').contains(extension)) {
            const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(at));
            importer.UnregisterLoader(reader.get());
        }
    }
}

Eigen::Affine3f transformOf(const aiNode& node) {
    Eigen::Affine3f transform = Eigen::Affine3f::Identity();
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) {
            transform(row, column) = node.mTransformation[row][column];
        }
    }
    return transform;
}

/// The rotation that turns a Z-up FBX file upright. It is the identity if Assimp has done that already.
Eigen::Matrix3f uprightRotation(const aiScene& scene) {
    int upAxis = 1;
    if (scene.mMetaData && scene.mMetaData->Get("UpAxis", upAxis) && upAxis == 2 &&
        transformOf(*scene.mRootNode).linear().isDiagonal()) {
        return rotationMatrix({-90, 0, 0}).cast<float>();
    }
    return Eigen::Matrix3f::Identity();
}

/// Files are right-handed. Mirroring Z is what the Godot loader and the glTF export undo.
Eigen::Matrix3f toLevelAxes() {
    return Eigen::Vector3f(1, 1, -1).asDiagonal();
}

struct PlacedMesh {
    const aiMesh* mesh;
    Eigen::Affine3f transform;
};

/// Every use of a mesh that has triangles, by material.
Result<std::map<unsigned, std::vector<PlacedMesh>>> meshesOf(const aiScene& scene,
                                                             const Eigen::Matrix3f& base) {
    std::map<unsigned, std::vector<PlacedMesh>> placed;
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    std::vector<std::pair<const aiNode*, Eigen::Affine3f>> open = {{scene.mRootNode, Eigen::Affine3f(base)}};
    while (!open.empty()) {
        const aiNode& node = *open.back().first;
        const Eigen::Affine3f transform = open.back().second * transformOf(node);
        open.pop_back();
        for (unsigned at = 0; at < node.mNumMeshes; ++at) {
            if (const aiMesh* mesh = scene.mMeshes[node.mMeshes[at]];
                mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) {
                placed[mesh->mMaterialIndex].push_back({mesh, transform});
                triangles += mesh->mNumFaces;
                vertices += mesh->mNumVertices;
            }
        }
        if (triangles > Model::mostTriangles || vertices > 3 * Model::mostTriangles) {
            return fail("it is past the limit of 2 million triangles");
        }
        for (unsigned at = node.mNumChildren; at-- > 0;) {
            open.emplace_back(node.mChildren[at], transform);
        }
    }
    return placed;
}

std::array<std::uint8_t, 4> colorOfVertex(const aiColor4D& color, bool isLinear) {
    const auto channel = [](float value, bool converts) {
        const float unit = value > 0 ? std::min(value, 1.0F) : 0;
        return static_cast<std::uint8_t>(std::lround(255 * (converts ? srgbOf(unit) : unit)));
    };
    return {channel(color.r, isLinear), channel(color.g, isLinear), channel(color.b, isLinear),
            channel(color.a, false)};
}

void appendMesh(Mesh& whole, const PlacedMesh& placed, const ReadMaterial& look, ModelFormat format) {
    const aiMesh& mesh = *placed.mesh;
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    const Eigen::Matrix3f normalTurn = placed.transform.linear().inverse().transpose();
    const auto vector = [](const aiVector3D& given) { return Eigen::Vector3f(given.x, given.y, given.z); };
    const aiVector3D* uvs =
        mesh.HasTextureCoords(look.uvChannel) ? mesh.mTextureCoords[look.uvChannel] : nullptr;
    for (unsigned at = 0; at < mesh.mNumVertices; ++at) {
        const Eigen::Vector3f position = placed.transform * vector(mesh.mVertices[at]);
        Eigen::Vector3f normal = Eigen::Vector3f::Zero();
        if (mesh.HasNormals()) {
            normal = (normalTurn * vector(mesh.mNormals[at])).normalized();
        }
        normal = std::abs(normal.norm() - 1) < 1e-4F ? normal : Eigen::Vector3f::UnitY();
        Mesh::Vertex vertex{{position.x(), position.y(), position.z()},
                            {normal.x(), normal.y(), normal.z()},
                            mesh.HasVertexColors(0)
                                ? colorOfVertex(mesh.mColors[0][at], format == ModelFormat::Gltf)
                                : vertexColor(0xffffff)};
        if (uvs) {
            const Eigen::Vector2f uv = look.uvTransform * Eigen::Vector2f(uvs[at].x, uvs[at].y);
            vertex.uv = uv.allFinite() ? std::array{uv.x(), uv.y()} : vertex.uv;
        }
        whole.vertices.push_back(vertex);
    }
    // A mirror turns triangles inside out.
    const bool isMirrored = placed.transform.linear().determinant() < 0;
    for (unsigned at = 0; at < mesh.mNumFaces; ++at) {
        if (const aiFace& face = mesh.mFaces[at]; face.mNumIndices == 3) {
            for (const int corner : {0, isMirrored ? 2 : 1, isMirrored ? 1 : 2}) {
                whole.indices.push_back(first + face.mIndices[corner]);
            }
        }
    }
}

Result<> measure(Model& model) {
    if (model.mesh.indices.empty()) {
        return fail("it holds no triangles");
    }
    for (const Mesh::Vertex& vertex : model.mesh.vertices) {
        const Eigen::Vector3f position(vertex.position.x, vertex.position.y, vertex.position.z);
        if (!position.allFinite()) {
            return fail("it is damaged (a position is not a number)");
        }
        if (position.cwiseAbs().maxCoeff() > Model::farthestReach) {
            return fail("it reaches past the limit of 100,000 units from its pivot");
        }
    }
    for (const std::uint32_t index : model.mesh.indices) {
        const Vec3 position = model.mesh.vertices[index].position;
        model.bounds.extend(Eigen::Vector3f(position.x, position.y, position.z));
    }
    return {};
}

Result<> convertScene(const aiScene& scene, ModelFormat format, const ModelFile::Fit& fit,
                      ModelSideFiles& files, Model& model) {
    const Eigen::Matrix3f toLevel = toLevelAxes() * uprightRotation(scene);
    const auto meshes = meshesOf(scene, rotationMatrix(fit.rotation).cast<float>() * fit.scale * toLevel);
    if (!meshes) {
        return fail(meshes.error());
    }
    for (const auto& [number, uses] : *meshes) {
        const ReadMaterial look =
            readMaterial(scene, *scene.mMaterials[number], format, files, model.warnings);
        const std::size_t first = model.mesh.indices.size();
        for (const PlacedMesh& placed : uses) {
            appendMesh(model.mesh, placed, look, format);
        }
        if (model.mesh.indices.size() > first) {
            model.mesh.parts.push_back({first, model.mesh.indices.size() - first, look.material});
        }
    }
    if (const aiNode& root = *scene.mRootNode; format == ModelFormat::Fbx && root.mNumChildren == 1) {
        const Eigen::Matrix3f turn =
            (toLevel * transformOf(root).linear() * transformOf(*root.mChildren[0]).linear() * toLevelAxes())
                .colwise()
                .normalized();
        model.rootTurn = turn.isUnitary(1e-3F) && turn.determinant() > 0 ? turn : model.rootTurn;
    }
    return measure(model);
}

Result<> readInto(Model& model, const QString& path, const ModelFile::Fit& fit, ModelSideFiles& files) {
    if (!hasModelExtension(path)) {
        return fail("it is not a glTF, GLB, OBJ or FBX file");
    }
    if (!QFileInfo(path).isFile()) {
        return fail("there is no such file");
    }
    if (QFileInfo(path).size() > Model::mostBytes) {
        return fail("it is past the limit of 256 MiB");
    }
    const QString extension = QFileInfo(path).suffix().toLower();
    using enum ModelFormat;
    const ModelFormat format = extension == "fbx" ? Fbx : (extension == "obj" ? Obj : Gltf);
    Assimp::Importer importer;
    keepOneReader(importer, extension);
    // The importer takes ownership of this.
    auto* guarded = new GuardedFiles(files);
    importer.SetIOHandler(guarded);
    if (const QByteArray* bytes = guarded->bytesOf(path)) {
        if (Result<> screened = precheckModel(*bytes, extension); !screened) {
            return screened;
        }
    }
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals |
                           (format == Gltf ? 0U : unsigned{aiProcess_JoinIdenticalVertices}) |
                           (format == Fbx ? unsigned{aiProcess_GlobalScale} : 0U);
    const aiScene* scene = importer.ReadFile(path.toStdString(), steps);
    const QString missingFile = guarded->missingFile();
    if (!scene || !scene->mRootNode) {
        return fail(missingFile.isEmpty()
                        ? "it is damaged (" + QString(importer.GetErrorString()).simplified().left(160) + ')'
                        : missingFile);
    }
    if (!missingFile.isEmpty()) {
        model.warnings += missingFile;
    }
    return convertScene(*scene, format, fit, files, model);
}

} // namespace

Model readModel(const QString& path, const QString& folder, const ModelFile::Fit& fit) {
    ModelSideFiles files(path, folder);
    Model model;
    if (const Result<> read = readInto(model, path, fit, files); !read) {
        model = {.problem = read.error().in(path)};
    } else if (files.isModelOutside()) {
        model.warnings += "it lies outside the project, so a copy of the project will lack it";
    }
    model.warnings.removeDuplicates();
    model.files = files.files();
    return model;
}

} // namespace levelweft
