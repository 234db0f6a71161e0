#include "tests/support/unity_game.h"

#include "core/project/engines/art/game_art.h"

#include <QDir>
#include <QStandardPaths>

namespace levelweft {

bool UnityGame::canPlay() {
    return !QStandardPaths::findExecutable("mcs").isEmpty();
}

ProgramRun UnityGame::compile() const {
    if (const Result<> installed = installLoader(project_); !installed) {
        return {.errors = installed.error().text()};
    }
    return compileCSharp({project_.loaderFolder(), sourcePath("tests/engines/unity")}, path("Game.exe"));
}

void UnityGame::clear() const {
    QDir(path("Assets")).removeRecursively();
    QDir().mkpath(project_.levelFolder());
}

Result<QStringList> UnityGame::install() const {
    return copyArtToGame(project_, paletteFileOf(project_));
}

QString UnityGame::saved(const QString& name, const QByteArray& bytes) const {
    return writtenInFolders(project_.levelFolder() + '/' + name, bytes);
}

QStringList UnityGame::play(const QStringList& steps, const QString& culture) const {
    const ProgramRun run = runProgram("mono", QStringList{path("Game.exe"), path("Assets"), culture} + steps);
    return gameLines(run.output + run.errors);
}

} // namespace levelweft
