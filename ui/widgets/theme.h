#pragma once

#include <QIcon>

namespace levelweft {

enum class Theme { Dark, Light };

/// Sets the style and colors of the whole application.
void applyTheme(Theme theme);

/// The line icon resources/icons/`name`.svg, sharp at any scale. Without a color it follows the theme's text.
QIcon icon(const QString& name, QColor color = {});

/// Colors with a meaning, which read on both themes.
namespace colors {
constexpr QRgb accent = 0xff2f8fe8;
constexpr QRgb error = 0xffe5484d;
constexpr QRgb warning = 0xffe09a12;
constexpr QRgb success = 0xff2fa85a;
} // namespace colors

/// What lies behind a level in the current theme.
QColor canvasColor();

} // namespace levelweft
