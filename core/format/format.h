#pragma once

#include "core/format/level_file.h"

namespace levelweft {

struct FormatOptions {
    Palette palette = Palette::builtIn();
    /// The format's own parameters. `importLevel` and `exportLevel` fill in the missing ones.
    Values values;
    /// The file that the level being exported came from, against which paths in its lines are resolved.
    QString levelPath;
    Progress progress;
    /// Only used when reading level text.
    OriginalText originalText = OriginalText::Keep;
};

/// One file type. The File menu and `convert` are built from the registered ones: `Registration<Format>`.
struct Format {
    int order = 0;
    QString name;
    /// Lower case, without the dot. The first is used for new files.
    QStringList extensions;
    Parameters readParameters;
    Parameters writeParameters;
    /// Either may be null. Writing is atomic, and returns notes on whatever the file cannot hold.
    std::function<Result<LoadedLevel>(const QString& path, const FormatOptions&)> read;
    std::function<Result<QStringList>(const Level&, const QString& path, const FormatOptions&)> write;
    /// Optional. The other files that reading `path` opens or that it points at, such as a map's tilesets.
    std::function<QStringList(const QString& path)> filesUsed;
    /// Optional. The other files that writing `path` makes.
    std::function<QStringList(const QString& path)> sideFiles;
    /// Further extensions that the format reads but does not write.
    QStringList readOnlyExtensions;
};

enum class Direction { Read, Write };

QStringList extensionsOf(const Format& format, Direction direction);

/// The registered formats that can be read, or that can be written.
std::vector<const Format*> formats(Direction direction);
/// The format that `path` names by its extension, or an error that lists the extensions there are.
Result<const Format*> formatOf(const QString& path, Direction direction);

/// Reads a file in the format that its extension names.
Result<LoadedLevel> importLevel(const QString& path, FormatOptions options = {});
/// Writes over whatever is at `path`. Commands use `exportSafely`.
Result<QStringList> exportLevel(const Level& level, const QString& path, FormatOptions options = {});

} // namespace levelweft
