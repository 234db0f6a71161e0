#pragma once

#include "core/base/result.h"

#include <QJsonObject>
#include <QStringList>

#include <optional>
#include <vector>

namespace levelweft {

/// A field that a prefab declares for its objects. Values are the text of a plain `key=value` field.
struct Property {
    enum Type {
        Integer,
        Number,
        /// "true" or "false".
        Flag,
        Text,
        Choice,
        /// "#rrggbb" or "#rrggbbaa".
        Color,
        /// A path from the level's folder.
        File,
        /// "u v" on the working plane, in world units.
        Point,
        /// The `id` of an object in the same level.
        Reference,
        /// Values of `itemType`; see `listItems`.
        List,
    };

    QString name;
    Type type = Text;
    /// For a list. The range and the choices then apply to its items.
    Type itemType = Text;
    std::optional<double> minimum;
    std::optional<double> maximum;
    QStringList choices;
    /// What an object without the field counts as having. Empty for nothing.
    QString initial;
    QString help;
    /// The members of its entry that this version does not know, which are written back as they were.
    QJsonObject unknown;

    /// The type of the value or, in a list, of each item.
    Type valueType() const { return type == List ? itemType : type; }
    /// The items of a list, or else the value alone.
    QStringList itemsIn(const QString& value) const;

    /// Why `value` is not allowed, as "must be ..."; empty when it is.
    QString problemWith(const QString& value) const;
    /// The allowed value that was plainly meant, as "true" is by "yes" and the maximum by a number above it.
    std::optional<QString> mended(const QString& value) const;
    /// Why this declaration cannot stand; empty when it can.
    QString problem() const;

    bool operator==(const Property&) const = default;
};

using DeclaredProperties = std::vector<Property>;

/// The types as a palette spells them, in the order of the enum.
const QStringList& propertyTypeNames();

/// A list's items have "|" between them. In an item, "\|" is that sign and "\\" is a backslash.
QStringList listItems(const QString& value);
QString listValue(QStringList items);

/// The first fault among the declarations, with the name of its property.
Result<> checkDeclarations(const DeclaredProperties& properties);
Result<DeclaredProperties> propertiesFromJson(const QJsonValue& json);
QJsonArray propertiesToJson(const DeclaredProperties& properties);

} // namespace levelweft
