#pragma once

#include "core/base/parameter.h"

#include <array>

namespace levelweft {

/// The recipe's kind, in files and on the command line.
inline const QString terrainKind = QStringLiteral("terrain");

/// Something that is scattered over the ground, with its default rules.
struct PlantKind {
    /// The prefix of the plant's parameter names.
    const char* key;
    const char* prefab;
    const char* label;
    bool isTree;
    double density;
    int spacing;
    double low;
    double high;
    double maxSlope;
};

inline constexpr std::array<PlantKind, 8> plantKinds = {{
    {"oak", "TreeOak", "Oaks", true, 0.4, 6, 0, 0.42, 24},
    {"pine", "TreePine", "Pines", true, 0.46, 5, 0.36, 0.72, 34},
    {"birch", "TreeBirch", "Birches", true, 0.3, 6, 0, 0.4, 26},
    {"short-grass", "GrassShort", "Short grass", false, 0.7, 1, 0, 0.7, 32},
    {"tall-grass", "GrassTall", "Tall grass", false, 0.4, 2, 0, 0.45, 24},
    {"dry-grass", "GrassDry", "Dry grass", false, 0.3, 2, 0.25, 0.75, 34},
    {"poppy", "FlowerPoppy", "Poppies", false, 0.28, 1, 0, 0.4, 18},
    {"daisy", "FlowerDaisy", "Daisies", false, 0.28, 1, 0, 0.55, 22},
}};

const Parameters& terrainParameters();
/// Whether the heights before erosion depend on the parameter. The source heightmap's settings are not
/// counted.
bool shapesLandform(const Parameter& parameter);
/// Whether a setting is left out of recipe files and the names of maps while it is at its default, so that a
/// terrain that does not use it is saved as it was before there was such a setting.
bool isOptionalSetting(const QString& name);

/// Every parameter at the preset's value.
Values presetValues(const QString& preset);

/// Returns `values` with their preset applied. Values that differ from the preset `previous` were chosen by
/// the designer, and are kept.
Values withPresetApplied(Values values, const QString& previous);

} // namespace levelweft
