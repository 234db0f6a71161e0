#pragma once

#include "core/base/result.h"
#include "core/model/objects/object.h"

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
    /// The type of a list's items. The range and the choices then apply to each item.
    Type itemType = Text;
    std::optional<double> minimum;
    std::optional<double> maximum;
    QStringList choices;
    /// The default: the value of an object that lacks the field. It may be empty.
    QString initial;
    QString help;
    /// The members of its JSON entry that this version does not know, and notes left by importers. They are
    /// written back unchanged.
    QJsonObject extraJson;

    /// The type of the value or, in a list, of each item.
    Type valueType() const { return type == List ? itemType : type; }
    /// The items of a list, or else the value alone.
    QStringList itemsIn(const QString& value) const;

    /// Why `value` is not allowed, as "must be ..."; empty when it is.
    QString problemWith(const QString& value) const;
    /// The valid value that was evidently meant, such as "true" for "yes" or the maximum for a number above
    /// it. Null when there is none.
    std::optional<QString> corrected(const QString& value) const;
    /// Why this declaration is invalid; empty when it is valid.
    QString problem() const;

    bool operator==(const Property&) const = default;
};

using DeclaredProperties = std::vector<Property>;

/// An object's value for the property `name`: its own, else the declared default, else empty.
QString valueOrDefault(const Fields& fields, const DeclaredProperties& properties, const QString& name);

/// The types as a palette spells them, in the order of the enum.
const QStringList& propertyTypeNames();

/// Splits a list's value at each "|". In an item, "\|" stands for "|" and "\\" for a backslash.
QStringList listItems(const QString& value);
QString listValue(QStringList items);

/// Fails with the first invalid or repeated declaration, and names its property.
Result<> checkDeclarations(const DeclaredProperties& properties);
Result<DeclaredProperties> propertiesFromJson(const QJsonValue& json);
QJsonArray propertiesToJson(const DeclaredProperties& properties);

} // namespace levelweft
