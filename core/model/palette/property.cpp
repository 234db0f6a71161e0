#include "core/model/palette/property.h"

#include "core/base/parameter.h"
#include "core/base/words.h"

#include <QColor>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace levelweft {
namespace {

std::optional<double> numberIn(const QString& text) {
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Describes the allowed numbers, such as "a whole number from 1 to 10".
QString numbersAllowed(const Property& property) {
    QString kind = property.valueType() == Property::Integer ? "a whole number" : "a number";
    if (property.minimum && property.maximum) {
        return QString("%1 from %2 to %3")
            .arg(kind, valueText(*property.minimum), valueText(*property.maximum));
    }
    if (property.minimum || property.maximum) {
        return kind + (property.minimum ? " of at least " + valueText(*property.minimum)
                                        : " of at most " + valueText(*property.maximum));
    }
    return kind;
}

double clamped(const Property& property, double number) {
    number = std::max(number, property.minimum.value_or(number));
    return std::min(number, property.maximum.value_or(number));
}

/// Describes a valid item, for an error message. Empty when `item` is valid.
QString expectationFor(const Property& property, const QString& item) {
    static const QRegularExpression whole(R"(^[+-]?\d+\z)");
    static const QRegularExpression color(R"(^#([0-9a-fA-F]{2}){3,4}\z)");
    const auto unless = [](bool fits, const QString& expected) { return fits ? QString() : expected; };
    switch (property.valueType()) {
    case Property::Integer:
    case Property::Number: {
        const std::optional<double> number = numberIn(item);
        return unless(number && clamped(property, *number) == *number &&
                          (property.valueType() == Property::Number || item.contains(whole)),
                      numbersAllowed(property));
    }
    case Property::Flag:
        return unless(item == "true" || item == "false", "true or false");
    case Property::Choice:
        return unless(property.choices.contains(item), "one of " + listed(property.choices, 8));
    case Property::Color:
        return unless(item.contains(color), "a color, written #rrggbb");
    case Property::Point: {
        const QStringList parts = item.split(' ', Qt::SkipEmptyParts);
        return unless(parts.size() == 2 && numberIn(parts[0]) && numberIn(parts[1]),
                      "two numbers with a space between them");
    }
    default:
        return {};
    }
}

std::optional<double> typedNumberIn(const QString& text) {
    static const QStringList words = {"zero", "one",   "two",   "three", "four", "five",
                                      "six",  "seven", "eight", "nine",  "ten"};
    // A comma before three digits may be a thousands separator, so it is not taken for a decimal comma.
    static const QRegularExpression decimalComma(R"(,(?!\d{3}$))");
    const qsizetype word = words.indexOf(text.toLower());
    return word >= 0 ? static_cast<double>(word)
                     : numberIn(QString(text).replace(decimalComma, ".").replace(QChar(0x2212), '-'));
}

/// Guesses what an invalid item was meant to be. The result may be invalid too.
QString likelyMeaning(const Property& property, const QString& item) {
    const QString word = item.trimmed().toLower();
    switch (property.valueType()) {
    case Property::Integer:
    case Property::Number: {
        const std::optional<double> number = typedNumberIn(word);
        const bool isWhole = property.valueType() == Property::Integer;
        return number ? valueText(clamped(property, isWhole ? std::round(*number) : *number) + 0.0) : item;
    }
    case Property::Flag:
        if (QStringList{"yes", "on", "1"}.contains(word) || item.isNull()) {
            return "true";
        }
        return QStringList{"no", "off", "0"}.contains(word) ? "false" : word;
    case Property::Choice:
        return property.choices.value(
            std::ranges::find(property.choices, word,
                              [](const QString& choice) { return choice.toLower(); }) -
                property.choices.begin(),
            item);
    case Property::Color: {
        const QColor color = QColor::fromString(QColor::isValidColorName(word) ? word : '#' + word);
        return color.isValid() && color.alpha() == 255 ? color.name() : item;
    }
    case Property::Point: {
        static const QRegularExpression punctuation("[(),;]");
        return QString(word).replace(punctuation, " ").simplified();
    }
    default:
        return item;
    }
}

} // namespace

QString valueOrDefault(const Fields& fields, const DeclaredProperties& properties, const QString& name) {
    const auto declared = std::ranges::find(properties, name, &Property::name);
    return fields.value(name).value_or(declared == properties.end() ? QString() : declared->initial);
}

const QStringList& propertyTypeNames() {
    static const QStringList names = {"integer", "number", "flag",  "text",      "choice",
                                      "color",   "file",   "point", "reference", "list"};
    return names;
}

QStringList listItems(const QString& value) {
    QStringList items(value.isEmpty() ? 0 : 1);
    for (qsizetype at = 0; at < value.size(); ++at) {
        const bool escapes =
            value[at] == '\\' && at + 1 < value.size() && QStringView(u"\\|").contains(value[at + 1]);
        if (value[at] == '|') {
            items.emplace_back();
        } else {
            items.last() += value[escapes ? ++at : at];
        }
    }
    return items;
}

QString listValue(QStringList items) {
    return items.replaceInStrings("\\", "\\\\").replaceInStrings("|", "\\|").join('|');
}

QStringList Property::itemsIn(const QString& value) const {
    return type == List ? listItems(value) : QStringList(value);
}

QString Property::problemWith(const QString& value) const {
    for (const QString& item : itemsIn(value)) {
        if (const QString expected = expectationFor(*this, item); !expected.isEmpty()) {
            return (type == List ? "must be a list in which each item is " : "must be ") + expected;
        }
    }
    return {};
}

std::optional<QString> Property::corrected(const QString& value) const {
    QStringList items = itemsIn(value);
    for (QString& item : items) {
        item = expectationFor(*this, item).isEmpty() ? item : likelyMeaning(*this, item);
    }
    const QString result = type == List ? listValue(items) : items.first();
    return problemWith(result).isEmpty() ? std::optional(result) : std::nullopt;
}

QString Property::problem() const {
    static const QRegularExpression unwritable(R"([%,:=\x00-\x1f]|^\s|\s$)");
    const auto isFraction = [](std::optional<double> limit) { return limit && *limit != std::round(*limit); };
    if (name.isEmpty() || name.contains(unwritable)) {
        return "it needs a name without % , : = or spaces at either end";
    }
    if (QStringList{"id", "layer", "scale", "polygon", "polyline"}.contains(name)) {
        return "Levelweft has a field of that name already";
    }
    if (valueType() == List) {
        return "a list cannot hold lists";
    }
    if (minimum && maximum && *minimum > *maximum) {
        return "its minimum is above its maximum";
    }
    if (valueType() == Integer && (isFraction(minimum) || isFraction(maximum))) {
        return "the limits of a whole number must be whole";
    }
    if (valueType() == Choice && choices.isEmpty()) {
        return "it needs at least one choice";
    }
    if (valueType() == Reference && !initial.isEmpty()) {
        return "a reference cannot have a default";
    }
    return initial.isEmpty() || problemWith(initial).isEmpty() ? QString()
                                                               : "its default " + problemWith(initial);
}

Result<> checkDeclarations(const DeclaredProperties& properties) {
    for (const Property& property : properties) {
        const bool isDoubled = std::ranges::count(properties, property.name, &Property::name) > 1;
        if (const QString cause = isDoubled ? "it is declared twice" : property.problem(); !cause.isEmpty()) {
            return fail(QString("property \"%1\": %2").arg(property.name, cause));
        }
    }
    return {};
}

} // namespace levelweft
