#pragma once

#include "ui/session/session.h"

namespace levelweft {

/// Shows only the storey that reaches from `base` up to the next floor, and makes `base` the working height.
void showStorey(Session& session, double base);
void showAllStoreys(Session& session);
/// While one storey is shown, goes to the one that holds `height`.
void showStoreyAt(Session& session, double height);

/// While one storey is shown, it begins at the working height.
void setWorkingHeight(Session& session, double height);

} // namespace levelweft
