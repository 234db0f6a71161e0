#include "ui/view3d/program.h"

#include "core/base/files.h"
#include "core/render/relief.h"
#include "ui/view3d/frame.h"

namespace levelweft {

Program::Program(const QString& vertexName, const QString& fragmentName) {
    const auto source = [](const QString& file) { return readFile(":/shaders/" + file).value(); };
    addShaderFromSourceCode(QOpenGLShader::Vertex, source("common.glsl") + source(vertexName + ".vert"));
    addShaderFromSourceCode(QOpenGLShader::Fragment, source("common.glsl") + source(fragmentName + ".frag"));
    link();
}

void Program::begin(const Frame& frame) {
    bind();
    gl().glUniformMatrix4fv(uniformLocation("projection"), 1, GL_FALSE, frame.projection.data());
    setVector("towardSun", towardSun);
    setNumber("reach", frame.reach);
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

} // namespace levelweft
