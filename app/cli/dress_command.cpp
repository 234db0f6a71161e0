#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/dressing/dressing_settings.h"
#include "core/edit/dressing/overrides.h"
#include "core/model/dressing/rule_set.h"
#include "core/project/dressing/typed_art.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/hand_edit_backup.h"

#include <QFileInfo>

namespace levelweft {
namespace {

Result<Level> dressedAsAsked(Level level, const Palette& palette, const Invocation& invocation) {
    if (invocation.values.flag("remove")) {
        undress(level);
        return level;
    }
    if (!hasRuleSets(palette)) {
        return fail(
            "the level's palette has no dressing rules; add some in the editor, or with tileset --auto");
    }
    if (invocation.values.flag("release")) {
        releaseAllOverrides(level);
    }
    Values given;
    for (const QString& name : invocation.given) {
        given.set(name, invocation.values.json()[name]);
    }
    return withDressingSettings(level, given, palette).and_then([&](const Level& set) {
        return dressed(set, palette);
    });
}

Result<ExitStatus> runDress(const Invocation& invocation) {
    const QString& path = invocation.arguments[0];
    if (!path.endsWith(".txt", Qt::CaseInsensitive)) {
        return fail("dress takes a level's .txt file; convert this one first", path);
    }
    const Result<LoadedLevel> loaded = loadLevel(path);
    const Result<Palette> palette = paletteOf(invocation, path);
    if (!loaded || !palette) {
        return fail(loaded ? palette.error() : loaded.error());
    }
    const Result<Level> level = dressedAsAsked(loaded->level, *palette, invocation);
    if (!level) {
        return fail(level.error().in(path));
    }
    const auto save = [&] { return saveLevel(*level, path); };
    return (invocation.values.flag("release")
                ? withHandEditBackup(path, save)
                : withTypedArtBackup(path, loaded->level, *level, *palette, save))
        .map([&](const QStringList& notes) {
            const ArtLayers artLayers(*level);
            const ObjectIds art =
                level->objects.idsWhere([&](const Object& object) { return artLayers.holds(object); });
            printNotes(notes + renewGameArt(QFileInfo(path).absolutePath()));
            printResult(QString("%1: %2, %3 of them art")
                            .arg(path, counted(static_cast<qint64>(level->objects.count()), "object"),
                                 QLocale(QLocale::English).toString(static_cast<qint64>(art.size()))));
            return ExitStatus::Done;
        });
}

const Registration<Command> registration([] {
    Parameters parameters = dressingParameters();
    parameters.push_back({.name = "release",
                          .type = Parameter::Flag,
                          .initial = false,
                          .help =
                              "Hand all overridden and erased art back to the rules. The level as it was is "
                              "kept as .old files."});
    parameters.push_back({.name = "remove",
                          .type = Parameter::Flag,
                          .initial = false,
                          .help = "Take the dressing and its art out. Overrides stay."});
    parameters.push_back(paletteParameter());
    return Command{
        46,
        "dress",
        {"FILE"},
        "Add the project's dressing to a level, or run it again. Settings that are not given stay.",
        parameters,
        runDress};
});

} // namespace
} // namespace levelweft
