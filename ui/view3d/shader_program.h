#pragma once

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QRgb>

#include <map>

namespace levelweft {

struct Frame;

/// A shader program made of two files of resources/shaders, each with common.glsl prepended.
class Program : public QOpenGLShaderProgram {
public:
    /// `definitions` are lines of GLSL that go first.
    Program(const QString& vertexName, const QString& fragmentName, const QByteArray& definitions = {});

    /// Binds the program and sets the uniforms that common.glsl declares.
    void begin(const Frame& frame);
    void setVector(const char* name, const std::array<float, 3>& value) {
        setUniformValue(name, value[0], value[1], value[2]);
    }
    void setColor(const char* name, QRgb color);
    void setNumber(const char* name, double value) { setUniformValue(name, static_cast<float>(value)); }
    void setNumbers(const char* name, const std::array<double, 4>& values);
};

/// The variants of one program, each compiled when it is first needed.
class ProgramVariants {
public:
    /// Flags that each define the GLSL macro of the same name, such as SEE_THROUGH.
    enum Feature { Textured = 1, SeeThrough = 2, Shadowed = 4, Casting = 8, Cliffs = 16, Near = 32 };

    ProgramVariants(QString vertexName, QString fragmentName)
        : vertexName_(std::move(vertexName)), fragmentName_(std::move(fragmentName)) {}

    /// Calls `Program::begin` on the variant with these features, and returns it.
    Program& begin(const Frame& frame, int features);

private:
    QString vertexName_;
    QString fragmentName_;
    std::map<int, std::unique_ptr<Program>> variants_;
};

/// The functions of the current context.
QOpenGLExtraFunctions& gl();

/// An offset into the bound buffer, as the pointer that OpenGL expects.
const void* bufferOffset(std::size_t bytes);
/// Makes a vertex attribute read from the bound buffer. Integer types are normalized.
void setAttribute(int attribute, GLenum type, std::size_t offset, int count, int stride = 0);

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
