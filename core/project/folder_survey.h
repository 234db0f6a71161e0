#pragma once

#include <QStringList>

namespace levelweft {

/// Lists every .txt file in and below a folder, either as a level or as skipped.
struct FolderSurvey {
    /// In natural order. Broken links and folders that cannot be listed are included, so that the attempt to
    /// read them reports the error.
    QStringList levels;
    /// One line for each file or folder that was passed over, with the reason.
    QStringList skipped;
};

/// Follows symbolic links, and visits each folder once.
FolderSurvey surveyFolder(const QString& folder);

} // namespace levelweft
