#include "core/project/ldtk_conversion.h"

#include "core/format/ldtk/ldtk.h"
#include "core/format/palette_file.h"
#include "core/model/dressing/rule_set.h"
#include "core/model/palette/world_map.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/hand_edit_backup.h"
#include "core/project/safe_export.h"

#include <QDir>

namespace levelweft {
namespace {

/// Whether `after` lacks a rule set or a declared property as `before` has it.
bool replacesRulesOrProperties(const Palette& before, const Palette& after) {
    const RuleSets sets = ruleSetsOf(after).value_or(RuleSets());
    const auto isReplaced = [&](const RuleSet& set) { return std::ranges::count(sets, set) == 0; };
    const auto losesProperty = [&](const Prefab& prefab) {
        const Prefab now = after.describe(prefab.name);
        return std::ranges::any_of(prefab.properties, [&](const Property& property) {
            return std::ranges::count(now.properties, property) == 0;
        });
    };
    return std::ranges::any_of(ruleSetsOf(before).value_or(RuleSets()), isReplaced) ||
           std::ranges::any_of(before.prefabs, losesProperty);
}

Result<QStringList> saveImportedPalette(const Palette& palette, const QString& path) {
    const auto save = [&] { return savePalette(palette, path).map([] { return QStringList(); }); };
    return replacesRulesOrProperties(loadPalette(path).value_or(Palette()), palette)
               ? withBackup(path, "The palette had rules or properties that the import has replaced", save)
               : save();
}

} // namespace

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
    const Result<QStringList> saved = saveImportedPalette(project->palette, palettePath);
    if (!saved) {
        return fail(saved.error());
    }
    ConvertedProject converted{.notes = project->notes + *saved};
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
    converted.notes += renewGameArt(folder);
    return converted;
}

} // namespace levelweft
