#include "core/format/tmx/world_file.h"

#include "core/base/files.h"
#include "core/format/tmx/json_form.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

namespace levelweft::tmx {

Result<QStringList> mapsOfWorld(const QString& path) {
    const QDir folder = QFileInfo(path).dir();
    const auto listed = [&](const QJsonDocument& world) -> Result<QStringList> {
        QStringList names;
        for (const QJsonValue map : world["maps"].toArray()) {
            names += map["fileName"].toString();
        }
        for (const QJsonValue pattern : world["patterns"].toArray()) {
            const QRegularExpression expression(pattern["regexp"].toString());
            if (!expression.isValid()) {
                return fail("a pattern cannot be read: " + expression.errorString());
            }
            names +=
                folder.entryList({"*.tmx", "*.tmj", "*.json"}, QDir::Files, QDir::Name).filter(expression);
        }
        for (QString& name : names) {
            name = QDir::cleanPath(folder.filePath(name));
        }
        names.removeDuplicates();
        return names.isEmpty() ? Result<QStringList>(fail("this world has no maps")) : names;
    };
    return readFile(path).and_then(parseJson).and_then(listed).map_error(
        [&](const Error& error) { return error.in(path); });
}

} // namespace levelweft::tmx
