#pragma once

#include "ui/session/session.h"

namespace levelweft {

/// Shows only the storey that reaches from `base` up to the next floor, and makes `base` the working height.
void showStorey(Session& session, double base);
void showAllStoreys(Session& session);
/// If a single storey is shown, switches to the storey that contains `height`.
void showStoreyAt(Session& session, double height);

/// Sets the working height. If a single storey is shown, that storey then starts at the new height.
void setWorkingHeight(Session& session, double height);

} // namespace levelweft
