#include "core/generate/terrain/sculpt/paint.h"

#include "core/generate/terrain/lists/terrain_lists.h"

namespace levelweft {

Result<Paint> paintFrom(const QJsonValue& json) {
    const QJsonObject all = json.toObject();
    Paint paint;
    for (auto member = all.begin(); member != all.end(); ++member) {
        Result<Sculpting> painted = Sculpting::fromJson(member.value().toObject());
        if (!painted) {
            return fail(QString("the paint of \"%1\" in the recipe file is damaged").arg(member.key()));
        }
        paint[member.key()] = std::move(*painted);
    }
    return paint;
}

QJsonObject jsonOf(Paint& paint) {
    QJsonObject json;
    for (auto& [name, painted] : paint) {
        json[name] = painted.json();
    }
    return json;
}

void dropUnlistedPaint(const Values& terrain, QJsonObject& data) {
    for (const auto& [key, list] :
         {std::pair(paintedLayersKey, &layerList()), {paintedPlantsKey, &plantList()}}) {
        QJsonObject paint = data.take(key).toObject();
        const ListEntries entries =
            paint.isEmpty() ? ListEntries() : list->read(terrain).value_or(ListEntries());
        for (const QString& name : paint.keys()) {
            if (indexOfEntry(entries, name) < 0) {
                paint.remove(name);
            }
        }
        if (!paint.isEmpty()) {
            data[key] = paint;
        }
    }
}

} // namespace levelweft
