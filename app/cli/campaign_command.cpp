#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/project/campaign.h"

namespace levelweft {
namespace {

Result<ExitStatus> runCampaign(const Invocation& invocation) {
    const QString& folder = invocation.arguments[0];
    const bool mayReplace = invocation.values.flag("overwrite");
    if (const Result<Palette> palette = loadPalette(findPaletteFile(folder)); !palette) {
        return fail(palette.error());
    }
    if (const QStringList existing = filesInTheWay(folder, invocation.values.integer("levels"));
        !existing.isEmpty() && !mayReplace) {
        return fail("it exists already, so nothing was written; give --overwrite to replace " +
                        counted(existing.size(), "level"),
                    existing.first());
    }
    return planCampaign(invocation.values).and_then([&](const std::vector<CampaignLevel>& levels) {
        return writeCampaign(levels, folder, mayReplace).map([&](const QStringList& notes) {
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
    return Command{80,         "campaign",
                   {"DIR"},    "Write Level1.txt to LevelN.txt: linked mazes that grow harder.",
                   parameters, runCampaign};
});

} // namespace
} // namespace levelweft
