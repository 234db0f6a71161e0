#include "core/model/dressing/rule_json.h"

#include "core/model/json_members.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr QLatin1StringView unwantedPrefix("not:");

const QStringList& staggerNames() {
    static const QStringList names = {"none", "rows", "columns"};
    return names;
}

/// Reads a JSON object's members into variables, which keep their values where a member is missing. The first
/// error is stored in `problem`.
class MemberReader {
public:
    MemberReader(const QJsonValue& json, QString& problem) : rest_(json.toObject()), problem_(problem) {
        require(json.isObject(), "an entry", "an object in braces");
    }

    void read(const char* key, bool& flag) {
        flag = take(key, QJsonValue::Bool, "true or false").toBool(flag);
    }
    void read(const char* key, double& number) {
        number = take(key, QJsonValue::Double, "a number").toDouble(number);
    }
    void read(const char* key, int& number) {
        const QJsonValue value = take(key, QJsonValue::Double, "a whole number");
        require(!value.isDouble() || value.toInt() == value.toDouble(), key, "a whole number");
        number = value.toInt(number);
    }
    void read(const char* key, QString& text) { text = take(key, QJsonValue::String, "text").toString(text); }
    void read(const char* key, QPointF& pair) {
        const std::optional<QPointF> given = pairOf(rest_.take(QLatin1StringView(key)), pair);
        require(given.has_value(), key, "two numbers");
        pair = given.value_or(pair);
    }
    void read(const char* key, QPoint& pair) {
        QPointF given = pair;
        read(key, given);
        const bool isSmall = given.manhattanLength() < 1e6;
        pair = isSmall ? given.toPoint() : pair;
        require(isSmall && given == QPointF(pair), key, "two whole numbers below a million");
    }
    QJsonArray list(const char* key) { return take(key, QJsonValue::Array, "a list").toArray(); }
    QJsonValue take(const char* key, QJsonValue::Type type, const char* wanted) {
        const QJsonValue value = rest_.take(QLatin1StringView(key));
        require(value.isUndefined() || value.type() == type, key, wanted);
        return value;
    }
    void require(bool holds, const char* key, const char* wanted) {
        if (!holds && problem_.isEmpty()) {
            problem_ = QString("%1 must be %2").arg(key, wanted);
        }
    }
    const QJsonObject& rest() const { return rest_; }

private:
    QJsonObject rest_;
    QString& problem_;
};

RulePart partFrom(const QJsonValue& json, QString& problem) {
    MemberReader members(json.isString() ? QJsonObject{{"prefab", json}} : json, problem);
    RulePart part;
    QString prefab;
    QString fields;
    members.read("prefab", prefab);
    members.read("at", part.at);
    members.read("turn", part.turn);
    members.read("lift", part.lift);
    members.read("fields", fields);
    part.prefab = Name(prefab);
    part.fields = Fields(fields.toStdString());
    return part;
}

QJsonValue partJson(const RulePart& part) {
    QJsonObject json{{"prefab", part.prefab.text()}};
    putIf(json, !part.at.isNull(), "at", pairJson(part.at));
    putIf(json, part.turn != 0, "turn", part.turn);
    putIf(json, part.lift != 0, "lift", part.lift);
    putIf(json, !part.fields.isEmpty(), "fields", QString::fromUtf8(QByteArrayView(part.fields.view())));
    return json.size() == 1 ? json.value("prefab") : QJsonValue(json);
}

/// A variant of one part with default settings may be written as that part alone.
RuleVariant variantFrom(const QJsonValue& json, QString& problem) {
    const bool isOnePart = json.isString() || json["prefab"].isString();
    MemberReader members(isOnePart ? QJsonObject{{"parts", QJsonArray{json}}} : json, problem);
    RuleVariant variant;
    for (const auto part : members.list("parts")) {
        variant.parts.push_back(partFrom(part, problem));
    }
    members.read("weight", variant.weight);
    members.read("opaque", variant.isOpaque);
    return variant;
}

QJsonValue variantJson(const RuleVariant& variant) {
    QJsonArray parts;
    for (const RulePart& part : variant.parts) {
        parts.append(partJson(part));
    }
    QJsonObject json{{"parts", parts}};
    putIf(json, variant.weight != 1, "weight", variant.weight);
    putIf(json, variant.isOpaque, "opaque", true);
    return json.size() == 1 && parts.size() == 1 ? parts.at(0) : QJsonValue(json);
}

