#pragma once

#include "core/format/tmx/properties/properties.h"
#include "core/format/tmx/syntax/element.h"
#include "core/model/palette/property.h"

namespace levelweft::tmx {

/// The types of properties, by name.
using PropertyTypes = QMap<QString, Property>;

/// Adds the properties of an object, tile, layer or map to `values`, in the notation of fields, replacing any
/// of the same name. The members of a class are named "class.member". `types` receives the types of those
/// that are not plain text.
void readProperties(const Element& owner, Properties& values, PropertyTypes* types = nullptr,
                    const QString& prefix = {});

/// The key, among a declaration's unknown members, of the name of its enum in Tiled.
constexpr QLatin1StringView customTypeMember("tiledType");

/// A declaration for a type as Tiled names it. Types that Levelweft lacks become text.
Property propertyOfType(const QString& name, const QString& type, const QString& customType = {});
/// Converts a value of a Tiled type into the notation of fields.
QString fieldValue(const QString& type, const QString& value);

/// Changes or adds a property. An existing one keeps its type if `value` suits it; a new one gets the type of
/// `declared`.
void setProperty(Element& owner, const QString& key, const QString& value, const Property& declared);
void removeProperty(Element& owner, const QString& key);

/// The name of the field for a custom property. Names that a level reserves, such as "id", get a prefix.
QString fieldNameOf(const QString& property);
Properties asFields(const Properties& properties);
/// The inverse of `fieldNameOf`.
QString propertyNameOf(const QString& field);

} // namespace levelweft::tmx
