#include "core/format/ldtk/auto_layers.h"

#include "core/base/decimal.h"
#include "core/model/dressing/rule_json.h"
#include "core/model/dressing/rule_set.h"

#include <QCryptographicHash>
#include <QJsonDocument>

namespace levelweft::ldtk {
namespace {

/// In an LDtk pattern, `anyValue` matches every value but the empty one, and (g + 1) * 1000 matches the
/// values of group g.
constexpr int anyValue = 1'000'001;
constexpr int groupValueStep = 1000;
constexpr QLatin1StringView ruleOriginMember("ldtk");
/// Holds a hash of the set as it was last imported.
constexpr QLatin1StringView importedRulesMember("ldtkRules");

/// The names of a layer's groups of rules, in order and made unique.
QStringList groupNamesOf(const QJsonValue& layerDefinition) {
    QStringList names;
    for (const QJsonValue group : layerDefinition["autoRuleGroups"].toArray()) {
        const QString wanted = group["name"].toString().simplified();
        QString name = wanted;
        for (int number = 2; name.isEmpty() || names.contains(name); ++number) {
            name = (wanted + ' ' + QString::number(number)).trimmed();
        }
        names += name;
    }
    return names;
}

/// Converts the rules of one LDtk layer, drawn with one tileset, into a `RuleSet`.
class RuleSetMaker {
public:
    RuleSetMaker(const ProjectFile& project, ProjectArt& art, const ProjectPrefabs& prefabs,
                 const QJsonValue& layer, const QJsonValue& tilesetUid, const Tileset& tileset)
        : project_(project), art_(art), prefabs_(prefabs), layer_(layer),
          source_(layer["type"] == "IntGrid"
                      ? layer
                      : QJsonValue(project.definition("layers", layer["autoSourceLayerDefUid"]))),
          tilesetUid_(tilesetUid), tileset_(tileset), grid_(layer["gridSize"].toInt()) {}

    RuleSet make() {
        set_.cellSize = static_cast<double>(grid_) / project_.cellPixels;
        set_.pixels = grid_;
        set_.shift = tileAnchorOf(layer_, tileset_, project_.cellPixels) / grid_ - QPointF(0.5, 0.5);
        set_.staysInLevel = true;
        set_.hides = layer_["type"] == "IntGrid" ? prefabsOfGroup({}) : QStringList();
        const QStringList names = groupNamesOf(layer_);
        for (qsizetype at = 0; const QJsonValue group : layer_["autoRuleGroups"].toArray()) {
            const bool needsBiome =
                group["active"].toBool() && !group["requiredBiomeValues"].toArray().isEmpty();
            set_.groups.push_back(
                {names[at], group["active"].toBool(), group["isOptional"].toBool() || needsBiome});
            for (const QJsonValue rule : group["rules"].toArray()) {
                set_.rules.push_back(ruleOf(rule, names[at]));
            }
            ++at;
        }
        return set_;
    }

private:
    /// The prefabs for the source layer's values in one group, or for all its values when no group is given.
    QStringList prefabsOfGroup(std::optional<int> groupUid) const {
        QStringList names;
        for (const QJsonValue value : source_["intGridValues"].toArray()) {
            if (!groupUid || value["groupUid"].toInt() == *groupUid) {
                names += prefabs_.ofValue(source_, value["value"].toInt()).text();
            }
        }
        return names;
    }

    QString termFor(int value) {
        if (value < groupValueStep) {
            return prefabs_.ofValue(source_, value).text();
        }
        const int uid = value / groupValueStep - 1;
        QString name = value == anyValue ? "Any value" : "Group " + QString::number(uid);
        for (const QJsonValue group : source_["intGridValuesGroups"].toArray()) {
            if (value != anyValue && group["uid"].toInt() == uid &&
                !group["identifier"].toString().isEmpty()) {
                name = group["identifier"].toString();
            }
        }
        set_.prefabGroups[name] = prefabsOfGroup(value == anyValue ? std::nullopt : std::optional(uid));
        return "group:" + name;
    }

    std::vector<RuleTerm> patternOf(const QJsonValue& rule) {
        std::vector<RuleTerm> terms;
        const int size = std::max(rule["size"].toInt(), 1);
        for (int at = 0; const QJsonValue entry : rule["pattern"].toArray()) {
            if (const int value = std::max(entry.toInt(), -anyValue); value != 0) {
                terms.push_back(
                    {{at % size - size / 2, at / size - size / 2}, termFor(std::abs(value)), value > 0});
            }
            ++at;
        }
        if (const QJsonObject killer =
                project_.definition("layers", layer_["autoTilesKilledByOtherLayerUid"]);
            !killer.isEmpty()) {
            terms.push_back({{}, "layer:" + layerNameFor(killer), false});
        }
        return terms;
    }

