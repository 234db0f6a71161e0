#include "core/format/recipe_state_json.h"

#include "core/base/limits.h"
#include "core/base/packed_text.h"
#include "core/generate/recipe.h"
#include "core/model/json_members.h"
#include "core/model/level_settings.h"
#include "core/model/objects/record.h"
#include "core/model/palette/palette_json.h"

namespace levelweft {
namespace {

QJsonObject valuesWithPaths(const QString& kind, QJsonObject values, const PathChange& change) {
    if (const Recipe* recipe = findRecipe(kind)) {
        for (const Parameter& parameter : recipe->parameters) {
            values = parameter.type == Parameter::File ? withPath(values, parameter.name, change) : values;
        }
    }
    return values;
}

/// Encodes cells as horizontal runs, each written [u, v, length].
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

QJsonArray rectanglesJson(const std::vector<QRect>& rectangles) {
    QJsonArray list;
    for (const QRect& rectangle : rectangles) {
        list.append(QJsonArray{rectangle.x(), rectangle.y(), rectangle.width(), rectangle.height()});
    }
    return list;
}

int cellNumber(const QJsonValue& json) {
    return std::clamp(json.toInt(), -Grid::farthestCell, Grid::farthestCell);
}

std::vector<QRect> rectanglesFrom(const QJsonValue& json) {
    std::vector<QRect> rectangles;
    for (const QJsonValue entry : json.toArray()) {
        rectangles.emplace_back(cellNumber(entry[0]), cellNumber(entry[1]), std::max(cellNumber(entry[2]), 1),
                                std::max(cellNumber(entry[3]), 1));
    }
    return rectangles;
}

QJsonObject pinsJson(const Pins& pins) {
    QJsonObject layers;
    for (const auto& [layer, cells] : pins.onLayers) {
        layers[layer] = cellsJson(cells);
    }
    QJsonObject json{{"cells", cellsJson(pins.cells)}, {"objects", recordsJson(pins.objects)}};
    putIf(json, !layers.isEmpty(), "layers", layers);
    return json;
}

QJsonObject valuesJson(const RecipeState& state, const PathChange& relative) {
    QJsonObject values = valuesWithPaths(state.kind, state.values.json(), relative);
    const Values defaults(findRecipe(state.kind)->parameters);
    for (const QString& name : state.omittedDefaults) {
        if (values.value(name) == defaults.json()[name]) {
            values.remove(name);
        }
    }
    return values;
}

/// Reads the members of one recipe, and keeps the first error.
class StateReader {
public:
    template <class Value>
    Value operator()(Result<Value> read) {
        if (!read && !error) {
            error = read.error();
        }
        return read ? std::move(*read) : Value();
    }

    Pins pins(const QJsonValue& json) {
        Pins read{.cells = (*this)(cellsFrom(json["cells"])),
                  .objects = (*this)(recordsFrom(json["objects"]))};
        const QJsonObject layers = json["layers"].toObject();
        for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
            read.onLayers[layer.key()] = (*this)(cellsFrom(layer.value()));
        }
        return read;
    }

    std::optional<Error> error;
};

} // namespace

QJsonObject withPath(QJsonObject object, const QString& key, const PathChange& change) {
    if (const QString path = object.value(key).toString(); !path.isEmpty()) {
        object[key] = change(path);
    }
    return object;
}

QJsonArray recordsJson(const Objects& objects) {
    QJsonArray records;
    for (const Object& object : objects) {
        records += recordText(object);
    }
    return records;
}

Result<Objects> recordsFrom(const QJsonValue& json) {
    Objects objects;
    RecordParser parser;
    for (const auto line : json.toArray()) {
        const Result<Object> object = parser.parse(line.toString().toStdString());
        if (!object) {
            return fail("a pinned object cannot be read: " + object.error().cause);
        }
        objects.push_back(*object);
    }
    return objects;
}

