#pragma once

#include "core/base/result.h"
#include "core/model/palette/palette.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

#include <functional>

class QDialog;
class QPushButton;

namespace levelweft {

/// A wrapping label that never takes its text for markup.
QLabel* plainLabel(const QString& text = {});
/// A `plainLabel` in a faint color, for saying what to do next.
QLabel* hintLabel(const QString& text = {});
/// Gives the widget a translucent background of `color`, on which text is legible in both themes.
void tint(QWidget& widget, QRgb color);

/// Escapes text for a tooltip, which would otherwise take it for markup.
QString plainTip(const QString& text);
/// Escapes text for a menu, tab or button, where "&" would otherwise mark a mnemonic.
QString withoutMnemonic(QString text);

/// A button that shows and triggers an action. Its object name is the action's.
QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonTextBesideIcon);
/// An icon-only button with `text` as its tooltip and accessible name.
QToolButton* iconButton(const QString& iconName, const QString& text, const std::function<void()>& clicked);

QIcon prefabIcon(const Prefab& prefab);
/// Lists the palette's prefabs that pass `wanted`, keeping the current choice if it is still there.
void listPrefabs(QComboBox& box, const Palette& palette,
                 const std::function<bool(const Prefab&)>& wanted = {});

/// Wraps a panel so that it scrolls up and down instead of forcing the window to grow.
QWidget* scrolling(QWidget* panel);

/// Shows a modal question, and returns the index of the chosen answer. The first is the default, and the last
/// is what Escape gives.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);
/// Asks before something that loses work. Enter and Escape both decline.
bool confirm(QWidget* parent, const QString& question, const QString& detail, const QString& action);
/// Says what failed and why. A cancellation is not shown.
void showError(QWidget* parent, const QString& whatFailed, const Error& error);

/// Adds a button labelled `accept` and a Cancel button to the dialog's layout. Returns the accept button.
QPushButton* addDialogButtons(QDialog& dialog, const QString& accept);

} // namespace levelweft
