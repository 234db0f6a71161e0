#include "core/format/tmx/syntax/element.h"

#include "core/format/tmx/properties/properties.h"

#include <QDir>
#include <QLocale>

namespace levelweft::tmx {

QString Element::kind() const {
    const QString type = (*this)["type"];
    return type.isEmpty() ? (*this)["class"] : type;
}

const Element& Element::child(const char* childName) const {
    static const Element none;
    const auto found = std::ranges::find(children, QLatin1String(childName), &Element::name);
    return found == children.end() ? none : *found;
}

Element& Element::set(const QString& key, const QString& value) {
    const auto found =
        std::ranges::find_if(attributes, [&](const auto& attribute) { return attribute.name() == key; });
    if (found == attributes.end()) {
        attributes.append(key, storable(value));
    } else {
        *found = {key, storable(value)};
    }
    return *this;
}

Element& Element::set(const QString& key, double value) {
    return set(key, QString::number(value + 0.0, 'f', QLocale::FloatingPointShortest));
}

void Element::setUnless(const QString& key, double value, double implied) {
    if (value == implied) {
        unset(key);
    } else {
        set(key, value);
    }
}

void Element::unset(const QString& key) {
    attributes.removeIf([&](const QXmlStreamAttribute& attribute) { return attribute.name() == key; });
}

Element& Element::ensureChild(const char* childName) {
    const auto found = std::ranges::find(children, QLatin1String(childName), &Element::name);
    return found == children.end() ? *children.insert(children.begin(), {childName}) : *found;
}

void Element::removeChildren(const char* childName) {
    std::erase_if(children, [&](const Element& each) { return each.name == QLatin1String(childName); });
}

void writeStart(QXmlStreamWriter& xml, const Element& element) {
    xml.writeStartElement(element.name);
    for (const QXmlStreamAttribute& attribute : element.attributes) {
        xml.writeAttribute(attribute.qualifiedName().toString(), attribute.value().toString());
    }
}

void writeElement(QXmlStreamWriter& xml, const Element& element) {
    writeStart(xml, element);
    if (!element.text.isEmpty()) {
        xml.writeCharacters(element.text);
    }
    for (const Element& child : element.children) {
        writeElement(xml, child);
    }
    xml.writeEndElement();
}

void rebasePaths(Element& element, const QString& from, const QString& to) {
    const bool isValue = element.name == "property" || element.name == "item";
    for (const char* key : {"source", "template", "target", "value"}) {
        const QString path = element[key];
        const bool isPath = key != QLatin1String("value") || (isValue && element["type"] == "file");
        if (isPath && from != to && !path.isEmpty() && QDir::isRelativePath(path) && !path.contains(":/")) {
            element.set(key, QDir(to).relativeFilePath(QDir::cleanPath(QDir(from).filePath(path))));
        }
    }
    for (Element& child : element.children) {
        rebasePaths(child, from, to);
    }
}

} // namespace levelweft::tmx
