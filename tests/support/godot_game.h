#pragma once

#include "core/project/engines/game_project.h"
#include "tests/support/engines.h"

#include <QTemporaryDir>

namespace levelweft {

/// A Godot 3 project with the loader in it, which tests/engines/godot/game.gd plays step by step.
class GodotGame {
public:
    GodotGame();

    /// Whether Godot is installed: without a display, and with one.
    static bool canPlay();
    static bool canShow();

    QString path(const QString& name) const { return folder_.filePath(name); }
    QString saved(const QString& name, const QByteArray& bytes) const;
    /// A scene of one node. `script` is attached to it, if there is one.
    void savePrefab(const QString& name, const QByteArray& type, const QByteArray& settings = {},
                    const QByteArray& script = {}) const;
    /// Copies the art of the levels' palette into the game, with `copyArtToGame`.
    Result<QStringList> install() const;

    /// Runs the steps without a display. Godot exits with status 0 when a script does not parse, and hangs
    /// when one fails later. So the game prints a mark when it finishes, and if that is missing, the output
    /// is replaced by Godot's error messages.
    ProgramRun play(const QStringList& steps) const {
        return run({"godot3-server", "--path", folder_.path()}, steps);
    }
    QStringList lines(const QStringList& steps) const { return gameLines(play(steps).output); }
    /// Like `play`, but with OpenGL, on a display of its own.
    ProgramRun show(const QStringList& steps) const;
    /// Exports the game as the manual says, and plays the pack that this makes.
    ProgramRun playExported(const QStringList& steps) const;

private:
    ProgramRun run(const QStringList& command, const QStringList& steps) const;

    QTemporaryDir folder_;
    GameProject project_{folder_.path(), Engine::Godot3};
};

} // namespace levelweft
