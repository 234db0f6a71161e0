#pragma once

#include "core/format/tmx/element.h"
#include "core/format/tmx/properties.h"
#include "core/model/property.h"

namespace levelweft::tmx {

/// The types of properties, by name.
using PropertyTypes = QMap<QString, Property>;

/// Puts the properties of an object, tile, layer or map over `values`, spelled as fields are. The members of
/// a class are named "class.member". `types` is told of those that are more than text.
void readProperties(const Element& owner, Properties& values, PropertyTypes* types = nullptr,
                    const QString& prefix = {});

/// In a declaration's unknown members: the name of its enum in Tiled.
constexpr QLatin1StringView customTypeMember("tiledType");

/// A declaration for a type as Tiled names it. What Levelweft has no type for is text.
Property propertyOfType(const QString& name, const QString& type, const QString& customType = {});
/// A value of that type, as a field spells it.
QString fieldValue(const QString& type, const QString& value);

/// Changes or adds a property. It keeps its type where `value` suits that; a new one is as `declared`.
void setProperty(Element& owner, const QString& key, const QString& value, const Property& declared);
void removeProperty(Element& owner, const QString& key);

/// The field for a designer's property. Those whose names a level needs for itself get a prefix.
QString fieldNameOf(const QString& property);
Properties asFields(const Properties& properties);
QString propertyNameOf(const QString& field);

} // namespace levelweft::tmx
