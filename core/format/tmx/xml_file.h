#pragma once

#include "core/format/tmx/properties.h"

#include <QFile>
#include <QXmlStreamReader>

namespace levelweft::tmx {

/// How deep groups, and the members of class properties, may nest.
constexpr int nestingLimit = 256;

/// One of Tiled's XML files, being read. The first fault ends every loop over its elements, so callers need
/// only ask for the `outcome`.
class XmlFile : public QXmlStreamReader {
public:
    /// Hides the base class's enum of that name.
    using Error = levelweft::Error;

    /// Moves to the root element, which must be called `root`.
    XmlFile(const QString& path, const QString& root);

    void refuse(const QString& cause) { refuse(Error{cause}); }
    /// An error that names no file is put at the current line.
    void refuse(const Error& error);
    Result<> outcome() const;
    double fractionRead() const;
    /// The path of a file that this one refers to.
    QString resolved(const QString& reference) const;

    /// A fault when the attribute is no finite number.
    double numberIn(const QXmlStreamAttribute& attribute);
    /// The same for an attribute of the current element, which may be absent.
    double number(QLatin1String name, double fallback = 0);
    /// The current element's "gid"; 0 when it has none.
    Gid gid() { return static_cast<Gid>(integer(QLatin1String("gid"), 0, ~Gid{0})); }
    /// An attribute that is a whole number from `minimum` to `maximum`. An absent one counts as 0.
    std::int64_t integer(QLatin1String name, std::int64_t minimum, std::int64_t maximum);
    QString string(QLatin1String name) const { return attributes().value(name).toString(); }
    bool has(QLatin1String name) const { return attributes().hasAttribute(name); }
    /// What Tiled has called both "type" and "class".
    QString kind() const;

    /// Reads a <properties> element over `properties`. The members of a class are named "class.member".
    void readProperties(Properties& properties, const QString& prefix = {}, int depth = 0);
    /// `count` comma-separated numbers from one of Levelweft's own properties; zeros when it is absent.
    std::vector<double> numbersIn(const Properties& properties, const QString& name, int count);

private:
    QFile file_;
    qint64 size_ = 0;
    std::optional<Error> fault_;
};

} // namespace levelweft::tmx
