#include "app/cli/help.h"

namespace levelweft {
namespace {

QString usageOf(const Command& command) {
    return command.name + ' ' + command.arguments.join(' ');
}

QString flagOf(const Parameter& parameter) {
    static const QStringList placeholders = {" N",   " N",    "",      " NAME", " WxH",
                                             " X,Y", " TEXT", " FILE", " TEXT"};
    return "--" + parameter.name + placeholders[parameter.type];
}

QString descriptionOf(const Parameter& parameter) {
    QString text = parameter.help;
    if (parameter.type == Parameter::List) {
        text += " Repeatable.";
    } else if (parameter.type == Parameter::Choice) {
        text += " One of " + parameter.choices.join(", ") + '.';
    } else if (parameter.minimum < parameter.maximum) {
        text += QString(" From %1 to %2.").arg(valueText(parameter.minimum), valueText(parameter.maximum));
    }
    const QString initial = parameter.type == Parameter::Flag ? QString() : valueText(parameter.initial);
    return initial.isEmpty() ? text : text + " Default: " + initial + '.';
}

/// `term` and then `text`, wrapped in a column of its own.
QString twoColumns(const QString& term, const QString& text) {
    constexpr qsizetype indent = 27;
    constexpr qsizetype width = 100;
    QStringList lines = {("  " + term).leftJustified(indent)};
    for (const QString& word : text.split(' ')) {
        if (lines.last().size() + word.size() >= width) {
            lines += QString(indent, ' ');
        }
        lines.last() += ' ' + word;
    }
    return lines.join('\n') + '\n';
}

} // namespace

QString overallHelp() {
    QString text = "Usage: levelweft-cli COMMAND [ARGUMENTS] [OPTIONS]\n\nCommands:\n";
    for (const Command& command : registered<Command>()) {
        text += twoColumns(usageOf(command), command.summary);
    }
    return text + "\nOptions:\n" + twoColumns("--help", "Show this, or after a command, its options.") +
           twoColumns("--reference", "Show every command and option, as Markdown.") +
           twoColumns("--version", "Show the version.") +
           "\nExit status: 0 done; 1 check found an error; 2 bad usage, refused input or a failed write;"
           "\n3 check left a level undecided.";
}

QString commandHelp(const Command& command) {
    QString text =
        "Usage: levelweft-cli " + usageOf(command) + " [OPTIONS]\n\n" + command.summary + "\n\nOptions:\n";
    for (const Parameter& parameter : command.parameters) {
        text += twoColumns(flagOf(parameter), descriptionOf(parameter));
    }
    return text.chopped(1);
}

QString referencePage() {
    QStringList lines;
    for (const Command& command : registered<Command>()) {
        lines << "## " + command.name << "" << "    levelweft-cli " + usageOf(command) << ""
              << command.summary << ""
              << "| Option | Meaning |" << "|---|---|";
        for (const Parameter& parameter : command.parameters) {
            lines << "| `" + flagOf(parameter) + "` | " + descriptionOf(parameter).replace('|', "\\|") + " |";
        }
        lines << "";
    }
    return lines.join('\n').trimmed();
}

} // namespace levelweft
