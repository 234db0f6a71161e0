#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QJsonObject>
#include <QPoint>
#include <QSize>
#include <QStringList>

#include <vector>

namespace levelweft {

/// One setting of a recipe, a format or a command. Its panel row, command-line flag, JSON member and line
/// in the reference all come from this declaration.
struct Parameter {
    enum Type {
        Integer,
        Number,
        Flag,
        Choice,
        /// Width and height, written "20x15". A single number means a square.
        Size,
        /// Two integers, written "-5,12".
        Point,
        Text,
        /// A path: absolute in memory, relative to the level in the recipe file, empty for none.
        File,
        /// Any number of texts; on the command line the flag is repeated.
        List,
    };

    /// The flag without its dashes, and the JSON key.
    QString name;
    QString label;
    Type type = Integer;
    /// The default: a number, a bool, an array for List, and otherwise a string.
    QJsonValue initial;
    double minimum = 0;
    double maximum = 0;
    /// Where a slider ends, if short of `maximum`. Larger values can still be typed.
    double sliderMaximum = 0;
    QStringList choices;
    /// What a panel shows for some of them, in place of the bare word.
    QHash<QString, QString> choiceLabels;
    /// The panel section that holds the row.
    QString group;
    QString help;

    /// The value that typed text stands for, or why it is not allowed.
    Result<QJsonValue> parse(const QString& text) const;
    /// The same check for a value from JSON.
    Result<QJsonValue> check(const QJsonValue& value) const;
    /// What may be given, such as "1 to 2000" or "prim|backtracker".
    QString allowed() const;
};

using Parameters = std::vector<Parameter>;

/// A value as `Parameter::parse` reads it.
QString valueText(const QJsonValue& value);

/// The values of a list of parameters, by name.
class Values {
public:
    Values() = default;
    /// Each parameter at its default.
    explicit Values(const Parameters& parameters);
    explicit Values(QJsonObject json) : json_(std::move(json)) {}

    qint64 integer(const QString& name) const { return json_[name].toInteger(); }
    double number(const QString& name) const { return json_[name].toDouble(); }
    bool flag(const QString& name) const { return json_[name].toBool(); }
    /// For Choice, Text and File.
    QString text(const QString& name) const { return json_[name].toString(); }
    QSize size(const QString& name) const;
    QPoint point(const QString& name) const;
    QStringList list(const QString& name) const;
    const QJsonObject& json() const { return json_; }

    Values& set(const QString& name, const QJsonValue& value);
    /// Sets a value from typed text; a List gains an entry.
    Result<> parse(const Parameters& parameters, const QString& name, const QString& text);
    /// These values checked against `parameters`, with the missing ones at their defaults.
    Result<Values> completed(const Parameters& parameters) const;

    bool operator==(const Values&) const = default;

private:
    QJsonObject json_;
};

} // namespace levelweft
