#include "core/rules/problem.h"

#include "core/base/decimal.h"
#include "core/edit/painting.h"

namespace levelweft {

std::optional<QPointF> placeOf(const Problem& problem, const Level& level) {
    return problem.place || problem.objects.empty()
               ? problem.place
               : level.grid.pointOf(level.objects[problem.objects.front()].position);
}

QuickFix removalFix(const QString& label, ObjectIds ids) {
    return {label, [ids = std::move(ids)](Level& level) { removeObjects(level, ids); }};
}

QuickFix moveFix(const QString& label, ObjectId id, Vec3 position) {
    return {label, [id, position](Level& level) {
                Object object = level.objects[id];
                object.position = position;
                level.objects.set(id, object);
            }};
}

QuickFix fieldFix(const QString& label, ObjectId id, const QString& key,
                  const std::optional<QString>& value) {
    return {label, [id, key, value](Level& level) {
                changeFields(level, {id}, [&](Fields fields) {
                    return value ? fields.with(key, *value) : fields.without(key);
                });
            }};
}

QuickFix additionFix(const QString& label, Objects objects) {
    return {label, [objects = std::move(objects)](Level& level) {
                for (const Object& object : objects) {
                    level.objects.add(object);
                }
            }};
}

QString positionPhrase(Vec3 position) {
    return QString("(%1, %2, %3)").arg(decimal(position.x), decimal(position.y), decimal(position.z));
}

QString objectPhrase(const Object& object) {
    return object.prefab.text() + " at " + positionPhrase(object.position);
}

} // namespace levelweft
