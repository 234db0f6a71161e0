#pragma once

#include "core/format/tmx/properties/properties.h"
#include "core/format/tmx/syntax/element.h"

#include <QBuffer>
#include <QFile>
#include <QXmlStreamReader>

namespace levelweft::tmx {

/// How deep groups, and the members of class properties, may nest.
constexpr int nestingLimit = 256;

/// Reads one of Tiled's files as XML, converting it first if it is JSON. The first error ends every loop over
/// its elements, so callers need only check `outcome` at the end.
class XmlFile : public QXmlStreamReader {
public:
    /// Hides the base class's enum of that name.
    using Error = levelweft::Error;

    /// Moves to the root element, which must be called `root`. Given `content`, it reads that as if it were
    /// at `path`.
    XmlFile(const QString& path, const QString& root, const QByteArray& content = {});

    void refuse(const QString& cause) { refuse(Error{cause}); }
    /// Stops reading with this error, unless there already is one. An error that names no file gets this file
    /// and the current line.
    void refuse(const Error& error);
    Result<> outcome() const;
    double fractionRead() const;
    /// The absolute path of the file's folder.
    QString folder() const;
    /// The absolute path of a file that this one refers to.
    QString resolved(const QString& reference) const;

    /// The current element without its content.
    Element start() const { return {name().toString(), attributes()}; }
    /// Reads the current element to its end.
    Element readElement(int depth = 0);

    /// The attribute's value. Stops reading with an error when that is not a finite number.
    double numberIn(const QXmlStreamAttribute& attribute);
    /// Like `numberIn`, for an attribute that may be absent.
    double number(const Element& element, const char* name, double fallback = 0);
    QPointF point(const Element& element, const char* x, const char* y, double fallback = 0) {
        return {number(element, x, fallback), number(element, y, fallback)};
    }
    /// An attribute that is a whole number from `minimum` to `maximum`. An absent one counts as 0.
    std::int64_t integer(const Element& element, const char* name, std::int64_t minimum,
                         std::int64_t maximum);
    /// The element's gid; 0 when it has none.
    Gid gid(const Element& element) { return static_cast<Gid>(integer(element, "gid", 0, ~Gid{0})); }

    /// `count` comma-separated numbers from one of Levelweft's own properties; zeros when it is absent.
    std::vector<double> numbersIn(const Properties& properties, const QString& name, int count);

private:
    Result<> open(const QString& root);

    QFile file_;
    /// Read in place of the file when the XML was converted from JSON or passed in. Errors then have no line
    /// number.
    QBuffer buffer_;
    qint64 size_ = 0;
    std::optional<Error> firstError_;
};

} // namespace levelweft::tmx
