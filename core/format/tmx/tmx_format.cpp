#include "core/base/registry.h"
#include "core/format/tmx/side_files.h"
#include "core/format/tmx/tmx.h"
#include "core/model/level_settings.h"

namespace levelweft {
namespace {

Format tmxFormat() {
    return {
        .order = 40,
        .name = "Tiled map",
        .extensions = {"tmx"},
        .readParameters = {{.name = "tmx-plane",
                            .label = "Plane",
                            .type = Parameter::Choice,
                            .initial = "XY",
                            .choices = planeNames(),
                            .help = "The plane for a Tiled map that was not exported from Levelweft."}},
        .read =
            [](const QString& path, const FormatOptions& options) {
                const auto plane = static_cast<Plane>(planeNames().indexOf(options.values.text("tmx-plane")));
                return tmx::readMap(path, plane, options.palette, options.progress);
            },
        .write =
            [](const Level& level, const QString& path, const FormatOptions& options) {
                return (tmx::hasSourceMap(level) ? tmx::writeEditedMap : tmx::writeMap)(level, path, options);
            },
        .filesUsed = tmx::filesUsedByMap,
        .sideFiles = [](const QString& path) { return QStringList{tmx::tilesetPicturePath(path)}; },
        .readOnlyExtensions = {"tmj", "json"},
    };
}

const Registration<Format> registration(tmxFormat);

} // namespace
} // namespace levelweft
