#pragma once

#include "core/base/result.h"
#include "core/model/palette/palette.h"

#include <QPoint>

namespace levelweft {

/// One condition of a rule's pattern, on one cell.
struct RuleTerm {
    /// A pattern is at most 9 x 9.
    static constexpr int farthest = 4;

    /// Counted from the rule's own cell, to the right and down the screen.
    QPoint at;
    /// A prefab such as "Wall", a family such as "Door*", "*" for anything, "role:solid", "layer:Items", or
    /// "group:" and the name of one of the set's `prefabGroups`.
    QString what;
    /// False when the cell must not hold it. An empty cell holds nothing.
    bool isWanted = true;

    bool operator==(const RuleTerm&) const = default;
};

/// One object that a rule places.
struct RulePart {
    /// No part lies more cells than this from its rule's own.
    static constexpr int farthest = 64;

    Name prefab;
    /// In the set's cells, to the right and down. It is mirrored and turned with the pattern.
    QPointF at;
    /// Degrees clockwise on the screen.
    double turn = 0;
    /// In the set's cells above the storey, on XZ.
    double lift = 0;
    Fields fields;

    bool operator==(const RulePart&) const = default;
};

/// One of the outputs that a rule chooses among. With several parts it is a stamp, and with none it leaves
/// the cell bare.
struct RuleVariant {
    std::vector<RulePart> parts;
    int weight = 1;
    /// It hides its whole cell, so that later rules leave the cell alone even where the rule does not stop.
    bool isOpaque = false;

    bool operator==(const RuleVariant&) const = default;
};

/// A rule applies only where this noise is not below zero, which is about half of a level, in patches.
struct RuleNoise {
    static constexpr int mostOctaves = 8;

    int seed = 0;
    /// The frequency, in cycles per cell.
    double scale = 0.2;
    int octaves = 2;

    bool operator==(const RuleNoise&) const = default;
};

/// A pattern of plain objects, and the art to place wherever it matches.
struct DressingRule {
    /// Added to the level's seed for this rule's random choices, so that editing another rule does not change
    /// them.
    int id = 0;
    QString name;
    /// The name of one of the set's `groups`, or empty.
    QString group;
    bool isActive = true;

    /// Every term must hold. Several terms may test the same cell.
    std::vector<RuleTerm> pattern;
    /// What the cells beyond the level's size hold, in a set that `staysInLevel`: a prefab, or nothing for an
    /// empty name. With no value, every term fails there.
    std::optional<Name> outside;
    /// Whether the pattern is also tried mirrored and turned. The art is then mirrored and turned with it.
    bool mirrorsX = false;
    bool mirrorsY = false;
    bool turns = false;

    double chance = 1;
    /// The rule applies only in every nth column and row, beginning at `phase`.
    QPoint spacing{1, 1};
    QPoint phase;
    /// Shifts every other row by a column, or every other column by a row, in place of that axis's phase.
    enum Stagger { Aligned, Rows, Columns };
    Stagger stagger = Aligned;
    std::optional<RuleNoise> noise;

    std::vector<RuleVariant> variants;
    /// In the set's `pixels`. The art is moved by `offset`, plus a random amount from `scatterFrom` to
    /// `scatterTo`.
    QPoint offset;
    QPoint scatterFrom;
    QPoint scatterTo;
    /// Once it has matched a cell, neither its other mirrorings and turns nor later rules are tried there.
    bool stops = true;
    /// Whether the rule's stamps reserve their cells. They then overlap neither each other nor cells where an
    /// earlier rule stopped, and later rules skip those cells.
    bool reserves = false;
    /// Whether the art takes the position and rotation of each object that matches the terms of the center
    /// cell, instead of lying in the middle of that cell.
    bool followsObject = false;
    /// Like `followsObject`, but only for objects that are steps of a stair. The art, which should be one
    /// cell large and rise toward +Z, is turned uphill and stretched to fill the step.
    bool fitsSteps = false;
    /// Above 0, the art is this many of the set's cells high, and is repeated up to the storey over its cell.
    double stackHeight = 0;
    /// The members of its entry that this version does not know, which are written back as they were.
    QJsonObject extraJson;

    bool operator==(const DressingRule&) const = default;
};

/// Rules that are switched on and off together.
struct RuleGroup {
    QString name;
    bool isActive = true;
    /// It applies only in levels that switch it on.
    bool isOptional = false;

    bool operator==(const RuleGroup&) const = default;
};

/// The rules that fill one layer with art. They run in order, and see only plain objects, never art.
struct RuleSet {
    /// The layer that it owns, which is also its name.
    QString layer;
    std::vector<DressingRule> rules;
    std::vector<RuleGroup> groups;
    /// Each member is spelled as `RuleTerm::what` is, and is no group itself.
    QMap<QString, QStringList> prefabGroups;
    /// The plain prefabs that the art stands in for, which are not drawn while the layer is shown. They are
    /// spelled as `RuleTerm::what` is.
    QStringList hides;

    /// The width of one of the set's cells, in level cells.
    double cellSize = 1;
    /// How many pixels of a rule's offset and scatter make one of its cells.
    int pixels = 16;
    /// Moves all that it places, in its cells to the right and down. It is never mirrored or turned.
    QPointF shift;
    /// How many units of a model make one of its cells. Models are scaled to fit, unless it is 0.
    double modelGrid = 0;
    /// Whether the set dresses exactly the level's size, if it has one, as one storey and counting cells from
    /// the top left. Only then can a rule match where there are no objects at all.
    bool staysInLevel = false;
    /// Where art can overlap, that of an earlier rule is placed a thousandth of a cell nearer to the viewer.
    bool ordersByDepth = true;

    /// The choices from which a sheet layout or a kit made these rules, so that its dialog can show them
    /// again. They have no effect on the art.
    QJsonObject setup;
    /// Other members of its JSON entry, written back unchanged: those that this version does not know, and
    /// notes left by importers.
    QJsonObject extraJson;

    /// An id that none of its rules has.
    int freeRuleId() const;
    /// Why the set is invalid; empty when it is valid.
    QString problem() const;

    bool operator==(const RuleSet&) const = default;
};

using RuleSets = std::vector<RuleSet>;

/// The project's dressing, sorted by layer name. It is read from the palette's JSON on each call.
Result<RuleSets> ruleSetsOf(const Palette& palette);
bool hasRuleSets(const Palette& palette);
/// The sets' layer names, sorted. It is cheaper than `ruleSetsOf`.
QStringList dressingLayersOf(const Palette& palette);
/// Replaces the set of the same layer, or adds one. If the palette does not list that layer yet, it is
/// inserted just above the lowest layer that has a prefab which the set hides.
void putRuleSet(Palette& palette, const RuleSet& set);
void removeRuleSet(Palette& palette, const QString& layer);

} // namespace levelweft