DressingRule ruleFrom(const QJsonValue& json, int place, QString& problem) {
    MemberReader members(json, problem);
    DressingRule rule{.id = place};
    members.read("id", rule.id);
    members.read("name", rule.name);
    members.read("group", rule.group);
    members.read("active", rule.isActive);
    for (const QJsonValue term : members.list("pattern")) {
        const QString what = term[2].toString();
        members.require(term[0].toInt() == term[0].toDouble(0.5) &&
                            term[1].toInt() == term[1].toDouble(0.5) && term[2].isString(),
                        "each entry of the pattern", "like [0, -1, \"Wall\"]");
        const bool isWanted = !what.startsWith(unwantedPrefix);
        rule.pattern.push_back(
            {{term[0].toInt(), term[1].toInt()}, what.mid(isWanted ? 0 : unwantedPrefix.size()), isWanted});
    }
    if (const QJsonValue outside = members.take("outside", QJsonValue::String, "text"); outside.isString()) {
        rule.outside = Name(outside.toString());
    }
    members.read("mirrorX", rule.mirrorsX);
    members.read("mirrorY", rule.mirrorsY);
    members.read("turns", rule.turns);
    members.read("chance", rule.chance);
    members.read("spacing", rule.spacing);
    members.read("phase", rule.phase);
    QString stagger = staggerNames().first();
    members.read("stagger", stagger);
    members.require(staggerNames().contains(stagger), "stagger", "none, rows or columns");
    rule.stagger =
        static_cast<DressingRule::Stagger>(std::max<qsizetype>(staggerNames().indexOf(stagger), 0));
    if (const QJsonValue noise = members.take("noise", QJsonValue::Object, "an object"); noise.isObject()) {
        MemberReader settings(noise, problem);
        RuleNoise& read = rule.noise.emplace();
        settings.read("seed", read.seed);
        settings.read("scale", read.scale);
        settings.read("octaves", read.octaves);
    }
    for (const auto variant : members.list("place")) {
        rule.variants.push_back(variantFrom(variant, problem));
    }
    members.read("offset", rule.offset);
    members.read("scatterFrom", rule.scatterFrom);
    members.read("scatterTo", rule.scatterTo);
    members.read("stops", rule.stops);
    members.read("reserves", rule.reserves);
    members.read("followsObject", rule.followsObject);
    members.read("fitsSteps", rule.fitsSteps);
    members.read("stackHeight", rule.stackHeight);
    rule.extraJson = members.rest();
    return rule;
}

QJsonObject ruleJson(const DressingRule& rule) {
    QJsonArray pattern;
    for (const RuleTerm& term : rule.pattern) {
        pattern.append(
            QJsonArray{term.at.x(), term.at.y(), term.isWanted ? term.what : unwantedPrefix + term.what});
    }
    QJsonArray variants;
    for (const RuleVariant& variant : rule.variants) {
        variants.append(variantJson(variant));
    }
    QJsonObject json = rule.extraJson;
    json["id"] = rule.id;
    json["pattern"] = pattern;
    json["place"] = variants;
    putIf(json, !rule.name.isEmpty(), "name", rule.name);
    putIf(json, !rule.group.isEmpty(), "group", rule.group);
    putIf(json, !rule.isActive, "active", false);
    putIf(json, rule.outside.has_value(), "outside", rule.outside.value_or(Name()).text());
    putIf(json, rule.mirrorsX, "mirrorX", true);
    putIf(json, rule.mirrorsY, "mirrorY", true);
    putIf(json, rule.turns, "turns", true);
    putIf(json, rule.chance != 1, "chance", rule.chance);
    putIf(json, rule.spacing != QPoint(1, 1), "spacing", pairJson(rule.spacing));
    putIf(json, !rule.phase.isNull(), "phase", pairJson(rule.phase));
    putIf(json, rule.stagger != DressingRule::Aligned, "stagger", staggerNames()[rule.stagger]);
    if (const std::optional<RuleNoise>& noise = rule.noise) {
        json["noise"] =
            QJsonObject{{"seed", noise->seed}, {"scale", noise->scale}, {"octaves", noise->octaves}};
    }
    putIf(json, !rule.offset.isNull(), "offset", pairJson(rule.offset));
    putIf(json, !rule.scatterFrom.isNull(), "scatterFrom", pairJson(rule.scatterFrom));
    putIf(json, !rule.scatterTo.isNull(), "scatterTo", pairJson(rule.scatterTo));
    putIf(json, !rule.stops, "stops", false);
    putIf(json, rule.reserves, "reserves", true);
    putIf(json, rule.followsObject, "followsObject", true);
    putIf(json, rule.fitsSteps, "fitsSteps", true);
    putIf(json, rule.stackHeight != 0, "stackHeight", rule.stackHeight);
    return json;
}

} // namespace

