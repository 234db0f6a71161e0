#include "core/base/parameter.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace levelweft {
namespace {

QStringList pairParts(const QString& text) {
    static const QRegularExpression separator("\\s*[xX\u00d7,]\\s*");
    return text.trimmed().split(separator);
}

QPoint pairOf(const QString& text) {
    const QStringList parts = pairParts(text);
    return {parts.first().toInt(), parts.last().toInt()};
}

std::optional<double> numberIn(const Parameter& parameter, const QString& text) {
    bool isNumber = false;
    const double value = text.toDouble(&isNumber);
    const bool fits = isNumber && value >= parameter.minimum && value <= parameter.maximum &&
                      (parameter.type == Parameter::Number || value == std::floor(value));
    return fits ? std::optional(value) : std::nullopt;
}

} // namespace

QString valueText(const QJsonValue& value) {
    if (value.isDouble()) {
        return QString::number(value.toDouble(), 'f', QLocale::FloatingPointShortest);
    }
    return value.isArray() ? value.toVariant().toStringList().join(' ') : value.toVariant().toString();
}

QString Parameter::allowed() const {
    const QString range = valueText(minimum) + " to " + valueText(maximum);
    switch (type) {
    case Integer:
        return "a whole number from " + range;
    case Number:
        return "a number from " + range;
    case Flag:
        return "true|false";
    case Choice:
        return choices.join('|');
    case Size:
        return "WxH, each from " + range;
    case Point:
        return "two whole numbers with a comma, each from " + range;
    case File:
        return "a file";
    default:
        return "text";
    }
}

Result<QJsonValue> Parameter::parse(const QString& text) const {
    switch (type) {
    case Integer:
    case Number:
        if (const auto value = numberIn(*this, text)) {
            return *value;
        }
        break;
    case Flag:
        if (text == "true" || text == "false") {
            return text == "true";
        }
        break;
    case Choice:
        if (choices.contains(text)) {
            return text;
        }
        break;
    case Size:
    case Point: {
        const QStringList parts = pairParts(text);
        const auto first = numberIn(*this, parts.first());
        const auto second = numberIn(*this, parts.last());
        if (first && second && (parts.size() == 2 || (parts.size() == 1 && type == Size))) {
            return valueText(*first) + (type == Size ? 'x' : ',') + valueText(*second);
        }
        break;
    }
    case File:
        return text.isEmpty() ? text : QFileInfo(text).absoluteFilePath();
    default:
        return text;
    }
    const bool ranged = type != Flag && type != Choice;
    return fail(
        QString("%1 must be %2, not \"%3\"").arg(name, allowed() + (ranged ? " (the limit)" : ""), text));
}

Result<QJsonValue> Parameter::check(const QJsonValue& value) const {
    if (type != List) {
        return parse(valueText(value));
    }
    if (!value.isArray()) {
        return fail(name + " must be a list");
    }
    return value;
}

Values::Values(const Parameters& parameters) {
    for (const Parameter& parameter : parameters) {
        json_[parameter.name] = parameter.initial;
    }
}

QSize Values::size(const QString& name) const {
    const QPoint pair = pairOf(text(name));
    return {pair.x(), pair.y()};
}

QPoint Values::point(const QString& name) const {
    return pairOf(text(name));
}

QStringList Values::list(const QString& name) const {
    return json_[name].toVariant().toStringList();
}

Values& Values::set(const QString& name, const QJsonValue& value) {
    json_[name] = value;
    return *this;
}

Result<> Values::parse(const Parameters& parameters, const QString& name, const QString& text) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) {
        return fail(QString("there is no setting \"%1\"; the settings are %2")
                        .arg(name, Values(parameters).json().keys().join(", ")));
    }
    return parameter->parse(text).map([&](const QJsonValue& value) {
        set(name, parameter->type == Parameter::List ? json_[name].toArray() + value : value);
    });
}

Result<Values> Values::completed(const Parameters& parameters) const {
    Values result(parameters);
    for (const Parameter& parameter : parameters) {
        const QJsonValue given = json_[parameter.name];
        if (!given.isUndefined() && given != parameter.initial) {
            const Result<QJsonValue> value = parameter.check(given);
            if (!value) {
                return fail(value.error());
            }
            result.set(parameter.name, *value);
        }
    }
    return result;
}

} // namespace levelweft