QJsonObject stateJson(const RecipeState& state, const PathChange& relative) {
    QJsonArray roles;
    for (const Prefab& prefab : state.roles.prefabs) {
        QJsonObject role{{"name", prefab.name.text()}, {"role", roleNames()[static_cast<int>(prefab.role)]}};
        putIf(role, !prefab.link.isEmpty(), "link", prefab.link);
        roles += role;
    }
    QJsonObject pins = pinsJson(state.pins);
    pins["held"] = cellsJson(state.newPins);
    pins["roles"] = roles;
    QJsonObject json{{"kind", state.kind},
                     {"version", state.version},
                     {"values", valuesJson(state, relative)},
                     {"data", withPlainTexts(state.data)},
                     {"plane", planeNames()[static_cast<int>(state.grid.plane)]},
                     {"cellSize", state.grid.cellSize},
                     {"output", state.digest},
                     {"pins", pins}};
    QJsonObject layers;
    for (const auto& [prefab, layer] : state.layers) {
        layers[prefab] = layer;
    }
    Objects pieces;
    for (const PieceEdit& edit : state.pieceEdits) {
        pieces.insert(pieces.end(), {edit.generated, edit.edited()});
    }
    putIf(json, state.place.at != Cell(), "at", QJsonArray{state.place.at.u, state.place.at.v});
    putIf(json, state.place.tileSize != 1, "tileSize", state.place.tileSize);
    putIf(json, state.isHidden, "hidden", true);
    putIf(json, state.isAdded, "added", true);
    putIf(json, state.elevation != 0, "elevation", exactValue(state.elevation));
    putIf(json, !state.sites.empty(), "sites", rectanglesJson(state.sites));
    putIf(json, !state.detachedSites.empty(), "detachedSites", rectanglesJson(state.detachedSites));
    putIf(json, !state.bystanders.empty(), "bystanders", recordsJson(state.bystanders));
    putIf(json, state.plannedPins.has_value(), "plannedPins", pinsJson(state.plannedPins.value_or(Pins())));
    putIf(json, !pieces.empty(), "editedPieces", recordsJson(pieces));
    putIf(json, !layers.isEmpty(), "layers", layers);
    putIf(json, !state.newOwnPins.empty(), "heldOwnCells", cellsJson(state.newOwnPins));
    return json;
}

bool fitsVersionOne(const RecipeState& state, const QJsonObject& json) {
    constexpr qsizetype versionOneMembers = 8;
    return state.name == state.kind && json.size() == versionOneMembers &&
           (state.pins.inLevelCells || state.pins.isEmpty());
}

Result<RecipeState> stateFrom(const QJsonObject& json, const Grid& levelGrid, int fileVersion,
                              const PathChange& absolute) {
    RecipeState state{json["kind"].toString(), json["version"].toInt(1)};
    const Recipe* recipe = findRecipe(state.kind);
    if (!recipe || state.version > recipe->version) {
        return fail(QString("this Levelweft does not know version %1 of the recipe \"%2\"")
                        .arg(state.version)
                        .arg(state.kind));
    }
    StateReader read;
    const QJsonObject values = valuesWithPaths(state.kind, json["values"].toObject(), absolute);
    state.values = read(Values(values).completed(recipe->parameters));
    for (const Parameter& parameter : recipe->parameters) {
        if (!values.contains(parameter.name)) {
            state.omittedDefaults += parameter.name;
        }
    }
    state.data = json["data"].toObject();
    state.grid = read(withSettings({.grid = levelGrid}, Values(json))).grid;
    state.name = state.kind;
    state.place = {{cellNumber(json["at"][0]), cellNumber(json["at"][1])},
                   std::clamp(json["tileSize"].toInt(), 1, limits::tileSize)};
    state.isHidden = json["hidden"].toBool();
    state.isAdded = json["added"].toBool();
    state.elevation = typedValue(json["elevation"].toDouble());
    state.sites = rectanglesFrom(json["sites"]);
    state.detachedSites = rectanglesFrom(json["detachedSites"]);
    state.bystanders = read(recordsFrom(json["bystanders"]));
    state.pins = read.pins(json["pins"]);
    state.pins.inLevelCells =
        !state.pins.isEmpty() && (fileVersion == 1 || json["pinsInLevelCells"].toBool());
    if (json.contains("plannedPins")) {
        state.plannedPins = read.pins(json["plannedPins"]);
    }
    const Objects pieces = read(recordsFrom(json["editedPieces"]));
    for (std::size_t at = 0; at + 1 < pieces.size(); at += 2) {
        state.pieceEdits.push_back({pieces[at], pieces[at + 1].fields});
    }
    for (const auto entry : json["pins"]["roles"].toArray()) {
        // A hand-typed level may use names that a palette cannot hold. Skipping those is safe, since they are
        // decor.
        if (const Result<Prefab> prefab = prefabFromJson(entry.toObject(), {})) {
            state.roles.prefabs.push_back({.name = prefab->name, .role = prefab->role, .link = prefab->link});
        }
    }
    const QJsonObject layers = json["layers"].toObject();
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        state.layers[layer.key()] = layer.value().toString();
    }
    state.digest = json["output"].toString();
    state.newPins = read(cellsFrom(json["pins"]["held"]));
    state.newOwnPins = read(cellsFrom(json["heldOwnCells"]));
    return read.error ? Result<RecipeState>(fail(*read.error)) : state;
}

} // namespace levelweft
