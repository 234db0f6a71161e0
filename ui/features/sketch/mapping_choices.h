#pragma once

#include "core/model/palette/palette.h"

class QAbstractItemDelegate;
class QObject;

namespace levelweft::mapping_table {

enum Column { KeyColumn, CountColumn, PrefabColumn, PlacingColumn };

inline const QString ignoreChoice = "(ignore)";
inline const QString automaticChoice = "(automatic)";
/// In the order of `Placing`.
inline const QStringList placingChoices = {"Automatic", "Fill cells", "One object"};

/// Shows the prefab and placing cells as lists to choose from.
QAbstractItemDelegate* newChoiceDelegate(const Palette& palette, QObject* parent);

} // namespace levelweft::mapping_table