Result<RuleSet> ruleSetFromJson(const QString& layer, const QJsonValue& json) {
    QString problem;
    MemberReader members(json, problem);
    RuleSet set{.layer = layer};
    for (const auto entry : members.list("groups")) {
        MemberReader settings(entry, problem);
        RuleGroup& group = set.groups.emplace_back();
        settings.read("name", group.name);
        settings.read("active", group.isActive);
        settings.read("optional", group.isOptional);
    }
    const QJsonObject prefabGroups = members.take("prefabGroups", QJsonValue::Object, "an object").toObject();
    for (const QString& name : prefabGroups.keys()) {
        set.prefabGroups[name] = prefabGroups[name].toVariant().toStringList();
    }
    set.hides = QJsonValue(members.list("hides")).toVariant().toStringList();
    members.read("cellSize", set.cellSize);
    members.read("pixels", set.pixels);
    members.read("shift", set.shift);
    members.read("modelGrid", set.modelGrid);
    members.read("staysInLevel", set.staysInLevel);
    members.read("ordersByDepth", set.ordersByDepth);
    set.setup = members.take("setup", QJsonValue::Object, "an object").toObject();
    const QJsonArray rules = members.list("rules");
    for (int place = 1; place <= rules.size() && problem.isEmpty(); ++place) {
        set.rules.push_back(ruleFrom(rules[place - 1], place, problem));
        problem = problem.isEmpty() ? problem : QString("rule %1: %2").arg(place).arg(problem);
    }
    set.extraJson = members.rest();
    problem = problem.isEmpty() ? set.problem() : problem;
    if (!problem.isEmpty()) {
        return fail(QString("dressing \"%1\": %2").arg(layer, problem));
    }
    return set;
}

QJsonObject ruleSetToJson(const RuleSet& set) {
    QJsonArray rules;
    for (const DressingRule& rule : set.rules) {
        rules += ruleJson(rule);
    }
    QJsonArray groups;
    for (const RuleGroup& group : set.groups) {
        QJsonObject entry{{"name", group.name}};
        putIf(entry, !group.isActive, "active", false);
        putIf(entry, group.isOptional, "optional", true);
        groups += entry;
    }
    QJsonObject prefabGroups;
    for (const auto [name, members] : set.prefabGroups.asKeyValueRange()) {
        prefabGroups[name] = QJsonArray::fromStringList(members);
    }
    const RuleSet plain;
    QJsonObject json = set.extraJson;
    json["rules"] = rules;
    putIf(json, !groups.isEmpty(), "groups", groups);
    putIf(json, !prefabGroups.isEmpty(), "prefabGroups", prefabGroups);
    putIf(json, !set.hides.isEmpty(), "hides", QJsonArray::fromStringList(set.hides));
    putIf(json, set.cellSize != plain.cellSize, "cellSize", set.cellSize);
    putIf(json, set.pixels != plain.pixels, "pixels", set.pixels);
    putIf(json, !set.shift.isNull(), "shift", pairJson(set.shift));
    putIf(json, set.modelGrid != plain.modelGrid, "modelGrid", set.modelGrid);
    putIf(json, set.staysInLevel, "staysInLevel", true);
    putIf(json, !set.ordersByDepth, "ordersByDepth", false);
    putIf(json, !set.setup.isEmpty(), "setup", set.setup);
    return json;
}

} // namespace levelweft
