#pragma once

#include <QStringList>

namespace levelweft {

/// Every .txt in and below a folder, accounted for.
struct FolderSurvey {
    /// In natural order. Links that lead nowhere and folders that cannot be listed are among them, so that
    /// reading them says what is wrong.
    QStringList levels;
    /// One line for each file or folder that was passed over, with the reason.
    QStringList skipped;
};

/// Follows symbolic links, and visits each folder once.
FolderSurvey surveyFolder(const QString& folder);

} // namespace levelweft
