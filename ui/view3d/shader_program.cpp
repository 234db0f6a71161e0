#include "ui/view3d/shader_program.h"

#include "core/base/files.h"
#include "core/render/land/relief.h"
#include "ui/view3d/frame.h"
#include "ui/view3d/shadow_map.h"

#include <bit>

namespace levelweft {

Program::Program(const QString& vertexName, const QString& fragmentName, const QByteArray& definitions) {
    const auto source = [](const QString& file) { return readFile(":/shaders/" + file).value(); };
    const QByteArray common = "#version 330 core\n" + definitions + source("common.glsl");
    addShaderFromSourceCode(QOpenGLShader::Vertex, common + source(vertexName + ".vert"));
    addShaderFromSourceCode(QOpenGLShader::Fragment, common + source(fragmentName + ".frag"));
    link();
}

void Program::begin(const Frame& frame) {
    bind();
    gl().glUniformMatrix4fv(uniformLocation("projection"), 1, GL_FALSE, frame.projection.data());
    setVector("towardSun", towardSun);
    setNumber("reach", frame.reach);
    if (frame.shadows) {
        gl().glUniformMatrix4fv(uniformLocation("toShadow"), 1, GL_FALSE, frame.shadows->transform().data());
        setNumber("shadowTexel", frame.shadows->texel());
        setUniformValue("shadowMap", ShadowMap::textureUnit);
    }
}

Program& ProgramVariants::begin(const Frame& frame, int features) {
    std::unique_ptr<Program>& variant = variants_[features];
    if (!variant) {
        constexpr std::array macros = {"TEXTURED", "SEE_THROUGH", "SHADOWED", "CASTING", "CLIFFS", "NEAR"};
        QByteArray definitions;
        for (std::size_t bit = 0; bit < macros.size(); ++bit) {
            definitions += features >> bit & 1 ? QByteArray("#define ") + macros[bit] + '\n' : QByteArray();
        }
        variant = std::make_unique<Program>(vertexName_, fragmentName_, definitions);
    }
    variant->begin(frame);
    return *variant;
}

void Program::setColor(const char* name, QRgb color) {
    const QColor parts(color);
    setVector(name, {parts.redF(), parts.greenF(), parts.blueF()});
}

void Program::setNumbers(const char* name, const std::array<double, 4>& values) {
    const Eigen::Vector4f narrow = Eigen::Vector4d(values.data()).cast<float>();
    setUniformValue(name, narrow[0], narrow[1], narrow[2], narrow[3]);
}

QOpenGLExtraFunctions& gl() {
    return *QOpenGLContext::currentContext()->extraFunctions();
}

const void* bufferOffset(std::size_t bytes) {
    return std::bit_cast<const void*>(bytes);
}

void setAttribute(int attribute, GLenum type, std::size_t offset, int count, int stride) {
    gl().glVertexAttribPointer(attribute, count, type, GL_TRUE, stride, bufferOffset(offset));
}

} // namespace levelweft
