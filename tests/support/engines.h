#pragma once

#include "tests/support/fixtures.h"

namespace levelweft {

/// An object as a test game prints it: "object", its prefab, its numbers and its fields, between tabs.
struct PrintedObject {
    QString prefab;
    QList<float> numbers;
    QMap<QString, QString> fields;

    /// A canonical text, for comparing objects.
    QString text() const;
};

/// What a game should print for an object. The numbers are its position, rotation and scale.
PrintedObject printedForm(const Object& object);
/// Parses an "object" line. Empty for any other line.
std::optional<PrintedObject> parsePrinted(const QString& line);
/// The lines of a game's output, with its objects as `PrintedObject::text` gives them.
QStringList gameLines(const QString& output);

/// Adds a test row, in the column "text", for each spelling of a level that Levelweft reads or refuses.
void addLevelSpellings();
/// Checks a loader's title, problems and objects for `text` against Levelweft's own reading of it.
void compareWithOwnReading(const QStringList& printed, const QByteArray& text);

/// Compiles the C# files under `folders`, with warnings as errors.
ProgramRun compileCSharp(const QStringList& folders, const QString& program);

/// Writes a file and the folders that it needs.
QString writtenInFolders(const QString& path, const QByteArray& bytes);

} // namespace levelweft
