#include "core/format/recipe_file.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/generate/recipe.h"
#include "core/model/grid_inference.h"
#include "core/model/level_settings.h"
#include "core/model/palette_json.h"
#include "core/model/record.h"

#include <QDir>
#include <QJsonArray>

namespace levelweft {
namespace {

constexpr int recipeFileVersion = 1;

using PathChange = std::function<QString(const QString&)>;

QJsonObject withPath(QJsonObject object, const QString& key, const PathChange& change) {
    if (const QString path = object.value(key).toString(); !path.isEmpty()) {
        object[key] = change(path);
    }
    return object;
}

QJsonObject valuesWithPaths(const QString& kind, QJsonObject values, const PathChange& change) {
    if (const Recipe* recipe = findRecipe(kind)) {
        for (const Parameter& parameter : recipe->parameters) {
            values = parameter.type == Parameter::File ? withPath(values, parameter.name, change) : values;
        }
    }
    return values;
}

QJsonObject sectionsWithPaths(QJsonObject sections, const PathChange& change) {
    for (QJsonValueRef section : sections) {
        if (section.isObject()) {
            section = withPath(section.toObject(), "file", change);
        }
    }
    return sections;
}

/// Runs along a row, each as [u, v, length].
QJsonArray cellsJson(const Cells& cells) {
    QJsonArray runs;
    for (std::size_t first = 0, end = 1; first < cells.size(); first = end++) {
        while (end < cells.size() && cells[end] == cells[end - 1] + Cell{1, 0}) {
            ++end;
        }
        runs.append(QJsonArray{cells[first].u, cells[first].v, static_cast<int>(end - first)});
    }
    return runs;
}

Result<Cells> cellsFrom(const QJsonValue& json) {
    constexpr std::size_t mostCells = 64'000'000;
    Cells cells;
    for (const QJsonValue run : json.toArray()) {
        const auto within = [&](int at) {
            return run[at].isDouble() && std::abs(run[at].toDouble()) <= Grid::farthestCell;
        };
        if (!within(0) || !within(1) || !within(2) || run[2].toInt() < 1 ||
            cells.size() + run[2].toInt() > mostCells) {
            return fail("a run of pinned cells must read [u, v, length]");
        }
        const Cell first{run[0].toInt(), run[1].toInt()};
        for (int along = 0, length = run[2].toInt(); along < length; ++along) {
            cells.push_back(first + Cell{along, 0});
        }
    }
    sortCells(cells);
    return cells;
}

QJsonObject stateJson(const RecipeState& state, const PathChange& relative) {
    QJsonArray objects;
    for (const Object& object : state.pins.objects) {
        objects += recordText(object);
    }
    QJsonArray roles;
    for (const Prefab& prefab : state.pins.roles.prefabs) {
        roles += prefabToJson(prefab, {});
    }
    return {{"kind", state.kind},
            {"version", state.version},
            {"values", valuesWithPaths(state.kind, state.values.json(), relative)},
            {"data", state.data},
            {"plane", planeNames()[static_cast<int>(state.grid.plane)]},
            {"cellSize", state.grid.cellSize},
            {"output", state.digest},
            {"pins", QJsonObject{{"cells", cellsJson(state.pins.cells)},
                                 {"held", cellsJson(state.held)},
                                 {"objects", objects},
                                 {"roles", roles}}}};
}

Result<RecipeState> stateFrom(const QJsonObject& json, const Grid& levelGrid, const PathChange& absolute) {
    RecipeState state{json["kind"].toString(), json["version"].toInt(1)};
    const Recipe* recipe = findRecipe(state.kind);
    if (!recipe || state.version > recipe->version) {
        return fail(QString("this Levelweft does not know version %1 of the recipe \"%2\"")
                        .arg(state.version)
                        .arg(state.kind));
    }
    const auto values = Values(valuesWithPaths(state.kind, json["values"].toObject(), absolute))
                            .completed(recipe->parameters);
    const auto settings = withSettings({.grid = levelGrid}, Values(json));
    const QJsonValue pins = json["pins"];
    const Result<Cells> cells = cellsFrom(pins["cells"]);
    const Result<Cells> held = cellsFrom(pins["held"]);
    if (!values || !settings || !cells || !held) {
        return fail(!values ? values.error()
                            : (!settings ? settings.error() : (!cells ? cells : held).error()));
    }
    state.values = *values;
    state.data = json["data"].toObject();
    state.grid = settings->grid;
    state.digest = json["output"].toString();
    state.pins.cells = *cells;
    state.held = *held;
    RecordParser parser;
    for (const auto line : pins["objects"].toArray()) {
        const Result<Object> object = parser.parse(line.toString().toStdString());
        if (!object) {
            return fail("a pinned object cannot be read: " + object.error().cause);
        }
        state.pins.objects.push_back(*object);
    }
    for (const auto entry : pins["roles"].toArray()) {
        // A hand-typed level may hold names that a palette could not; they are plain decor either way.
        if (const Result<Prefab> prefab = prefabFromJson(entry.toObject(), {})) {
            state.pins.roles.prefabs.push_back(*prefab);
        }
    }
    return state;
}

} // namespace

QString recipePathOf(const QString& levelPath) {
    return withExtension(levelPath, "weft");
}

bool needsRecipeFile(const Level& level) {
    return level.recipe || !level.sections.isEmpty() || level.rules != MovementRules() ||
           level.grid != inferGrid(level.objects);
}

QByteArray recipeJson(const Level& level, const QString& folder) {
    const PathChange relative = [&](const QString& path) { return QDir(folder).relativeFilePath(path); };
    QJsonObject json = settingsOf(level).json();
    json["version"] = recipeFileVersion;
    if (!level.sections.isEmpty()) {
        json["sections"] = sectionsWithPaths(level.sections, relative);
    }
    if (level.recipe) {
        json["recipe"] = stateJson(*level.recipe, relative);
    }
    return lineOrientedJson(json);
}

Result<Level> withRecipeJson(Level level, const QByteArray& json, const QString& folder) {
    const PathChange absolute = [&](const QString& path) {
        return QDir::cleanPath(QDir(folder).absoluteFilePath(path));
    };
    const Result<QJsonObject> root = parseVersionedJson(json, recipeFileVersion);
    Result<Level> result = root.and_then(
        [&](const QJsonObject& members) { return withSettings(std::move(level), Values(members)); });
    if (!result) {
        return result;
    }
    result->sections = sectionsWithPaths(root->value("sections").toObject(), absolute);
    if (root->contains("recipe")) {
        Result<RecipeState> state = stateFrom(root->value("recipe").toObject(), result->grid, absolute);
        if (!state) {
            return fail(state.error());
        }
        result->recipe = std::make_shared<const RecipeState>(std::move(*state));
    }
    return result;
}

} // namespace levelweft
