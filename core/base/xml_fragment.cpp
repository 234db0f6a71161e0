#include "core/base/xml_fragment.h"

#include <cmath>

namespace levelweft {

bool appendXml(std::string& out, const std::function<void(QXmlStreamWriter&)>& write) {
    QString text;
    QXmlStreamWriter xml(&text);
    write(xml);
    out += text.toStdString();
    return !xml.hasError();
}

QString xmlNumber(double value) {
    return std::abs(value) < 1e15 && value == std::trunc(value) ? QString::number(static_cast<qint64>(value))
                                                                : QString::number(value, 'g', 15);
}

} // namespace levelweft
