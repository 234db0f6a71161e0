#include "core/generate/terrain/terrain_line.h"

#include "core/base/decimal.h"
#include "core/model/ground/field.h"

#include <mutex>

namespace levelweft {
namespace {

const QString detailPrefix = QStringLiteral("detail.");

/// The objects that were last searched, and the slots of their lines.
struct LastSearch {
    std::mutex mutex;
    std::pair<ObjectStore, ObjectIds> result;
};

float numberIn(const QString& text) {
    return parseDecimal(text.toStdString()).value_or(0);
}

} // namespace

Name terrainPrefab() {
    static const Name name("Terrain");
    return name;
}

std::optional<TerrainLine> TerrainLine::from(const Object& object) {
    if (object.prefab != terrainPrefab()) {
        return std::nullopt;
    }
    TerrainLine line{object.position};
    for (const auto& [key, value] : object.fields.entries()) {
        if (key == "size") {
            const QStringList parts = value.split(' ', Qt::SkipEmptyParts);
            line.size = {numberIn(parts.value(0)), numberIn(parts.value(1)), numberIn(parts.value(2))};
        } else if (key == "samples") {
            line.samples = value.toInt();
        } else if (key == "sea") {
            line.sea = numberIn(value);
        } else if (key == "heightmap") {
            line.heightmap = value;
        } else if (key == "water") {
            line.water = value;
        } else if (key == "layers") {
            const auto field = [&](const QString& name) {
                return object.fields.value(name).value_or(QString());
            };
            for (const QString& name : value.split(' ', Qt::SkipEmptyParts).mid(0, mostGroundLayers)) {
                line.layers.push_back({name, field("color." + name), field("texture." + name),
                                       numberIn(field("tiling." + name))});
            }
        } else if (key == "splat" + QString::number(line.splats.size())) {
            line.splats += value;
        } else if (key.startsWith(detailPrefix)) {
            line.details.emplace_back(key.mid(detailPrefix.size()), value);
        }
    }
    return line.heightmap.isEmpty() ? std::nullopt : std::optional(line);
}

Object TerrainLine::object() const {
    QStringList fields = {"size=" + decimal(size.x) + ' ' + decimal(size.y) + ' ' + decimal(size.z),
                          "samples=" + QString::number(samples)};
    if (sea > 0) {
        fields += "sea=" + decimal(sea);
    }
    QStringList names;
    for (const Layer& layer : layers) {
        names += layer.name;
    }
    fields += {"heightmap=" + heightmap, "layers=" + names.join(' ')};
    for (qsizetype at = 0; at < splats.size(); ++at) {
        fields += "splat" + QString::number(at) + '=' + splats[at];
    }
    for (const auto& [prefab, path] : details) {
        fields += detailPrefix + prefab + '=' + path;
    }
    if (!water.isEmpty()) {
        fields += "water=" + water;
    }
    for (const Layer& layer : layers) {
        if (!layer.color.isEmpty()) {
            fields += "color." + layer.name + '=' + layer.color;
        }
        if (!layer.texture.isEmpty()) {
            fields += {"texture." + layer.name + '=' + layer.texture,
                       "tiling." + layer.name + '=' + decimal(layer.tiling)};
        }
    }
    return {terrainPrefab(), position, {}, Fields(fields.join(',').toStdString())};
}

Area TerrainLine::area() const {
    return {position.x, position.z, double{position.x} + size.x, double{position.z} + size.z};
}

QStringList TerrainLine::files() const {
    QStringList all = QStringList(heightmap) + splats;
    for (const auto& detail : details) {
        all += detail.second;
    }
    for (const Layer& layer : layers) {
        all += layer.texture;
    }
    all += water;
    all.removeAll(QString());
    return all;
}

bool isTerrainLine(const Object& object) {
    return object.prefab == terrainPrefab() && TerrainLine::from(object);
}

TerrainLines terrainLinesOf(const Level& level) {
    const ObjectStore& objects = level.objects;
    // Only pages that differ from the last store's are searched, so an edit of a huge level stays cheap.
    auto& [mutex, last] = level.assets.part<LastSearch>();
    // The lock is not held during the search, so that a background job never holds up a frame.
    std::unique_lock lock(mutex);
    std::pair<ObjectStore, ObjectIds> known = last;
    lock.unlock();
    const ObjectStore& searched = known.first;
    ObjectIds& found = known.second;
    const Name name = terrainPrefab();
    std::erase_if(found,
                  [&](ObjectId id) { return !objects.sharesPage(searched, id / ObjectStore::pageSize); });
    const auto isTerrain = [&](const Object& object) {
        return object.prefab == name && !object.fields.isEmpty();
    };
    if (searched.isEmpty()) {
        found = objects.idsWhere(isTerrain);
    }
    for (ObjectId first = 0; first < objects.slotCount() && !searched.isEmpty();
         first += ObjectStore::pageSize) {
        if (!objects.sharesPage(searched, first / ObjectStore::pageSize)) {
            for (ObjectId id = first; id < first + ObjectStore::pageSize; ++id) {
                if (isTerrain(objects[id])) {
                    found.push_back(id);
                }
            }
        }
    }
    std::ranges::sort(found);
    std::pair next(objects, found);
    lock.lock();
    std::swap(last, next);
    lock.unlock();
    TerrainLines lines;
    for (const ObjectId id : found) {
        if (auto line = TerrainLine::from(objects[id])) {
            lines.push_back(std::move(*line));
        }
    }
    return lines;
}

} // namespace levelweft
