#include "core/project/campaign.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/words.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/regenerate.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/safe_export.h"
#include "core/rules/checker.h"

#include <QDir>

#include <cmath>
#include <numeric>

namespace levelweft {
namespace {

QString levelName(qint64 index) {
    return "Level" + QString::number(index + 1);
}

/// How far along the curve a level is, from 0 to 1.
double curvePosition(const Values& campaign, qint64 index) {
    const double share =
        static_cast<double>(index) / static_cast<double>(std::max<qint64>(campaign.integer("levels") - 1, 1));
    const QString curve = campaign.text("curve");
    return curve == "gentle" ? share * share : (curve == "steep" ? std::sqrt(share) : share);
}

/// The settings that mazes and caves share. A level's size is the campaign's size times `tiles`, plus `rim`.
Values puzzleValues(const Values& campaign, qint64 index, int tiles = 1, int rim = 0) {
    const double share = curvePosition(campaign, index);
    const auto between = [&](double first, double last) { return qRound(first + (last - first) * share); };
    const QSize first = campaign.size("first-size") * tiles + QSize(rim, rim);
    const QSize last = campaign.size("last-size") * tiles + QSize(rim, rim);
    return Values(QJsonObject{{"size", QString("%1x%2")
                                           .arg(between(first.width(), last.width()))
                                           .arg(between(first.height(), last.height()))},
                              {"keys", between(0, campaign.number("keys"))},
                              {"switches", between(0, campaign.number("switches"))},
                              {"enemies", between(0, campaign.number("enemies"))}});
}

Values mazeValues(const Values& campaign, qint64 index) {
    const bool isLast = index + 1 == campaign.integer("levels");
    const bool isCity = campaign.text("style") == "city" || (isLast && campaign.flag("city-finale"));
    Values values = puzzleValues(campaign, index);
    const QSize size = values.size("size");
    return values.set("algorithm", campaign.text("algorithm"))
        .set("style", isCity ? "city" : campaign.text("style"))
        .set("rooms", isCity ? size.width() * size.height() / 100 : 0);
}

Values caveValues(const Values& campaign, qint64 index) {
    return puzzleValues(campaign, index, 3, 2).set("coins", 0.3);
}

Values trackValues(const Values& campaign, qint64 index) {
    const double share = curvePosition(campaign, index);
    const auto between = [&](double first, double last) { return first + (last - first) * share; };
    const int length = qRound(between(campaign.number("first-length"), campaign.number("last-length")));
    return Values(QJsonObject{{"length", length},
                              {"turns", qRound(between(25, 45)) / 100.0},
                              {"climbs", qRound(between(5, 25)) / 100.0},
                              {"coins", length / 5},
                              {"gaps", qRound(between(0, campaign.number("gaps")))},
                              {"portals", qRound(between(0, campaign.number("portals")))},
                              {"enemies", qRound(between(0, campaign.number("enemies")))}});
}

/// How the levels of one kind of campaign are made.
struct CampaignKind {
    /// The kind of recipe that generates the levels.
    QString name;
    /// The campaign parameters that apply to this kind but not to every kind.
    QStringList ownParameters;
    /// A level's values, but for its seed and its link.
    Values (*valuesOf)(const Values& campaign, qint64 index);
    /// How many seeds are tried for a level. The one of median difficulty is taken, which evens out the
    /// curve.
    int candidates;
    /// Whether the levels are afterwards put in the order of their measured difficulty.
    bool isSorted;
    bool usesProject;

