#include "core/project/campaign.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/words.h"
#include "core/format/level_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/regenerate.h"
#include "core/project/safe_export.h"
#include "core/rules/checker.h"

#include <QDir>

#include <cmath>
#include <numeric>

namespace levelweft {
namespace {

/// Of this many seeds, a level takes the one of middling difficulty, which evens out the curve.
constexpr int candidates = 3;

QString levelName(qint64 index) {
    return "Level" + QString::number(index + 1);
}

/// How far along the curve a level is, from 0 to 1.
double along(const Values& campaign, qint64 index) {
    const double share =
        static_cast<double>(index) / static_cast<double>(std::max<qint64>(campaign.integer("levels") - 1, 1));
    const QString curve = campaign.text("curve");
    return curve == "gentle" ? share * share : (curve == "steep" ? std::sqrt(share) : share);
}

Values mazeValues(const Values& campaign, qint64 index) {
    const double share = along(campaign, index);
    const auto between = [&](double first, double last) { return qRound(first + (last - first) * share); };
    const QSize first = campaign.size("first-size");
    const QSize last = campaign.size("last-size");
    const bool isLast = index + 1 == campaign.integer("levels");
    const bool isCity = campaign.text("style") == "city" || (isLast && campaign.flag("city-finale"));
    const QSize size(between(first.width(), last.width()), between(first.height(), last.height()));
    return Values(QJsonObject{{"size", QString("%1x%2").arg(size.width()).arg(size.height())},
                              {"algorithm", campaign.text("algorithm")},
                              {"style", isCity ? "city" : campaign.text("style")},
                              {"rooms", isCity ? size.width() * size.height() / 100 : 0},
                              {"keys", between(0, campaign.number("keys"))},
                              {"switches", between(0, campaign.number("switches"))},
                              {"enemies", between(0, campaign.number("enemies"))},
                              {"next", isLast ? "" : levelName(index + 1)}});
}

Result<CampaignLevel> planLevel(const Values& campaign, qint64 index, const Progress& progress) {
    std::vector<CampaignLevel> tried;
    for (int candidate = 0; candidate < candidates; ++candidate) {
        Values values = mazeValues(campaign, index);
        values.set("seed",
                   static_cast<qint64>(hashOf(campaign.integer("seed"), index, candidate) % 1'000'000));
        const Result<Regenerated> made = regenerate({}, {"maze", values}, Palette::builtIn(), progress);
        if (!made) {
            return progress.cancelled() ? cancellation() : fail(levelName(index) + ": " + made.error().cause);
        }
        const Report report = check(made->level, Palette::builtIn());
        if (report.verdict != Verdict::Finishable) {
            return fail(levelName(index) + " could not be proved finishable");
        }
        tried.push_back({levelName(index), values, report.difficulty});
    }
    std::ranges::stable_sort(tried, {}, &CampaignLevel::difficulty);
    return tried[candidates / 2];
}

/// Runs `work` for each level in parallel, and returns the first level's error, if any.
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

Parameter borrowed(const QString& name, const QString& group) {
    const Parameters& maze = findRecipe("maze")->parameters;
    Parameter parameter = *std::ranges::find(maze, name, &Parameter::name);
    parameter.group = group;
    return parameter;
}

} // namespace

const Parameters& campaignParameters() {
    static const Parameters parameters = {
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
        borrowed("algorithm", {}),
        borrowed("style", {}),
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
         .help = "The first level's size in cells. It has no locks or enemies."},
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

Result<std::vector<CampaignLevel>> planCampaign(const Values& values, const Progress& progress) {
    return values.completed(campaignParameters()).and_then([&](const Values& campaign) {
        std::vector<CampaignLevel> levels(campaign.integer("levels"));
        const auto plan = [&](std::size_t index) {
            return planLevel(campaign, static_cast<qint64>(index), progress)
                .map([&](const CampaignLevel& level) { levels[index] = level; });
        };
        return forEachLevel(levels.size(), progress, plan).map([&] { return std::move(levels); });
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
                                  bool mayReplace, const Progress& progress) {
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
        return regenerate({}, {"maze", levels[index].values}, Palette::builtIn())
            .and_then(
                [&](const Regenerated& made) { return exportSafely(made.level, pathOf(levels[index]), {}); })
            .map([&](const QStringList& said) { notes[index] = said; });
    };
    return forEachLevel(levels.size(), progress, write).map([&] {
        return std::accumulate(notes.begin(), notes.end(), QStringList());
    });
}

} // namespace levelweft
