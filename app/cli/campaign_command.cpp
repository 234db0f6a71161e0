#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/project/campaign.h"

namespace levelweft {
namespace {

Result<ExitStatus> runCampaign(const Invocation& invocation) {
    const QString& folder = invocation.arguments[0];
    const bool mayReplace = invocation.values.flag("overwrite");
    const Result<Palette> palette = loadPalette(findPaletteFile(folder));
    if (!palette) {
        return fail(palette.error());
    }
    const QString kind = invocation.values.text("kind");
    const Parameters used = campaignParametersOf(kind);
    for (const Parameter& parameter : campaignParameters()) {
        if (invocation.given.contains(parameter.name) &&
            std::ranges::count(used, parameter.name, &Parameter::name) == 0) {
            return fail(QString("--%1 is no setting of a %2 campaign").arg(parameter.name, kind));
        }
    }
    if (const QStringList existing = filesInTheWay(folder, invocation.values.integer("levels"));
        !existing.isEmpty() && !mayReplace) {
        return fail("it exists already, so nothing was written; give --overwrite to replace " +
                        counted(existing.size(), "level"),
                    existing.first());
    }
    return planCampaign(invocation.values, *palette).and_then([&](const std::vector<CampaignLevel>& levels) {
        return writeCampaign(levels, folder, mayReplace, *palette).map([&](const QStringList& notes) {
            printNotes(notes);
            const auto [easiest, hardest] = std::ranges::minmax(levels, {}, &CampaignLevel::difficulty);
            printResult(QString("%1: %2, of difficulty %3 to %4")
                            .arg(folder, counted(std::ssize(levels), "level"), valueText(easiest.difficulty),
                                 valueText(hardest.difficulty)));
            const QStringList all = filesInTheWay(folder, std::ssize(levels) + 1);
            if (all.size() > std::ssize(levels)) {
                printNotes(
                    {all.last() + " and any after it were left as they are; no level leads to them now."});
            }
            return ExitStatus::Done;
        });
    });
}

const Registration<Command> registration([] {
    Parameters parameters = campaignParameters();
    parameters.push_back(
        {.name = "overwrite",
         .type = Parameter::Flag,
         .initial = false,
         .help = "Replace levels that exist already. Those with hand edits are kept as .old files."});
    return Command{
        80,         "campaign",
        {"DIR"},    "Write Level1.txt to LevelN.txt: linked mazes, caves or tracks that grow harder.",
        parameters, runCampaign};
});

} // namespace
} // namespace levelweft
