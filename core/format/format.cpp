#include "core/format/format.h"

#include "core/base/registry.h"

#include <QFileInfo>

namespace levelweft {
namespace {

/// Finds the format and completes `options` for it.
Result<const Format*> prepare(const QString& path, Direction direction, FormatOptions& options) {
    return formatOf(path, direction).and_then([&](const Format* format) {
        const Parameters& parameters =
            direction == Direction::Read ? format->readParameters : format->writeParameters;
        return options.values.completed(parameters).map([&](const Values& values) {
            options.values = values;
            return format;
        });
    });
}

} // namespace

QStringList extensionsOf(const Format& format, Direction direction) {
    return direction == Direction::Read ? format.extensions + format.readOnlyExtensions : format.extensions;
}

std::vector<const Format*> formats(Direction direction) {
    std::vector<const Format*> capable;
    for (const Format& format : registered<Format>()) {
        if (direction == Direction::Read ? format.read != nullptr : format.write != nullptr) {
            capable.push_back(&format);
        }
    }
    return capable;
}

Result<const Format*> formatOf(const QString& path, Direction direction) {
    QStringList known;
    for (const Format* format : formats(direction)) {
        if (extensionsOf(*format, direction).contains(QFileInfo(path).suffix().toLower())) {
            return format;
        }
        known += extensionsOf(*format, direction);
    }
    return fail(QString("this kind of file cannot be %1; the name must end in one of: %2")
                    .arg(direction == Direction::Read ? "read" : "written", known.join(' ')),
                path);
}

Result<LoadedLevel> importLevel(const QString& path, FormatOptions options) {
    return prepare(path, Direction::Read, options)
        .and_then([&](const Format* format) { return format->read(path, options); })
        .map_error([&](const Error& error) { return error.in(path); });
}

Result<QStringList> exportLevel(const Level& level, const QString& path, FormatOptions options) {
    return prepare(path, Direction::Write, options)
        .and_then([&](const Format* format) { return format->write(level, path, options); })
        .map_error([&](const Error& error) { return error.in(path); });
}

} // namespace levelweft
