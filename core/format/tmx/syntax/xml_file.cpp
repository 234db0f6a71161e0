#include "core/format/tmx/syntax/xml_file.h"

#include "core/base/limits.h"
#include "core/format/tmx/syntax/json_form.h"

#include <QDir>

#include <fast_float/fast_float.h>

#include <cmath>

namespace levelweft::tmx {

XmlFile::XmlFile(const QString& path, const QString& root, const QByteArray& content) : file_(path) {
    setNamespaceProcessing(false);
    buffer_.setData(content);
    if (const Result<> opened = content.isEmpty() ? open(root) : Result<>(); !opened) {
        refuse(opened.error().in(path));
        return;
    }
    buffer_.open(QIODevice::ReadOnly);
    setDevice(buffer_.size() > 0 ? static_cast<QIODevice*>(&buffer_) : &file_);
    size_ = device()->size();
    if (readNextStartElement() && name() != root) {
        refuse(QString("this is no Tiled %1: it starts with <%2>").arg(root, name().left(40)));
    }
}

Result<> XmlFile::open(const QString& root) {
    if (!QFileInfo(file_).isFile()) {
        return fail("cannot be read: there is no such file");
    }
    if (!file_.open(QIODevice::ReadOnly)) {
        return fail("cannot be read: " + file_.errorString());
    }
    if (file_.size() > limits::levelBytes) {
        return fail("the file is larger than the limit of 1 GiB");
    }
    const QByteArray head = file_.peek(256).replace("\xef\xbb\xbf", "").trimmed();
    if (!head.startsWith('{') && !head.startsWith('[')) {
        return {};
    }
    return xmlFromJson(file_.readAll(), root).map([&](const QByteArray& xml) { buffer_.setData(xml); });
}

void XmlFile::refuse(const Error& error) {
    if (!hasError()) {
        firstError_ = error.file.isEmpty()
                          ? Error{error.cause, file_.fileName(), device() == &file_ ? lineNumber() : 0}
                          : error;
        raiseError(error.cause);
    }
}

Result<> XmlFile::outcome() const {
    if (!hasError()) {
        return {};
    }
    return fail(firstError_.value_or(
        Error{"this is not valid XML: " + errorString(), file_.fileName(), lineNumber()}));
}

double XmlFile::fractionRead() const {
    return static_cast<double>(device()->pos()) / static_cast<double>(std::max<qint64>(1, size_));
}

QString XmlFile::folder() const {
    return QFileInfo(file_).absolutePath();
}

QString XmlFile::resolved(const QString& reference) const {
    return QDir::cleanPath(QDir(folder()).filePath(reference));
}

Element XmlFile::readElement(int depth) {
    if (depth > 2 * nestingLimit) {
        refuse("properties are nested deeper than the limit of 256 levels");
    }
    Element element = start();
    while (!atEnd() && readNext() != EndElement) {
        if (isStartElement()) {
            element.children.push_back(readElement(depth + 1));
        } else if (isCharacters()) {
            element.text += text();
        }
    }
    if (!element.children.empty() || (element.name != u"text" && element.text.trimmed().isEmpty())) {
        element.text.clear();
    }
    return element;
}

double XmlFile::numberIn(const QXmlStreamAttribute& attribute) {
    const QStringView written = attribute.value().trimmed();
    // QStringView::toDouble takes several times as long, and a map can hold millions of numbers.
    QVarLengthArray<char, 32> text(written.size());
    std::ranges::transform(written, text.begin(), &QChar::toLatin1);
    double value = 0;
    const auto [end, problem] = fast_float::from_chars(text.cbegin(), text.cend(), value);
    if (problem == std::errc::invalid_argument || end != text.cend() || !(std::abs(value) < 1e100)) {
        refuse(QString("%1=\"%2\" is not a finite number").arg(attribute.name(), written.left(40)));
        return 0;
    }
    return value;
}

double XmlFile::number(const Element& element, const char* name, double fallback) {
    const auto found = std::ranges::find_if(
        element.attributes, [&](const auto& attribute) { return attribute.name() == QLatin1String(name); });
    return found == element.attributes.end() ? fallback : numberIn(*found);
}

std::int64_t XmlFile::integer(const Element& element, const char* name, std::int64_t minimum,
                              std::int64_t maximum) {
    const double value = number(element, name);
    if (value != std::floor(value) || value < static_cast<double>(minimum) ||
        value > static_cast<double>(maximum)) {
        refuse(QString("%1 must be a whole number from %2 to %3").arg(name).arg(minimum).arg(maximum));
        return minimum;
    }
    return static_cast<std::int64_t>(value);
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
