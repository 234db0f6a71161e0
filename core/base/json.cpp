#include "core/base/json.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace levelweft {
namespace {

QByteArray compact(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

QByteArray spread(const QJsonValue& value, const QByteArray& indent) {
    const QByteArray inner = indent + "  ";
    QByteArrayList lines;
    const QJsonObject members = value.toObject();
    for (auto member = members.begin(); member != members.end(); ++member) {
        lines += inner + compact(member.key()) + ": " + spread(member.value(), inner);
    }
    if (const QJsonArray entries = value.toArray(); !entries.isEmpty() && !entries.first().isDouble()) {
        for (const auto entry : entries) {
            lines += inner + compact(entry);
        }
    }
    if (lines.isEmpty()) {
        return compact(value);
    }
    return (value.isObject() ? "{\n" : "[\n") + lines.join(",\n") + '\n' + indent +
           (value.isObject() ? '}' : ']');
}

} // namespace

Result<QJsonObject> parseVersionedJson(const QByteArray& bytes, int newestVersion) {
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &problem);
    if (problem.error != QJsonParseError::NoError) {
        return fail("this is not valid JSON: " + problem.errorString(), {},
                    bytes.left(problem.offset).count('\n') + 1);
    }
    if (!document.isObject()) {
        return fail("this is not a JSON object");
    }
    QJsonObject object = document.object();
    const int version = object.value("version").toInt(object.contains("version") ? 0 : 1);
    if (version < 1) {
        return fail("\"version\" must be a whole number from 1");
    }
    if (version > newestVersion) {
        return fail(
            QString("it has format version %1, from a newer Levelweft; this one reads up to version %2")
                .arg(version)
                .arg(newestVersion));
    }
    return object;
}

QByteArray lineOrientedJson(const QJsonObject& object) {
    return spread(object, {}) + '\n';
}

} // namespace levelweft
