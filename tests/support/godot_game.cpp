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
    return bringArt(project_, paletteFileOf(project_));
}

ProgramRun GodotGame::show(const QStringList& steps) const {
    return run({sourcePath("tests/with-display"), "godot3", "--audio-driver", "Dummy"}, steps);
}

ProgramRun GodotGame::run(const QStringList& command, const QStringList& steps) const {
    saved("steps.txt", steps.join('\n').toUtf8());
    const QStringList game = {"--fixed-fps", "60", "--path", folder_.path(), "-s", "game.gd"};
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
