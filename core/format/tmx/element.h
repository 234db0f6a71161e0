#pragma once

#include <QXmlStreamAttributes>

#include <vector>

namespace levelweft::tmx {

/// A part of one of Tiled's files, held whole, so that what Levelweft has no use for can be written back.
struct Element {
    QString name;
    QXmlStreamAttributes attributes;
    QString text;
    std::vector<Element> children;

    bool has(const char* key) const { return attributes.hasAttribute(QLatin1String(key)); }
    /// Empty when it is absent.
    QString operator[](const char* key) const { return attributes.value(QLatin1String(key)).toString(); }
    /// What Tiled has called both "type" and "class".
    QString kind() const;
    /// The first child of that name, or an empty element.
    const Element& child(const char* childName) const;

    Element& set(const QString& key, const QString& value);
    Element& set(const QString& key, double value);
    /// Sets an attribute, or takes it out when `value` is what its absence means.
    void setUnless(const QString& key, double value, double implied);
    void unset(const QString& key);
    /// The first child of that name. One that has to be made comes first.
    Element& madeChild(const char* childName);
    void removeChildren(const char* childName);
};

/// Writes the opening tag and leaves it open.
void writeStart(QXmlStreamWriter& xml, const Element& element);
void writeElement(QXmlStreamWriter& xml, const Element& element);

/// Makes the paths in an element and its children, which start at the folder `from`, start at `to`.
void rebasePaths(Element& element, const QString& from, const QString& to);

} // namespace levelweft::tmx
