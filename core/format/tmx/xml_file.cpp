#include "core/format/tmx/xml_file.h"

#include "core/base/limits.h"

#include <QDir>

#include <charconv>
#include <cmath>

using namespace Qt::StringLiterals;

namespace levelweft::tmx {

XmlFile::XmlFile(const QString& path, const QString& root) : file_(path), size_(file_.size()) {
    setNamespaceProcessing(false);
    if (!QFileInfo(path).isFile()) {
        refuse({"cannot be read: there is no such file", path});
    } else if (!file_.open(QIODevice::ReadOnly)) {
        refuse({"cannot be read: " + file_.errorString(), path});
    } else if (size_ > limits::levelBytes) {
        refuse({"the file is larger than the limit of 1 GiB", path});
    } else if (file_.peek(1) == "{") {
        refuse({"this is in Tiled's JSON format; save it from Tiled as XML", path});
    } else {
        setDevice(&file_);
        if (readNextStartElement() && name() != root) {
            refuse(QString("this is no Tiled %1: it starts with <%2>").arg(root, name().left(40)));
        }
    }
}

void XmlFile::refuse(const Error& error) {
    if (!hasError()) {
        fault_ = error.file.isEmpty() ? Error{error.cause, file_.fileName(), lineNumber()} : error;
        raiseError(error.cause);
    }
}

Result<> XmlFile::outcome() const {
    if (!hasError()) {
        return {};
    }
    return fail(
        fault_.value_or(Error{"this is not valid XML: " + errorString(), file_.fileName(), lineNumber()}));
}

double XmlFile::fractionRead() const {
    return static_cast<double>(file_.pos()) / static_cast<double>(std::max<qint64>(1, size_));
}

QString XmlFile::resolved(const QString& reference) const {
    return QDir::cleanPath(QFileInfo(file_).dir().filePath(reference));
}

double XmlFile::numberIn(const QXmlStreamAttribute& attribute) {
    const QStringView written = attribute.value().trimmed();
    // QStringView::toDouble takes several times as long, and a map can hold millions of numbers.
    QVarLengthArray<char, 32> text(written.size());
    std::ranges::transform(written, text.begin(), &QChar::toLatin1);
    double value = 0;
    const auto [end, problem] = std::from_chars(text.cbegin(), text.cend(), value);
    if (problem != std::errc() || end != text.cend() || !(std::abs(value) < 1e100)) {
        refuse(QString("%1=\"%2\" is not a finite number").arg(attribute.name(), written.left(40)));
        return 0;
    }
    return value;
}

double XmlFile::number(QLatin1String name, double fallback) {
    const QXmlStreamAttributes all = attributes();
    const auto found =
        std::ranges::find_if(all, [&](const auto& attribute) { return attribute.name() == name; });
    return found == all.end() ? fallback : numberIn(*found);
}

std::int64_t XmlFile::integer(QLatin1String name, std::int64_t minimum, std::int64_t maximum) {
    const double value = number(name);
    if (value != std::floor(value) || value < static_cast<double>(minimum) ||
        value > static_cast<double>(maximum)) {
        refuse(QString("%1 must be a whole number from %2 to %3").arg(name).arg(minimum).arg(maximum));
        return minimum;
    }
    return static_cast<std::int64_t>(value);
}

QString XmlFile::kind() const {
    const QString type = string("type"_L1);
    return type.isEmpty() ? string("class"_L1) : type;
}

void XmlFile::readProperties(Properties& properties, const QString& prefix, int depth) {
    if (depth > nestingLimit) {
        refuse("properties are nested deeper than the limit of 256 levels");
    }
    while (readNextStartElement()) {
        const QXmlStreamAttributes all = attributes();
        const QString key = prefix + all.value("name"_L1).toString();
        if (const QStringView value = all.value("value"_L1); !value.isEmpty()) {
            properties.insert(key, value.toString());
            skipCurrentElement();
        } else if (all.value("type"_L1) == u"class") {
            while (readNextStartElement()) {
                readProperties(properties, key + '.', depth + 1);
            }
        } else {
            // A value of several lines is the element's text.
            properties.insert(key, storable(readElementText(SkipChildElements)));
        }
    }
}

std::vector<double> XmlFile::numbersIn(const Properties& properties, const QString& name, int count) {
    std::vector<double> numbers(count);
    const QStringList parts = properties.value(name).split(',');
    for (int at = 0; at < count && properties.contains(name); ++at) {
        bool isNumber = false;
        const double value = parts.value(at).toDouble(&isNumber);
        if (parts.value(at).toFloat(&isNumber); !isNumber || !std::isfinite(value) || parts.size() != count) {
            refuse(count == 1 ? name + " must be a number"
                              : QString("%1 must be %2 numbers between commas").arg(name).arg(count));
            break;
        }
        numbers[at] = value;
    }
    return numbers;
}

} // namespace levelweft::tmx
