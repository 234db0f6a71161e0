#pragma once

#include "app/cli/command.h"

namespace levelweft {

QString overallHelp();
QString commandHelp(const Command& command);
/// Every command and flag as Markdown: the text of docs/command-line.md below its introduction.
QString referencePage();

} // namespace levelweft
