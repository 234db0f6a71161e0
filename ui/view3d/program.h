#pragma once

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QRgb>

namespace levelweft {

struct Frame;

/// Two files of resources/shaders, each after common.glsl.
class Program : public QOpenGLShaderProgram {
public:
    Program(const QString& vertexName, const QString& fragmentName);

    /// Binds it and sets what common.glsl declares.
    void begin(const Frame& frame);
    void setVector(const char* name, const std::array<float, 3>& value) {
        setUniformValue(name, value[0], value[1], value[2]);
    }
    void setColor(const char* name, QRgb color);
    void setNumber(const char* name, double value) { setUniformValue(name, static_cast<float>(value)); }
    void setNumbers(const char* name, const std::array<double, 4>& values);
};

/// The functions of the current context.
QOpenGLExtraFunctions& gl();

template <class Item>
QOpenGLBuffer bufferOf(const std::vector<Item>& items,
                       QOpenGLBuffer::Type type = QOpenGLBuffer::VertexBuffer) {
    QOpenGLBuffer buffer(type);
    buffer.create();
    buffer.bind();
    buffer.allocate(items.data(), static_cast<int>(items.size() * sizeof(Item)));
    return buffer;
}

} // namespace levelweft