    /// Before LDtk 1.5 a rule had one list: its choices, or else the tiles of its one stamp.
    static QJsonArray tileListsOf(const QJsonValue& rule) {
        if (rule["tileRectsIds"].isArray()) {
            return rule["tileRectsIds"].toArray();
        }
        QJsonArray lists;
        for (const QJsonValue id :
             rule["tileMode"] == "Stamp" ? QJsonArray() << rule["tileIds"] : rule["tileIds"].toArray()) {
            lists.append(id.isArray() ? id.toArray() : QJsonArray() << id);
        }
        return lists;
    }

    RuleVariant variantOf(const QJsonValue& rule, const QJsonArray& ids, bool staysInCell) {
        const auto placeOf = [columns = std::max(tileset_.columns(), 1)](const QJsonValue& id) {
            return QPoint(id.toInt() % columns, id.toInt() / columns);
        };
        QRect block;
        for (const QJsonValue id : ids) {
            block |= QRect(placeOf(id), QSize(1, 1));
        }
        const auto along = [&](int fromEdge, int length, const char* pivot, const char* layerPivot) {
            const double cells =
                fromEdge - rule[pivot].toDouble() * (length - 1) + layer_[layerPivot].toDouble();
            return rule["tileMode"] == "Stamp" ? std::trunc(cells * grid_) / grid_ : 0;
        };
        const double alpha = rule["alpha"].toDouble(1);
        RuleVariant variant;
        for (const QJsonValue id : ids) {
            const QPoint place = placeOf(id) - block.topLeft();
            variant.parts.push_back({.prefab = tileset_.prefabName(id.toInt()),
                                     .at = {along(place.x(), block.width(), "pivotX", "tilePivotX"),
                                            along(place.y(), block.height(), "pivotY", "tilePivotY")},
                                     .fields = withTileOpacity({}, alpha)});
            variant.isOpaque =
                variant.isOpaque || (staysInCell && alpha >= 1 && art_.isOpaque(tilesetUid_, id.toInt()));
        }
        return variant;
    }

    DressingRule ruleOf(const QJsonValue& json, const QString& group) {
        const auto pair = [&](const char* x, const char* y, int absent = 0) {
            return QPoint(json[x].toInt(absent), json[y].toInt(absent));
        };
        DressingRule rule{.id = json["uid"].toInt(),
                          .group = group,
                          .isActive = json["active"].toBool(true),
                          .pattern = patternOf(json),
                          .mirrorsX = json["flipX"].toBool(),
                          .mirrorsY = json["flipY"].toBool(),
                          .chance = std::clamp(json["chance"].toDouble(1), 0.0, 1.0),
                          .spacing = pair("xModulo", "yModulo", 1),
                          .phase = pair("xOffset", "yOffset"),
                          .offset = pair("tileXOffset", "tileYOffset"),
                          .scatterFrom = pair("tileRandomXMin", "tileRandomYMin"),
                          .scatterTo = pair("tileRandomXMax", "tileRandomYMax"),
                          .stops = json["breakOnMatch"].toBool(true)};
        if (const QJsonValue outside = json["outOfBoundsValue"]; outside.isDouble()) {
            rule.outside = outside.toInt() == 0 ? Name() : prefabs_.ofValue(source_, outside.toInt());
        }
        if (json["checker"] == "Horizontal" || json["checker"] == "Vertical") {
            rule.stagger = json["checker"] == "Horizontal" ? DressingRule::Rows : DressingRule::Columns;
        }
        if (json["perlinActive"].toBool()) {
            rule.noise = RuleNoise{static_cast<int>(std::clamp(json["perlinSeed"].toDouble(), -2e9, 2e9)),
                                   json["perlinScale"].toDouble(), json["perlinOctaves"].toInt()};
        }
        const bool staysInCell = rule.offset.isNull() && rule.scatterFrom.isNull() && rule.scatterTo.isNull();
        for (const QJsonValue ids : tileListsOf(json)) {
            rule.variants.push_back(variantOf(json, ids.toArray(), staysInCell));
        }
        return rule;
    }

