#pragma once

#include "core/base/registry.h"
#include "core/format/format.h"

namespace levelweft {

enum class ExitStatus { Done = 0, ProblemsFound = 1, Refused = 2, Undecided = 3 };

struct Invocation {
    QStringList arguments;
    /// Every parameter of the command, at its default unless it was given.
    Values values;
    /// The names of the flags that were typed.
    QStringList given;
};

/// One subcommand. Register it with `Registration<Command>`.
struct Command {
    int order = 0;
    QString name;
    /// The names of its arguments. If the last ends in "...", it may be repeated.
    QStringList arguments;
    QString summary;
    Parameters parameters;
    /// If this returns an error, the program prints it and exits with `ExitStatus::Refused`.
    std::function<Result<ExitStatus>(const Invocation&)> run;
};

/// Results go to stdout, and everything else to stderr.
void printResult(const QString& line);
void printNotes(const QStringList& notes);

Parameter paletteParameter();
Parameter jsonParameter();

/// The palette named by --palette, else the one that applies at `levelPath`.
Result<Palette> paletteOf(const Invocation& invocation, const QString& levelPath);

/// Reads a level in any format, and prints the notes. `options` receives the palette that it was read with.
Result<Level> readInput(const Invocation& invocation, const QString& path, FormatOptions& options);

} // namespace levelweft
