#include "core/edit/saved_stamps.h"

#include "core/model/level_settings.h"
#include "core/model/objects/record.h"

#include <QJsonArray>

#include <cmath>

namespace levelweft {
namespace {

QJsonArray stampsOf(const Palette& palette) {
    return palette.extraJson["stamps"].toArray();
}

void appendStamp(Palette& palette, const QJsonValue& stamp) {
    palette.extraJson["stamps"] = stampsOf(palette) << stamp;
}

} // namespace

QStringList stampNames(const Palette& palette) {
    QStringList names;
    for (const QJsonValue stamp : stampsOf(palette)) {
        names += stamp["name"].toString();
    }
    return names;
}

Result<Objects> savedStamp(const Palette& palette, const QString& name, const Grid& grid) {
    const QJsonValue stamp = stampsOf(palette).at(stampNames(palette).indexOf(name));
    const double growth = grid.cellSize / stamp["cellSize"].toDouble(1);
    if (stamp["objects"].toArray().isEmpty() || !std::isfinite(growth) || growth <= 0) {
        return fail("it needs \"objects\", and a \"cellSize\" above 0");
    }
    if (stamp["plane"] != planeNames()[static_cast<int>(grid.plane)]) {
        return fail("it was saved in a level on the other plane");
    }
    Objects objects;
    for (const QJsonValue record : stamp["objects"].toArray()) {
        Result<Object> object = RecordParser().parse(record.toString().toStdString());
        if (!object) {
            return fail(object.error());
        }
        for (int axis = 0; axis < 3 && growth != 1; ++axis) {
            object->position[axis] = typedValue(exactValue(object->position[axis]) * growth);
        }
        objects.push_back(*object);
    }
    return objects;
}

void saveStamp(Palette& palette, const QString& name, const Objects& stamp, const Grid& grid) {
    QJsonArray records;
    for (const Object& object : stamp) {
        records += recordText(object);
    }
    removeStamp(palette, name);
    appendStamp(palette, QJsonObject{{"name", name},
                                     {"plane", planeNames()[static_cast<int>(grid.plane)]},
                                     {"cellSize", grid.cellSize},
                                     {"objects", records}});
}

void removeStamp(Palette& palette, const QString& name) {
    if (const qsizetype at = stampNames(palette).indexOf(name); at >= 0) {
        QJsonArray stamps = stampsOf(palette);
        stamps.removeAt(at);
        // Inserting an undefined value removes the member.
        palette.extraJson.insert("stamps", stamps.isEmpty() ? QJsonValue(QJsonValue::Undefined) : stamps);
    }
}

void renameInStamps(Palette& palette, Name from, Name to) {
    QJsonArray stamps;
    for (const QJsonValue stored : stampsOf(palette)) {
        QJsonObject stamp = stored.toObject();
        QJsonArray records;
        for (const QJsonValue record : stored["objects"].toArray()) {
            Object object = RecordParser().parse(record.toString().toStdString()).value_or(Object());
            records += std::exchange(object.prefab, to) == from ? recordText(object) : record;
        }
        stamp["objects"] = records;
        stamps += stamp;
    }
    if (!stamps.isEmpty()) {
        palette.extraJson["stamps"] = stamps;
    }
}

void copyMissingStamps(Palette& palette, const Palette& other) {
    for (const QJsonValue stamp : stampsOf(other)) {
        if (!stampNames(palette).contains(stamp["name"].toString())) {
            appendStamp(palette, stamp);
        }
    }
}

} // namespace levelweft
