#include "core/model/palette_json.h"

#include "core/base/decimal.h"
#include "core/base/json.h"

#include <QColor>
#include <QDir>
#include <QJsonArray>

namespace levelweft {
namespace {

constexpr int paletteVersion = 1;

/// A list of strings, where one alone may stand without brackets.
QStringList textsOf(const QJsonValue& value) {
    return value.toVariant().toStringList();
}

QJsonArray colorsJson(const std::vector<QRgb>& colors) {
    QJsonArray texts;
    for (const QRgb color : colors) {
        texts += QColor(color).name();
    }
    return texts;
}

} // namespace

Result<std::vector<QRgb>> colorsOf(const QStringList& texts) {
    std::vector<QRgb> colors;
    for (const QString& text : texts) {
        // QColor would read #rrggbbaa as #aarrggbb.
        const QColor color = QColor::fromString(text.size() == 9 && text[0] == '#' ? text.left(7) : text);
        if (!color.isValid()) {
            return fail(QString("\"%1\" is not a color; write #rrggbb").arg(text));
        }
        colors.push_back(color.rgb());
    }
    return colors;
}

Result<Prefab> prefabFromJson(const QJsonObject& json, const QString& folder) {
    const QString name = json["name"].toString();
    const auto refuse = [&](const QString& cause) {
        return fail(QString("prefab \"%1\": %2").arg(name, cause));
    };
    if (const QString problem = Name::problemWith(name); !problem.isEmpty()) {
        return refuse(problem);
    }
    Prefab prefab{.name = Name(name)};
    const auto colors = colorsOf(textsOf(json["color"]) + textsOf(json["colors"]));
    if (!colors) {
        return refuse(colors.error().cause);
    }
    prefab.colors = *colors;
    const qsizetype role = roleNames().indexOf(json["role"].toString("decor").toLower());
    if (role < 0) {
        return refuse("the role must be one of " + roleNames().join(", "));
    }
    prefab.role = static_cast<Role>(role);
    prefab.art = json["art"].toString(prefab.art);
    if (const QString sprite = json["sprite"].toString(); !sprite.isEmpty()) {
        prefab.sprite = QDir::cleanPath(QDir(folder).absoluteFilePath(sprite));
    }
    prefab.layer = json["layer"].toString(prefab.layer);
    prefab.link = json["link"].toString();
    for (int axis = 0; axis < 3; ++axis) {
        prefab.rotation[axis] = typedValue(json["rotation"][axis].toDouble());
    }
    prefab.height = typedValue(json["height"].toDouble());
    prefab.selectors = textsOf(json["selectors"]);
    prefab.placing = json["placing"].toString();
    return prefab;
}

QJsonObject prefabToJson(const Prefab& prefab, const QString& folder) {
    QJsonObject json{{"name", prefab.name.text()}, {"role", roleNames()[static_cast<int>(prefab.role)]}};
    const Prefab plain;
    const auto putIf = [&](bool differs, const char* key, const QJsonValue& value) {
        if (differs) {
            json[key] = value;
        }
    };
    const Vec3 turn = prefab.rotation;
    putIf(!prefab.colors.empty(), "colors", colorsJson(prefab.colors));
    putIf(prefab.art != plain.art, "art", prefab.art);
    putIf(!prefab.sprite.isEmpty(), "sprite", QDir(folder).relativeFilePath(prefab.sprite));
    putIf(prefab.layer != plain.layer, "layer", prefab.layer);
    putIf(!prefab.link.isEmpty(), "link", prefab.link);
    putIf(turn != Vec3{}, "rotation", QJsonArray{exactValue(turn.x), exactValue(turn.y), exactValue(turn.z)});
    putIf(prefab.height != 0, "height", exactValue(prefab.height));
    putIf(!prefab.selectors.isEmpty(), "selectors", QJsonArray::fromStringList(prefab.selectors));
    putIf(!prefab.placing.isEmpty(), "placing", prefab.placing);
    return json;
}

Result<Palette> parsePalette(const QByteArray& json, const QString& folder) {
    const Result<QJsonObject> parsed = parseVersionedJson(json, paletteVersion);
    if (!parsed) {
        return fail(parsed.error());
    }
    const QJsonObject& root = *parsed;
    if (!root["prefabs"].isArray()) {
        return fail("a palette needs a list called \"prefabs\"");
    }
    Palette palette;
    if (root.contains("layers")) {
        palette.layers = textsOf(root["layers"]);
    }
    for (const auto entry : root["prefabs"].toArray()) {
        const Result<Prefab> prefab = prefabFromJson(entry.toObject(), folder);
        if (!prefab) {
            return fail(prefab.error());
        }
        if (palette.find(prefab->name)) {
            return fail(QString("prefab \"%1\" is listed twice").arg(prefab->name.text()));
        }
        palette.put(*prefab);
    }
    palette.ignoredSelectors = textsOf(root["ignoredSelectors"]);
    return colorsOf(textsOf(root["ignoredColors"])).map([&](const std::vector<QRgb>& colors) {
        palette.ignoredColors = colors;
        return palette;
    });
}

QByteArray paletteJson(const Palette& palette, const QString& folder) {
    QJsonArray prefabs;
    for (const Prefab& prefab : palette.prefabs) {
        prefabs += prefabToJson(prefab, folder);
    }
    return lineOrientedJson({{"version", paletteVersion},
                             {"layers", QJsonArray::fromStringList(palette.layers)},
                             {"ignoredColors", colorsJson(palette.ignoredColors)},
                             {"ignoredSelectors", QJsonArray::fromStringList(palette.ignoredSelectors)},
                             {"prefabs", prefabs}});
}

} // namespace levelweft
