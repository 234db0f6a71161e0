#pragma once

#include "core/edit/painting.h"
#include "core/generate/stack_edits.h"
#include "core/rules/checker.h"
#include "tests/support/fixtures.h"

namespace levelweft {

/// Runs the request on `level` and returns the result. Aborts the test program if the request is refused.
inline Level ran(const Level& level, const RecipeRequest& request) {
    const Result<Regenerated> made = regenerate(level, request, Palette::builtIn());
    if (!made) {
        qFatal("%s", qPrintable(made.error().text()));
    }
    return made->level;
}

inline Level mazeLevel(const QJsonObject& values, Placement place = {}) {
    return ran({}, {.kind = "maze", .values = Values(values), .place = place});
}

/// The request that gives a recipe other values.
inline RecipeRequest changed(const Level& level, const QJsonObject& values, const QString& name = {}) {
    RecipeRequest request = requestOf(level, name);
    for (const QString& key : values.keys()) {
        request.values.set(key, values[key]);
    }
    return request;
}

inline Level movedTo(const Level& level, Cell at, const QString& name = {}) {
    RecipeRequest request = requestOf(level, name);
    request.place.at = at;
    request.keepsPlan = true;
    return ran(level, request);
}

/// Paints `prefab` on the cells as the editor's brush would.
inline Level paintedWith(const Level& level, const char* prefab, const Cells& cells, double height = 0) {
    Document document(level);
    document.addFinisher(
        [](const Level& before, Level& after) { finishPainting(before, after, Palette::builtIn()); });
    Objects objects;
    for (const Cell cell : cells) {
        objects.push_back({Name(prefab), level.grid.positionOf(cell, height)});
    }
    document.edit("Paint", [&](Level& edited) { paint(edited, document, objects); });
    return document.level();
}

inline Objects objectsCalled(const Level& level, const char* prefab) {
    return level.objects.at(objectsNamed(level, Name(prefab)));
}

/// The prefabs whose positions lie in a cell, sorted.
inline QStringList prefabsIn(const Level& level, Cell cell) {
    QStringList names;
    level.objects.forEach([&](ObjectId, const Object& object) {
        if (level.grid.cellOf(object.position) == cell) {
            names += object.prefab.text();
        }
    });
    names.sort();
    return names;
}

inline void setField(Level& level, ObjectId id, const QString& key, const QString& value) {
    changeFields(level, {id}, [&](Fields fields) { return fields.with(key, value); });
}

inline bool isFinishable(const Level& level) {
    return check(level, Palette::builtIn()).verdict == Verdict::Finishable;
}

} // namespace levelweft
