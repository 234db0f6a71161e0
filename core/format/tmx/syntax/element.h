#pragma once

#include <QXmlStreamAttributes>

#include <vector>

namespace levelweft::tmx {

/// An XML element of one of Tiled's files, with all its attributes and children, so that what Levelweft does
/// not use can be written back.
struct Element {
    QString name;
    QXmlStreamAttributes attributes;
    QString text;
    std::vector<Element> children;

    bool has(const char* key) const { return attributes.hasAttribute(QLatin1String(key)); }
    /// An attribute's value; empty when it is absent.
    QString operator[](const char* key) const { return attributes.value(QLatin1String(key)).toString(); }
    /// The element's class, which Tiled stores as "type" or as "class", depending on its version.
    QString kind() const;
    /// The first child of that name, or an empty element.
    const Element& child(const char* childName) const;

    Element& set(const QString& key, const QString& value);
    Element& set(const QString& key, double value);
    /// Sets an attribute, or removes it when `value` equals its default, `implied`.
    void setUnless(const QString& key, double value, double implied);
    void unset(const QString& key);
    /// The first child of that name. If there is none, one is inserted before the other children.
    Element& ensureChild(const char* childName);
    void removeChildren(const char* childName);
};

/// Writes the opening tag and leaves it open.
void writeStart(QXmlStreamWriter& xml, const Element& element);
void writeElement(QXmlStreamWriter& xml, const Element& element);

/// Rewrites the paths in an element and its children from relative to the folder `from` to relative to `to`.
void rebasePaths(Element& element, const QString& from, const QString& to);

} // namespace levelweft::tmx
