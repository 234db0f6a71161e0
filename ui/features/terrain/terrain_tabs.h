#pragma once

#include "ui/features/terrain/list_editor.h"
#include "ui/features/terrain/sculpt_tool.h"

namespace levelweft {

/// The tabs of the terrain's page that edit its lists. Each brings its own tools.
QWidget* newPathsTab(Shell& shell, RecipePage& page);
QWidget* newLayersTab(Shell& shell, RecipePage& page, const std::shared_ptr<SharedSculptState>& shared);
QWidget* newPlantsTab(Shell& shell, RecipePage& page, const std::shared_ptr<SharedSculptState>& shared);

/// Adds a button to a row whose buttons share its width equally.
void addEqualButton(QHBoxLayout& row, QAction* action, const QString& caption, Qt::ToolButtonStyle style);

} // namespace levelweft
