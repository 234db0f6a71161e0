#include "core/base/json.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace levelweft {
namespace {

void appendCompact(QByteArray& out, const QJsonValue& value) {
    const QByteArray list = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    out += QByteArrayView(list).sliced(1).chopped(1);
}

void appendSpread(QByteArray& out, const QJsonValue& value, const QByteArray& indent) {
    const QJsonObject members = value.toObject();
    const QJsonArray entries = value.toArray();
    if (members.isEmpty() && (entries.isEmpty() || entries.first().isDouble())) {
        appendCompact(out, value);
        return;
    }
    const QByteArray inner = indent + "  ";
    const char* before = value.isObject() ? "{\n" : "[\n";
    for (auto member = members.begin(); member != members.end(); ++member) {
        appendCompact(out += std::exchange(before, ",\n") + inner, member.key());
        appendSpread(out += ": ", member.value(), inner);
    }
    for (const auto entry : entries) {
        appendCompact(out += std::exchange(before, ",\n") + inner, entry);
    }
    out += '\n' + indent + (value.isObject() ? '}' : ']');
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
    QByteArray out;
    appendSpread(out, object, {});
    out += '\n';
    return out;
}

} // namespace levelweft
