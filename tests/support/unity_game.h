#pragma once

#include "core/project/engines/game_project.h"
#include "tests/support/engines.h"

#include <QTemporaryDir>

namespace levelweft {

/// A Unity project with the package in it, which tests/engines/unity plays under Mono against its stand-ins.
class UnityGame {
public:
    static bool canPlay();

    /// Installs the package and compiles it with the game.
    ProgramRun compile() const;
    /// Removes the levels and the art.
    void clear() const;
    /// Copies the art of the levels' palette into the game, with `copyArtToGame`.
    Result<QStringList> install() const;

    const GameProject& project() const { return project_; }
    QString path(const QString& name) const { return folder_.filePath(name); }
    /// Writes a file in the level folder.
    QString saved(const QString& name, const QByteArray& bytes) const;
    QStringList play(const QStringList& steps, const QString& culture = "de-DE") const;

private:
    QTemporaryDir folder_;
    GameProject project_{folder_.path(), Engine::Unity};
};

} // namespace levelweft
