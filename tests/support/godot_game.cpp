#include "tests/support/godot_game.h"

#include "core/project/engines/art/game_art.h"

#include <QStandardPaths>

namespace levelweft {

GodotGame::GodotGame() {
    saved("project.godot", "config_version=4\n");
    saved("game.gd", bytesOf(sourcePath("tests/engines/godot/game.gd")));
    if (const Result<> installed = installLoader(project_); !installed) {
        qFatal("%s", qPrintable(installed.error().text()));
    }
}

bool GodotGame::canPlay() {
    return !QStandardPaths::findExecutable("godot3-server").isEmpty();
}

bool GodotGame::canShow() {
    return !QStandardPaths::findExecutable("godot3").isEmpty() &&
           !QStandardPaths::findExecutable("Xvfb").isEmpty();
}

QString GodotGame::saved(const QString& name, const QByteArray& bytes) const {
    return writtenInFolders(path(name), bytes);
}

void GodotGame::savePrefab(const QString& name, const QByteArray& type, const QByteArray& settings,
                           const QByteArray& script) const {
    QByteArray scene = "[gd_scene format=2]\n";
    if (!script.isEmpty()) {
        saved("prefabs/" + name + ".gd", "extends " + type + '\n' + script);
        scene += "[ext_resource path=\"res://prefabs/" + name.toUtf8() + ".gd\" type=\"Script\" id=1]\n";
    }
    scene += R"([node name="Root" type=")" + type + "\"]\n" + settings;
    saved("prefabs/" + name + ".tscn", script.isEmpty() ? scene : scene + "script = ExtResource( 1 )\n");
}

Result<QStringList> GodotGame::install() const {
    return copyArtToGame(project_, paletteFileOf(project_));
}

ProgramRun GodotGame::show(const QStringList& steps) const {
    return run(
        {sourcePath("tests/with-display"), "godot3", "--audio-driver", "Dummy", "--path", folder_.path()},
        steps);
}

ProgramRun GodotGame::playExported(const QStringList& steps) const {
    saved("steps.txt", steps.join('\n').toUtf8());
    saved("export_presets.cfg",
          "[preset.0]\nname=\"Game\"\nplatform=\"Linux/X11\"\nrunnable=true\ncustom_features=\"\"\n"
          "export_filter=\"all_resources\"\ninclude_filter=\"steps.txt\"\n"
          "exclude_filter=\"\"\npatch_list=PoolStringArray()\n[preset.0.options]\n");
    const QTemporaryDir elsewhere;
    // Godot's editor keeps its settings in the home folder.
    runProgram("env", {"-u", "XDG_CONFIG_HOME", "-u", "XDG_DATA_HOME", "-u", "XDG_CACHE_HOME",
                       "HOME=" + elsewhere.path(), "godot3-server", "--path", folder_.path(), "--export-pack",
                       "Game", elsewhere.filePath("game.pck")});
    return run({"env", "-C", elsewhere.path(), "godot3-server", "--main-pack", "game.pck"}, steps);
}

ProgramRun GodotGame::run(const QStringList& command, const QStringList& steps) const {
    saved("steps.txt", steps.join('\n').toUtf8());
    const QStringList game = {"--fixed-fps", "60", "-s", "res://game.gd"};
    ProgramRun played =
        runProgram(command.first(), command.sliced(1) + game, QProcessEnvironment::systemEnvironment(), 120);
    const bool finished = played.output.endsWith("finished\n") && !played.errors.contains("SCRIPT ERROR") &&
                          !played.errors.contains("SHADER ERROR");
    const QString start = "started\n";
    played.output = finished ? played.output.section(start, 1).section('\n', 0, -3)
                             : "failed: " + played.errors.simplified();
    return played;
}

} // namespace levelweft
