#include "app/cli/checked_worlds.h"
#include "app/cli/command.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/project/folder_survey.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace levelweft {
namespace {

const QStringList severityNames = {"error", "warning", "notice"};
const QStringList verdictNames = {"finishable", "unfinishable", "undecided", "nothing to prove"};

struct Outcome {
    /// The file's entry in the JSON result. The plain-text result is made from it too.
    QJsonObject json;
    QStringList notes;
    ExitStatus status = ExitStatus::Done;
};

QJsonObject problemJson(const QString& path, const Level& level, const Problem& problem) {
    // An object's slot is its line only when the level was read as text.
    const qint64 line = problem.line > 0
                            ? problem.line
                            : (level.source && !problem.objects.empty() ? problem.objects.front() + 1 : 1);
    return {{"file", path},
            {"line", line},
            {"severity", severityNames[static_cast<int>(problem.severity)]},
            {"code", problem.code},
            {"message", problem.message}};
}

QJsonObject reportJson(const QString& path, const Level& level, const Report& report) {
    QJsonArray problems;
    for (const Problem& problem : report.problems) {
        problems += problemJson(path, level, problem);
    }
    QJsonObject json{{"file", path},
                     {"movement", movementNames()[static_cast<int>(report.movement)]},
                     {"verdict", verdictNames[static_cast<int>(report.verdict)]},
                     {"problems", problems}};
    if (const std::optional<Route>& route = report.route) {
        json["route"] = QJsonObject{{"length", route->length},
                                    {"decisions", route->decisions},
                                    {"backtracking", route->backtracking},
                                    {"jumps", route->jumps},
                                    {"deadEnds", report.deadEnds},
                                    {"difficulty", report.difficulty},
                                    {"keyOrder", QJsonArray::fromStringList(report.keyOrder)}};
    }
    return json;
}

/// Makes an error of the lack of a proof, and of each warning that puts the proof in doubt.
void judgeStrictly(Report& report) {
    static const QStringList doubts = {"next-missing", "spawn-off-floor", "end-unreached"};
    for (Problem& problem : report.problems) {
        problem.severity = doubts.contains(problem.code) ? Severity::Error : problem.severity;
    }
    std::ranges::stable_sort(report.problems, {}, &Problem::severity);
    if (report.verdict != Verdict::Finishable && !report.hasErrors()) {
        report.problems.insert(report.problems.begin(),
                               {Severity::Error, "no-proof", "the level was not proved finishable"});
    }
}

Outcome checkFile(const Invocation& invocation, const QString& path, const CheckedWorlds& worlds) {
    const Result<LevelToCheck> loaded = worlds.levelAt(path);
    if (!loaded) {
        const Error& error = loaded.error();
        const QJsonObject problem{{"file", path},
                                  {"line", error.line},
                                  {"severity", "error"},
                                  {"code", "unreadable"},
                                  {"message", error.cause}};
        return {{{"file", path}, {"verdict", "unreadable"}, {"problems", QJsonArray{problem}}},
                {error.text()},
                ExitStatus::Refused};
    }
    Report report = checkInWorld(loaded->level, loaded->palette, {.path = path}, worlds.worldContextOf(path));
    if (invocation.values.flag("strict")) {
        judgeStrictly(report);
    }
    const ExitStatus withoutErrors =
        report.verdict == Verdict::Undecided ? ExitStatus::Undecided : ExitStatus::Done;
    return {reportJson(path, loaded->level, report), loaded->notes,
            report.hasErrors() ? ExitStatus::ProblemsFound : withoutErrors};
}

/// The outcome for a world as a whole. Its errors are left out, since they are reported with the levels in
/// which they lie.
Outcome outcomeOfWorld(const Invocation& invocation, const ProvedWorld& proved, const CheckedWorlds& worlds) {
    const auto& [world, report] = proved;
    QJsonArray levels;
    for (const auto& level : world.levels()) {
        levels += worlds.asNamed(level->path);
    }
    QJsonArray route;
    for (const WorldReport::Leg& leg : report.route) {
        route += levels[leg.level];
    }
    const ExitStatus undecided =
        invocation.values.flag("strict") ? ExitStatus::ProblemsFound : ExitStatus::Undecided;
    return {{{"start", levels[world.start()]},
             {"levels", levels},
             {"verdict", verdictNames[static_cast<int>(report.verdict)]},
             {"summary", summaryOf(world, report)},
             {"route", route}},
            {},
            report.verdict == Verdict::Undecided ? undecided : ExitStatus::Done};
}

/// A refusal outweighs an error, and an error an undecided level.
ExitStatus worstStatus(const std::vector<Outcome>& outcomes) {
    for (const ExitStatus status : {ExitStatus::Refused, ExitStatus::ProblemsFound, ExitStatus::Undecided}) {
        if (std::ranges::count(outcomes, status, &Outcome::status) > 0) {
            return status;
        }
    }
    return ExitStatus::Done;
}

void printPlainly(const QJsonObject& file) {
    for (const QJsonValue problem : file["problems"].toArray()) {
        printResult(QString("%1:%2: %3: %4")
                        .arg(file["file"].toString(), valueText(problem["line"]),
                             problem["severity"].toString(), problem["message"].toString()));
    }
    if (const QJsonValue route = file["route"]; file["verdict"] == "finishable") {
        printResult(file["file"].toString() + ": finishable" +
                    (route.isObject()
                         ? QString(", in %1, difficulty %2")
                               .arg(counted(route["length"].toInt(), "step"), valueText(route["difficulty"]))
                         : ""));
    }
}

Result<ExitStatus> runCheck(const Invocation& invocation) {
    QStringList paths;
    for (const QString& argument : invocation.arguments) {
        const FolderSurvey found =
            QFileInfo(argument).isDir() ? surveyFolder(argument) : FolderSurvey{{argument}};
        printNotes(found.skipped);
        if (found.levels.isEmpty()) {
            return fail("this folder holds no .txt levels", argument);
        }
        paths += found.levels;
    }
    const CheckedWorlds worlds(invocation, paths);
    std::vector<Outcome> outcomes(paths.size());
    parallelFor(outcomes.size(), [&](std::size_t at) {
        outcomes[at] = checkFile(invocation, paths.at(static_cast<qsizetype>(at)), worlds);
    });
    QJsonArray files;
    for (const Outcome& outcome : outcomes) {
        printNotes(outcome.notes);
        files += outcome.json;
        if (!invocation.values.flag("json") && outcome.status != ExitStatus::Refused) {
            printPlainly(outcome.json);
        }
    }
    QJsonArray wholeWorlds;
    for (const ProvedWorld* proved : worlds.whollyNamed()) {
        outcomes.push_back(outcomeOfWorld(invocation, *proved, worlds));
        wholeWorlds += outcomes.back().json;
    }
    if (invocation.values.flag("json")) {
        const QJsonObject result{{"files", files}, {"worlds", wholeWorlds}};
        printResult(QString::fromUtf8(QJsonDocument(result).toJson().trimmed()));
    } else {
        for (const QJsonValue world : wholeWorlds) {
            printResult(capitalized(world["summary"].toString()) + '.');
        }
    }
    return worstStatus(outcomes);
}

const Registration<Command> registration([] {
    const Parameter movement{.name = "movement",
                             .type = Parameter::Choice,
                             .initial = "auto",
                             .choices = QStringList("auto") + movementNames(),
                             .help = "Check with this movement instead of the level's own."};
    const Parameter strict{.name = "strict",
                           .type = Parameter::Flag,
                           .initial = false,
                           .help = "A level with no proof is an error: one that is undecided, lacks a spawn "
                                   "or an exit, starts beside its track, or has a next= that leads nowhere. "
                                   "So is a world that is undecided or has an end out of reach."};
    return Command{30,
                   "check",
                   {"PATH..."},
                   "Prove that levels, and the worlds that they form, can be finished, and list their "
                   "problems. A folder stands for every .txt below it.",
                   {movement, strict, jsonParameter(), paletteParameter()},
                   runCheck};
});

} // namespace
} // namespace levelweft
