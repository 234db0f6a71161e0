#include "core/project/ldtk_conversion.h"

#include "core/format/ldtk/ldtk.h"
#include "core/format/palette_file.h"
#include "core/model/palette/world_map.h"
#include "core/project/safe_export.h"

#include <QDir>

namespace levelweft {

Result<ConvertedProject> convertLdtkProject(const QString& path, const QString& folder,
                                            const QString& palettePath, const Progress& progress) {
    const QDir levelFolder(QDir(folder).absolutePath());
    Result<ldtk::ImportedProject> project =
        loadPalette(QFileInfo::exists(palettePath) ? palettePath : QString())
            .and_then([&](const Palette& palette) {
                return ldtk::importProject(path, palette, levelFolder.path(), progress);
            });
    if (!project) {
        return fail(project.error());
    }
    QHash<QString, QPointF> places;
    for (const ldtk::ImportedLevel& level : project->levels) {
        places[worldKeyOf(levelFolder.filePath(level.name + ".txt"), QFileInfo(palettePath).absolutePath())] =
            level.place;
    }
    setWorldPlaces(project->palette, places);
    if (!QDir().mkpath(folder)) {
        return fail("the folder for the project's levels cannot be made", folder);
    }
    if (const Result<> saved = savePalette(project->palette, palettePath); !saved) {
        return fail(saved.error());
    }
    ConvertedProject converted{.notes = project->notes};
    for (const ldtk::ImportedLevel& level : project->levels) {
        const QString file = QDir(folder).filePath(level.name + ".txt");
        const Result<QStringList> notes =
            exportSafely(level.level, file, {.palette = project->palette, .levelPath = path});
        if (!notes) {
            return fail(notes.error());
        }
        converted.notes += *notes;
        converted.levels.emplace_back(file, level.level.objects.count());
    }
    return converted;
}

} // namespace levelweft
