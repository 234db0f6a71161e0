#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/project/safe_export.h"

#include <QFileInfo>

namespace levelweft {
namespace {

Result<ExitStatus> convert(const Invocation& invocation) {
    const QString& input = invocation.arguments[0];
    const QString& output = invocation.arguments[1];
    // A sketch often lies apart from the levels, so the output's palette comes first unless the input is a
    // level.
    const bool outputHasPalette = !findPaletteFile(QFileInfo(output).absolutePath()).isEmpty();
    const auto isLevel = [](const QString& path) { return QFileInfo(path).suffix().toLower() == "txt"; };
    FormatOptions options{.levelPath = outputHasPalette && !isLevel(input) ? output : input,
                          .spelling = isLevel(output) && !invocation.values.flag("tidy") ? Spelling::Keep
                                                                                         : Spelling::Drop};
    return formatOf(output, Direction::Write)
        .and_then([&](const Format*) { return readInput(invocation, input, options); })
        .and_then([&](const Level& level) {
            return exportSafely(level, output, options).map([&](const QStringList& notes) {
                printNotes(notes);
                printResult(output + ": " + counted(static_cast<qint64>(level.objects.count()), "object"));
                return ExitStatus::Done;
            });
        });
}

Command convertCommand() {
    Parameters parameters = {paletteParameter()};
    std::array<QStringList, 2> extensions;
    for (const Direction direction : {Direction::Read, Direction::Write}) {
        for (const Format* format : formats(direction)) {
            extensions[static_cast<int>(direction)] += format->extensions;
            for (const Parameter& parameter :
                 direction == Direction::Read ? format->readParameters : format->writeParameters) {
                if (std::ranges::count(parameters, parameter.name, &Parameter::name) == 0) {
                    parameters.push_back(parameter);
                }
            }
        }
    }
    const QString summary = QString("Convert by extension. IN: %1. OUT: %2.")
                                .arg(extensions[0].join(' '), extensions[1].join(' '));
    return {10, "convert", {"IN", "OUT"}, summary, parameters, convert};
}

const Registration<Command> registration(convertCommand);

} // namespace
} // namespace levelweft
