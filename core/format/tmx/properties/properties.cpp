#include "core/format/tmx/properties/properties.h"

#include "core/model/objects/record.h"

#include <QRegularExpression>

namespace levelweft::tmx {
namespace {

bool isStorable(QChar letter) {
    return letter >= ' ' ? letter.unicode() < 0xfffe : letter == '\n' || letter == '\t';
}

/// `fields` with the changes that were made to its properties.
Fields edited(Fields fields, const Properties& properties) {
    const Properties exported = propertiesOf(fields);
    for (const auto [key, value] : exported.asKeyValueRange()) {
        fields = properties.contains(key) ? fields : fields.without(key);
    }
    for (const auto [key, value] : properties.asKeyValueRange()) {
        if (!key.startsWith(ownPrefix) && (!exported.contains(key) || exported[key] != value)) {
            fields = fields.with(key, value);
        }
    }
    return fields;
}

Result<Object> parseExactLine(const QString& text) {
    thread_local RecordParser parser;
    const QByteArray line =
        text.contains('%') ? QByteArray::fromPercentEncoding(text.toUtf8()) : text.toUtf8();
    if (line.contains('\n') || line.contains('\r') || line.contains('\0') || !line.isValidUtf8()) {
        return fail(lineProperty + " is not one line of text");
    }
    return parser.parse({line.constData(), static_cast<std::size_t>(line.size())})
        .map_error([](const Error& error) { return Error{lineProperty + ": " + error.cause}; });
}

} // namespace

QString storable(QString text) {
    text.removeIf([](QChar letter) { return !isStorable(letter); });
    return text.trimmed().isEmpty() ? QString("") : text;
}

QString usableName(const QString& text) {
    static const QRegularExpression forbidden(R"([:,\x00-\x1f\x{feff}\x{fffe}\x{ffff}]|^#|^//)");
    const QString name = text.trimmed().replace(forbidden, "_");
    return name.isEmpty() ? "_" : name;
}

Properties propertiesOf(const Fields& fields) {
    Properties properties;
    for (const auto& [key, value] : fields.entries()) {
        const bool hidden =
            key.isEmpty() || key == "scale" || key.startsWith(ownPrefix) || storable(key) != key;
        if (!hidden && !properties.contains(key)) {
            properties.insert(key, storable(value));
        }
    }
    return properties;
}

Fields fieldsOf(const Properties& properties) {
    std::string text;
    for (const auto [key, value] : properties.asKeyValueRange()) {
        if (!key.startsWith(ownPrefix)) {
            text.append(Fields().with(key, value).view()).push_back(',');
        }
    }
    return Fields(text);
}

std::string exactLine(const Object& object) {
    std::string line;
    appendRecord(line, object);
    // 0xef starts the two code points that XML forbids beside the control characters.
    const auto isPlain = [](unsigned char byte) { return byte >= ' ' && byte != '%' && byte != 0xef; };
    return std::ranges::all_of(line, isPlain)
               ? line
               : QByteArray::fromStdString(line).toPercentEncoding(" :,=/").toStdString();
}

Result<Object> restoredObject(const MapGeometry& geometry, const Object& plain, const Placement& placement,
                              const Properties& properties) {
    Object object = plain;
    if (const auto line = properties.find(lineProperty); line == properties.end()) {
        object.fields = fieldsOf(properties);
    } else if (const Result<Object> exact = parseExactLine(*line)) {
        object = *exact;
        object.fields = edited(exact->fields, properties);
        if (exact->prefab != plain.prefab && usableName(exact->prefab.text()) != plain.prefab.text()) {
            object.prefab = plain.prefab;
        }
    } else {
        return exact;
    }
    Object result = geometry.placed(object, placement);
    if (static const QString scale = "scale"; properties.contains(scale)) {
        result.fields = object.fields;
    }
    return result;
}

} // namespace levelweft::tmx
