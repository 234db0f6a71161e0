#include "tests/support/fixtures.h"

#include "core/base/files.h"
#include "core/format/text/level_text.h"
#include "core/model/objects/record.h"

#include <QCoreApplication>
#include <QProcess>

#include <cstdarg>

namespace levelweft {
namespace {

template <class T>
T orDie(Result<T> result) {
    if (!result) {
        qFatal("%s", qPrintable(result.error().text()));
    }
    return std::move(*result);
}

} // namespace

QString sourcePath(const QString& relative) {
    return qEnvironmentVariable("LEVELWEFT_SOURCE", QCoreApplication::applicationDirPath() + "/../../..") +
           '/' + relative;
}

QString samplePath(const QString& relative) {
    const QString folder = qEnvironmentVariable("LEVELWEFT_SAMPLES");
    return folder.isEmpty() ? QString() : folder + '/' + relative;
}

QString programPath(const QString& name) {
    return QCoreApplication::applicationDirPath() + '/' + name;
}

QByteArray bytesOf(const QString& path) {
    return orDie(readFile(path));
}

QString written(const QString& path, const QByteArray& bytes) {
    return orDie(writeFile(path, bytes).map([&] { return path; }));
}

Object objectFrom(const QString& record) {
    return orDie(RecordParser().parse(record.toStdString()));
}

Level levelFromText(const QByteArray& text) {
    return orDie(readLevelText(text));
}

Level levelFromRows(const QStringList& rows, Plane plane) {
    static const QHash<QChar, QString> legend = {
        {'#', "Wall"},        {'=', "Ground"},      {'.', "Path"},        {'@', "Player"},
        {'E', "Exit"},        {'$', "Coin"},        {'^', "Spikes"},      {'k', "KeyRed"},
        {'D', "DoorRed"},     {'b', "KeyBlue"},     {'B', "DoorBlue"},    {'s', "KeySmall"},
        {'S', "DoorSmall"},   {'w', "SwitchGreen"}, {'G', "GateGreen"},   {'1', "PortalsRed1"},
        {'2', "PortalsRed2"}, {'p', "EnemyPatrol"}, {'c', "EnemyChaser"}, {'g', "EnemyGuard"},
        {'H', "Ladder"},      {'-', "OneWay"},      {'*', "Spring"}};
    Level level{.grid = {plane}};
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < rows[row].size(); ++column) {
            if (const QString name = legend.value(rows[row][column]); !name.isEmpty()) {
                level.objects.append(
                    {Name(name), level.grid.positionOf({column, static_cast<int>(rows.size()) - 1 - row})});
            }
        }
    }
    return level;
}

RecipeRequest requestOf(const Level& level, const QString& name) {
    return RecipeRequest::from(name.isEmpty() ? *level.recipes.at(0) : *recipeNamed(level.recipes, name));
}

QStringList sortedRecords(const Level& level) {
    QStringList records;
    level.objects.forEach([&](ObjectId, const Object& object) { records += recordText(object); });
    records.sort();
    return records;
}

Result<QStringList> classicLoad(const QByteArray& text) {
    QStringList lines = QString::fromUtf8(text).split('\n');
    if (lines.last().isEmpty()) {
        lines.removeLast();
    }
    lines = lines.mid(1);
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QStringList parts = QString(lines[at]).replace(':', ',').split(',');
        for (int field = 1; field <= 6; ++field) {
            bool isNumber = false;
            if (parts.value(field).toFloat(&isNumber); !isNumber) {
                return fail("the classic loader would throw on \"" + lines[at] + '"', {}, at + 2);
            }
        }
    }
    return lines;
}

ProgramRun runProgram(const QString& program, const QStringList& arguments,
                      const QProcessEnvironment& environment, int seconds) {
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const bool finished =
        process.waitForFinished(seconds * 1000) && process.exitStatus() == QProcess::NormalExit;
    return {finished ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError()) +
                (finished ? QString() : process.errorString())};
}

ProgramRun runCli(const QStringList& arguments) {
    return runProgram(programPath("levelweft-cli"), arguments);
}

} // namespace levelweft

#ifdef LEVELWEFT_THREAD_SANITIZER
// QProcess starts a child that shares this memory until it executes. ThreadSanitizer's own `clone` takes that
// for a fork, and fails a check, so this one goes straight to the C library's.
extern "C" int __clone(int (*run)(void*), void* stack, int flags, void* argument, ...);

extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept {
    std::va_list rest;
    va_start(rest, argument);
    int* const descriptor = va_arg(rest, int*);
    va_end(rest);
    return __clone(run, stack, flags, argument, descriptor, nullptr, nullptr);
}
#endif