    Palette paletteIn(const Palette& project) const { return usesProject ? project : Palette::builtIn(); }
};

const std::vector<CampaignKind>& campaignKinds() {
    static const std::vector<CampaignKind> kinds = {
        {.name = "maze",
         .ownParameters = {"algorithm", "style", "city-finale", "first-size", "last-size", "keys",
                           "switches"},
         .valuesOf = mazeValues,
         .candidates = 3,
         .isSorted = false,
         .usesProject = false},
        {.name = "cave",
         .ownParameters = {"first-size", "last-size", "keys", "switches"},
         .valuesOf = caveValues,
         .candidates = 3,
         .isSorted = true,
         .usesProject = false},
        {.name = "track",
         .ownParameters = {"first-length", "last-length", "gaps", "portals"},
         .valuesOf = trackValues,
         .candidates = 1,
         .isSorted = true,
         .usesProject = true}};
    return kinds;
}

const CampaignKind& campaignKind(const QString& name) {
    return *std::ranges::find(campaignKinds(), name, &CampaignKind::name);
}

Result<CampaignLevel> planLevel(const Values& campaign, qint64 index, const Palette& project,
                                const Progress& progress) {
    const CampaignKind& kind = campaignKind(campaign.text("kind"));
    const Palette& palette = kind.paletteIn(project);
    std::vector<CampaignLevel> tried;
    for (int candidate = 0; candidate < kind.candidates; ++candidate) {
        Values values = kind.valuesOf(campaign, index);
        values.set("seed",
                   static_cast<qint64>(hashOf(campaign.integer("seed"), index, candidate) % 1'000'000));
        const Result<Regenerated> made = regenerate({}, {kind.name, values}, palette, progress);
        if (!made) {
            return progress.cancelled() ? cancellation() : fail(levelName(index) + ": " + made.error().cause);
        }
        const Report report = check(made->level, palette);
        if (report.verdict != Verdict::Finishable) {
            return fail(levelName(index) + " could not be proved finishable");
        }
        tried.push_back({.kind = kind.name, .values = values, .difficulty = report.difficulty});
    }
    std::ranges::stable_sort(tried, {}, &CampaignLevel::difficulty);
    return tried[tried.size() / 2];
}

/// Names the levels in their order, and links each to the next.
std::vector<CampaignLevel> chained(std::vector<CampaignLevel> levels) {
    if (campaignKind(levels.front().kind).isSorted) {
        std::ranges::stable_sort(levels, {}, &CampaignLevel::difficulty);
    }
    for (qint64 index = 0; index < std::ssize(levels); ++index) {
        levels[index].name = levelName(index);
        levels[index].values.set("next", index + 1 == std::ssize(levels) ? "" : levelName(index + 1));
    }
    return levels;
}

/// Runs `work` for each level in parallel, and returns the error of the earliest level that failed, if any.
Result<> forEachLevel(std::size_t count, const Progress& progress,
                      const std::function<Result<>(std::size_t)>& work) {
    std::vector<Result<>> results(count);
    std::atomic<bool> failed = false;
    parallelFor(count, [&](std::size_t index) {
        if (!failed) {
            results[index] = progress.cancelled() ? cancellation() : work(index);
            failed = failed || !results[index];
            progress.report(static_cast<double>(index) / static_cast<double>(count));
        }
    });
    const auto failure = std::ranges::find(results, false, &Result<>::has_value);
    return failure == results.end() ? Result<>() : *failure;
}

Parameter mazeParameter(const QString& name, const QString& group) {
    const Parameters& maze = findRecipe("maze")->parameters;
    Parameter parameter = *std::ranges::find(maze, name, &Parameter::name);
    parameter.group = group;
    return parameter;
}

} // namespace

const Parameters& campaignParameters() {
    static const Parameters parameters = {
        {.name = "kind",
         .label = "Kind",
         .type = Parameter::Choice,
         .initial = "maze",
         .choices = {"maze", "cave", "track"},
         .help = "Mazes, caves, or tracks of the project's pieces."},
        {.name = "levels",
         .label = "Levels",
         .initial = 10,
         .minimum = 1,
         .maximum = 10'000,
         .sliderMaximum = 100,
         .help = "How many levels to write."},
        {.name = "seed",
         .label = "Seed",
         .initial = 1,
         .maximum = 4294967295,
         .sliderMaximum = 200,
         .help = "The same seed and settings always give the same campaign."},
        {.name = "curve",
         .label = "Curve",
         .type = Parameter::Choice,
         .initial = "even",
         .choices = {"even", "gentle", "steep"},
         .help = "Whether difficulty rises evenly, slowly at first, or quickly at first."},
        mazeParameter("algorithm", {}),
        mazeParameter("style", {}),
        {.name = "city-finale",
         .label = "End in a city",
         .type = Parameter::Flag,
         .initial = false,
         .help = "Make the last level a city."},
        {.name = "first-size",
         .label = "Size",
         .type = Parameter::Size,
         .initial = "6x5",
         .minimum = 2,
         .maximum = 200,
         .sliderMaximum = 60,
         .group = "First level",
         .help = "The first level's size in cells, which in a cave are three tiles each. It has no locks or "
                 "enemies."},
        {.name = "first-length",
         .label = "Length",
         .initial = 16,
         .minimum = 2,
         .maximum = 10'000,
         .sliderMaximum = 400,
         .group = "First level",
         .help = "The first track's length in pieces. It has no gaps, portals or enemies."},
        {.name = "last-length",
         .label = "Length",
         .initial = 200,
         .minimum = 2,
         .maximum = 10'000,
         .sliderMaximum = 400,
         .group = "Last level",
         .help = "The last track's length in pieces."},
        {.name = "gaps",
         .label = "Gaps",
         .initial = 16,
         .maximum = 1000,
         .sliderMaximum = 40,
         .group = "Last level",
         .help = "Gaps in the last track."},
        {.name = "portals",
         .label = "Portals",
         .initial = 3,
         .maximum = 1000,
         .sliderMaximum = 10,
         .group = "Last level",
         .help = "Portal pairs in the last track."},
        {.name = "last-size",
         .label = "Size",
         .type = Parameter::Size,
         .initial = "24x18",
         .minimum = 2,
         .maximum = 200,
         .sliderMaximum = 60,
         .group = "Last level",
         .help = "The last level's size in cells."},
        {.name = "keys",
         .label = "Keys",
         .initial = 4,
         .maximum = 8,
         .group = "Last level",
         .help = "Keys in the last level."},
        {.name = "switches",
         .label = "Switches",
         .initial = 2,
         .maximum = 8,
         .group = "Last level",
         .help = "Switches in the last level."},
        {.name = "enemies",
         .label = "Enemies",
         .initial = 10,
         .maximum = 1000,
         .sliderMaximum = 40,
         .group = "Last level",
         .help = "Enemies in the last level."},
    };
    return parameters;
}

Parameters campaignParametersOf(const QString& kind) {
    Parameters parameters = campaignParameters();
    std::erase_if(parameters, [&](const Parameter& parameter) {
        const auto ownsParameter = [&](const CampaignKind& each) {
            return each.ownParameters.contains(parameter.name);
        };
        return !ownsParameter(campaignKind(kind)) && std::ranges::any_of(campaignKinds(), ownsParameter);
    });
    return parameters;
}

Result<std::vector<CampaignLevel>> planCampaign(const Values& values, const Palette& palette,
                                                const Progress& progress) {
    return values.completed(campaignParameters()).and_then([&](const Values& campaign) {
        std::vector<CampaignLevel> levels(campaign.integer("levels"));
        const auto plan = [&](std::size_t index) {
            return planLevel(campaign, static_cast<qint64>(index), palette, progress)
                .map([&](const CampaignLevel& level) { levels[index] = level; });
        };
        return forEachLevel(levels.size(), progress, plan).map([&] { return chained(std::move(levels)); });
    });
}

QStringList filesInTheWay(const QString& folder, qint64 levels) {
    QStringList files;
    for (qint64 index = 0; index < levels; ++index) {
        const QString path = QDir(folder).filePath(levelName(index) + ".txt");
        if (QFileInfo::exists(path) || QFileInfo::exists(recipePathOf(path))) {
            files += QFileInfo::exists(path) ? path : recipePathOf(path);
        }
    }
    return files;
}

Result<QStringList> writeCampaign(const std::vector<CampaignLevel>& levels, const QString& folder,
                                  bool mayReplace, const Palette& palette, const Progress& progress) {
    if (const QStringList existing = filesInTheWay(folder, std::ssize(levels));
        !existing.isEmpty() && !mayReplace) {
        return fail("it exists already, so nothing was written; the campaign would replace " +
                        counted(existing.size(), "level"),
                    existing.first());
    }
    const auto pathOf = [&](const CampaignLevel& level) {
        return QDir(folder).filePath(level.name + ".txt");
    };
    for (const CampaignLevel& level : levels) {
        if (const std::optional<Error> problem = recipeFileProblem(pathOf(level))) {
            return fail(*problem);
        }
    }
    if (!QDir().mkpath(folder)) {
        return fail("this folder cannot be made", folder);
    }
    std::vector<QStringList> notes(levels.size());
    const auto write = [&](std::size_t index) {
        const CampaignLevel& level = levels[index];
        return regenerate({}, {level.kind, level.values}, campaignKind(level.kind).paletteIn(palette))
            .and_then([&](const Regenerated& made) { return exportSafely(made.level, pathOf(level), {}); })
            .map([&](const QStringList& exportNotes) { notes[index] = exportNotes; });
    };
    return forEachLevel(levels.size(), progress, write).map([&] {
        return std::accumulate(notes.begin(), notes.end(), QStringList()) + renewGameArt(folder);
    });
}

} // namespace levelweft
