#pragma once

#include "core/generate/regenerate.h"

#include <QProcessEnvironment>

namespace levelweft {

/// A path in the source tree, such as "tests/data/track.txt".
QString sourcePath(const QString& relative);
/// A path in the folder of other people's samples, which LEVELWEFT_SAMPLES names; empty without it.
QString samplePath(const QString& relative);
/// A program that was built beside the tests.
QString programPath(const QString& name);

/// Read and write a whole file, and abort the test program on failure. `written` returns the path.
QByteArray bytesOf(const QString& path);
QString written(const QString& path, const QByteArray& bytes);

Object objectFrom(const QString& record);
Level levelFromText(const QByteArray& text);
/// Builds a level from rows of letters. The top row has the highest v. `#` Wall, `=` Ground, `.` Path, `@`
/// Player, `E` Exit, `$` Coin, `^` Spikes, `k` KeyRed, `D` DoorRed, `b` KeyBlue, `B` DoorBlue, `s` KeySmall,
/// `S` DoorSmall, `w` SwitchGreen, `G` GateGreen, `1` and `2` PortalsRed, `p` EnemyPatrol, `c` EnemyChaser,
/// `g` EnemyGuard, `H` Ladder, `-` OneWay, `*` Spring.
Level levelFromRows(const QStringList& rows, Plane plane = Plane::XZ);

/// A request that runs the level's lowest recipe again, or the recipe called `name`.
RecipeRequest requestOf(const Level& level, const QString& name = {});

/// The level's records, sorted, for comparing levels regardless of the order of their lines.
QStringList sortedRecords(const Level& level);
/// What a game's classic loader makes of the text: its records, or an error where it would throw.
Result<QStringList> classicLoad(const QByteArray& text);

struct ProgramRun {
    int status = -1;
    QString output;
    QString errors;
};

/// Runs a program to its end. The status is -1 when it could not start, crashed or timed out.
ProgramRun runProgram(const QString& program, const QStringList& arguments,
                      const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment(),
                      int seconds = 300);
ProgramRun runCli(const QStringList& arguments);

} // namespace levelweft
