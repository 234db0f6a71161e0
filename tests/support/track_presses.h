#pragma once

#include "core/edit/track/track_buttons.h"

namespace levelweft {

/// Presses a button of the Track panel by its name: a piece's, such as "Left Corner"; a tile's, such as
/// "Straight" or "Gap"; or else a prefab's, which is then placed.
Result<> pressTrackButton(Document& document, const QString& name, TrackEdit edit = TrackEdit::Add);
/// Presses each button in turn, and aborts the test program if a press is refused.
void pressTrackButtons(Document& document, const QStringList& names);

/// The lines that are floors, in their order.
ObjectIds floorsOf(const Document& document);

} // namespace levelweft
