#pragma once

#include "core/base/progress.h"
#include "core/model/level.h"

namespace levelweft {

/// The settings of every kind of campaign.
const Parameters& campaignParameters();
/// The settings that apply to one kind of campaign.
Parameters campaignParametersOf(const QString& kind);

struct CampaignLevel {
    /// "Level1" and so on.
    QString name;
    /// The kind of recipe that generates the level.
    QString kind;
    Values values;
    double difficulty = 0;
};

/// Chooses each level's settings along the difficulty curve, and proves each finishable, without writing
/// anything. Tracks are laid with the pieces of `palette`.
Result<std::vector<CampaignLevel>> planCampaign(const Values& values,
                                                const Palette& palette = Palette::builtIn(),
                                                const Progress& progress = {});

/// The files in `folder` that writing a campaign of this many levels would replace.
QStringList filesInTheWay(const QString& folder, qint64 levels);

/// Writes the levels, making the folder if need be. Unless `mayReplace` is set, it fails when any of their
/// files exists. A replaced level with hand edits is kept as .old files, and the notes say so.
Result<QStringList> writeCampaign(const std::vector<CampaignLevel>& levels, const QString& folder,
                                  bool mayReplace, const Palette& palette = Palette::builtIn(),
                                  const Progress& progress = {});

} // namespace levelweft
