#pragma once

#include "ui/session/tool.h"
#include "ui/widgets/theme.h"

#include <QPen>

// The colors in which every view draws a tool's feedback.
namespace levelweft {

inline QColor colorOf(Feedback::Tone tone) {
    using enum Feedback::Tone;
    return {tone == Accent ? colors::accent : (tone == Warning ? colors::warning : colors::error)};
}

/// Pens to draw in order: a light line over a dark one, which shows on any background.
inline std::array<QPen, 2> ringPens() {
    return {QPen(QColor(0, 0, 0, 120), 3.5), QPen(Qt::white, 1.5)};
}

} // namespace levelweft