    const ProjectFile& project_;
    ProjectArt& art_;
    const ProjectPrefabs& prefabs_;
    QJsonValue layer_;
    /// The IntGrid layer that the rules look at.
    QJsonValue source_;
    QJsonValue tilesetUid_;
    const Tileset& tileset_;
    int grid_;
    RuleSet set_;
};

/// The level's values of the layer's biome field. Empty when the level has no such field.
std::optional<QJsonArray> biomesOf(const QJsonValue& level, const QJsonValue& layerDefinition) {
    for (const QJsonValue field : level["fieldInstances"].toArray()) {
        if (field["defUid"].isDouble() && field["defUid"] == layerDefinition["biomeFieldUid"]) {
            return field["__value"].isArray() ? field["__value"].toArray() : QJsonArray() << field["__value"];
        }
    }
    return std::nullopt;
}

} // namespace

QPointF tileAnchorOf(const QJsonValue& layerDefinition, const Tileset& tileset, int cellPixels) {
    const int side = tileset.tileSize.height();
    const QPointF pivot(layerDefinition["tilePivotX"].toDouble(), layerDefinition["tilePivotY"].toDouble());
    return pivot * (layerDefinition["gridSize"].toInt() - side) +
           QPointF(cellPixels / 2.0, side - cellPixels / 2.0);
}

Fields withTileOpacity(const Fields& fields, double alpha) {
    return alpha < 1 ? fields.with("tileOpacity", decimal(typedValue(std::max(alpha, 0.0)))) : fields;
}

QString AutoLayers::freeArtLayer(const QJsonValue& layerDefinition, const QString& origin) const {
    for (const RuleSet& set : ruleSetsOf(palette_).value_or(RuleSets())) {
        if (set.extraJson[ruleOriginMember] == origin) {
            return set.layer;
        }
    }
    const QString own = layerNameFor(layerDefinition);
    const QStringList taken = palette_.layers + dressingLayersOf(palette_);
    QString name = layerDefinition["type"] == "IntGrid" || taken.contains(own) ? own + " art" : own;
    for (int number = 2; taken.contains(name); ++number) {
        name = own + " art " + QString::number(number);
    }
    return name;
}

Result<QString> AutoLayers::ruleSetFor(const QJsonValue& layerDefinition, const QJsonValue& tilesetUid) {
    const bool hasSource =
        layerDefinition["type"] == "IntGrid" || layerDefinition["autoSourceLayerDefUid"].isDouble();
    const Tileset* tileset = hasSource && !layerDefinition["autoRuleGroups"].toArray().isEmpty()
                                 ? art_.tileset(tilesetUid)
                                 : nullptr;
    if (!tileset) {
        return QString();
    }
    const std::pair uids(layerDefinition["uid"].toInt(), tilesetUid.toInt());
    if (const auto known = artLayers_.find(uids); known != artLayers_.end()) {
        return known->second;
    }
    RuleSet set = RuleSetMaker(project_, art_, prefabs_, layerDefinition, tilesetUid, *tileset).make();
    const QString origin = project_.identity + QString(" %1 %2").arg(uids.first).arg(uids.second);
    const QByteArray json = QJsonDocument(ruleSetToJson(set)).toJson();
    const QJsonValue hash =
        QString::fromLatin1(QCryptographicHash::hash(json, QCryptographicHash::Md5).toHex().left(12));
    set.layer = freeArtLayer(layerDefinition, origin);
    set.extraJson[importedRulesMember] = hash;
    set.extraJson[ruleOriginMember] = origin;
    if (const QString problem = set.problem(); !problem.isEmpty()) {
        return fail(QString("layer \"%1\": %2").arg(layerNameFor(layerDefinition), problem));
    }
    // Rules that have not changed in LDtk keep the edits that were made to them here.
    if (std::ranges::none_of(ruleSetsOf(palette_).value_or(RuleSets()), [&](const RuleSet& earlier) {
            return earlier.layer == set.layer && earlier.extraJson[importedRulesMember] == hash;
        })) {
        putRuleSet(palette_, set);
    }
    return artLayers_[uids] = set.layer;
}

LayerDressing AutoLayers::dressingFor(const QJsonValue& level, const QJsonValue& layer) const {
    const QJsonValue definition = project_.definition("layers", layer["layerDefUid"]);
    const int grid = definition["gridSize"].toInt();
    LayerDressing dressing{
        .seed = layer["seed"].toInt(),
        .size = {(level["pxWid"].toInt() + grid - 1) / grid, (level["pxHei"].toInt() + grid - 1) / grid}};
    const std::optional<QJsonArray> biomes = biomesOf(level, definition);
    const QStringList names = groupNamesOf(definition);
    for (qsizetype at = 0; const QJsonValue group : definition["autoRuleGroups"].toArray()) {
        const QJsonArray required =
            group["active"].toBool() ? group["requiredBiomeValues"].toArray() : QJsonArray();
        bool isOn = layer["optionalRules"].toArray().contains(group["uid"]) ||
                    (!required.isEmpty() && !group["isOptional"].toBool());
        if (biomes && !required.isEmpty()) {
            const auto matches =
                std::count_if(required.begin(), required.end(),
                              [&](const QJsonValue& biome) { return biomes->contains(biome); });
            isOn = group["biomeRequirementMode"].toInt() == 1 ? matches == required.size() : matches > 0;
        }
        if (isOn) {
            dressing.groups += names[at];
        }
        ++at;
    }
    return dressing;
}

} // namespace levelweft::ldtk
