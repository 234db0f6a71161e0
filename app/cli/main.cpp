#include "app/cli/application.h"
#include "app/cli/help.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <csignal>
#include <cstdio>

namespace levelweft {
namespace {

Result<Invocation> parseInvocation(const Command& command, const QStringList& words) {
    QCommandLineParser parser;
    for (const Parameter& parameter : command.parameters) {
        parser.addOption({parameter.name, {}, parameter.type == Parameter::Flag ? QString() : "value"});
    }
    const QString seeHelp = QString(" See levelweft-cli %1 --help.").arg(command.name);
    if (!parser.parse(words)) {
        return fail(parser.errorText() + seeHelp);
    }
    Invocation invocation{parser.positionalArguments(), Values(command.parameters)};
    const qsizetype extra = invocation.arguments.size() - command.arguments.size();
    if (extra < 0 || (extra > 0 && !command.arguments.last().endsWith("..."))) {
        return fail(QString("%1 takes %2.").arg(command.name, command.arguments.join(' ')) + seeHelp);
    }
    for (const Parameter& parameter : command.parameters) {
        if (!parser.isSet(parameter.name)) {
            continue;
        }
        invocation.given += parameter.name;
        for (const QString& text :
             parameter.type == Parameter::Flag ? QStringList("true") : parser.values(parameter.name)) {
            if (const Result<> parsed = invocation.values.parse(command.parameters, parameter.name, text);
                !parsed) {
                return fail("--" + parsed.error().cause);
            }
        }
    }
    return invocation;
}

Result<ExitStatus> dispatch(const QStringList& words) {
    const QString first = words.value(0);
    const std::vector<Command>& commands = registered<Command>();
    const auto command = std::ranges::find(commands, first, &Command::name);
    if (words.contains("--help") || words.contains("-h")) {
        printResult(command == commands.end() ? overallHelp() : commandHelp(*command));
    } else if (first == "--version") {
        printResult("levelweft-cli " LEVELWEFT_VERSION);
    } else if (first == "--reference") {
        printResult(referencePage());
    } else if (command == commands.end()) {
        return fail(
            (first.isEmpty() ? "a command is needed" : QString("there is no command \"%1\"").arg(first)) +
            "\n\n" + overallHelp());
    } else {
        return parseInvocation(*command, words).and_then(command->run);
    }
    return ExitStatus::Done;
}

} // namespace
} // namespace levelweft

int main(int argc, char* argv[]) {
    using namespace levelweft;
#ifdef SIGXFSZ
    // A write past a file size quota should fail like one to a full disk, not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const Application application(argc, argv);
    Result<ExitStatus> status;
    try {
        status = dispatch(QCoreApplication::arguments().mid(1));
    } catch (const std::bad_alloc&) {
        status = fail("there is not enough memory for this");
    }
    if (status && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)) {
        status = fail("the result could not be written to standard output");
    }
    if (!status) {
        const Error& error = status.error();
        printNotes({(error.file.isEmpty() ? "levelweft-cli: " : "") + error.text()});
    }
    return static_cast<int>(status.value_or(ExitStatus::Refused));
}
