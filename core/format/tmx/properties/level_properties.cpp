#include "core/format/tmx/properties/level_properties.h"

#include "core/model/layers.h"
#include "core/model/level_settings.h"
#include "core/model/objects/record.h"
#include "core/model/palette/palette_json.h"

#include <QJsonDocument>

namespace levelweft::tmx {
namespace {

void applySettingProperties(XmlFile& xml, const Properties& properties, Level& level) {
    Values settings;
    for (const Parameter& setting : settingParameters()) {
        if (const auto text = properties.find(ownPrefix + setting.name); text != properties.end()) {
            if (const Result<> parsed = settings.parse(settingParameters(), setting.name, *text); !parsed) {
                xml.refuse(ownPrefix + parsed.error().cause);
            }
        }
    }
    level = withSettings(level, settings).value_or(level);
}

void applyLayersProperty(XmlFile& xml, const QString& text, Level& level) {
    const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
    if (const Result<LayerList> layers =
            json.isArray() ? layersFromJson(json.array()) : fail("it is not a JSON list")) {
        setOwnLayers(level, *layers);
    } else {
        xml.refuse(layersProperty + ": " + layers.error().cause);
    }
}

Cell cellInProperty(XmlFile& xml, const Properties& properties, const QString& name) {
    const std::vector<double> numbers = xml.numbersIn(properties, name, 2);
    return Grid().cellAt({numbers[0], numbers[1]});
}

} // namespace

Properties propertiesOfLevel(const Level& level, const MapGeometry& geometry) {
    Properties properties{
        {topLeftProperty, QString("%1,%2").arg(geometry.topLeft.u).arg(geometry.topLeft.v)}};
    if (!level.title.isEmpty()) {
        properties.insert(titleProperty, level.title);
    }
    const QJsonObject settings = storedSettingsOf(level);
    for (const QString& name : settings.keys()) {
        properties.insert(ownPrefix + name, valueText(settings[name]));
    }
    if (const LayerList own = ownLayersOf(level).value_or(LayerList()); !own.names.isEmpty()) {
        properties.insert(layersProperty, QJsonDocument(layersToJson(own)).toJson(QJsonDocument::Compact));
    }
    const Stage stage = stageOf(level);
    QStringList given = {stage.size.isEmpty() ? "" : "size", stage.cellPixels.isEmpty() ? "" : "cellPixels"};
    given.removeAll("");
    if (!given.isEmpty()) {
        properties.insert(givesProperty, given.join(','));
    }
    if (!stage.screen.isEmpty()) {
        properties.insert(screenProperty,
                          QString("%1,%2").arg(stage.screen.width()).arg(stage.screen.height()));
    }
    return properties;
}

void applyLevelProperties(XmlFile& xml, const Properties& properties, QSize mapSize, Level& level,
                          MapGeometry& geometry, Stage& stage) {
    applySettingProperties(xml, properties, level);
    geometry.grid = level.grid;
    if (properties.contains(layersProperty)) {
        applyLayersProperty(xml, properties[layersProperty], level);
    }
    const QString title = properties.value(titleProperty).replace('\n', ' ').replace('\r', ' ').trimmed();
    if (const std::string line = title.toStdString(); !isBlankOrComment(line) && !resemblesRecord(line)) {
        level.title = title;
    }
    if (properties.contains(topLeftProperty)) {
        geometry.topLeft = cellInProperty(xml, properties, topLeftProperty);
    }
    const QStringList given = properties.value(givesProperty).split(',');
    if (given.contains("size")) {
        stage.size = mapSize;
        stage.corner = {geometry.topLeft.u, geometry.topLeft.v - mapSize.height() + 1};
    }
    if (given.contains("cellPixels")) {
        stage.cellPixels = geometry.tileSize.toSize();
    }
    if (properties.contains(screenProperty)) {
        const Cell screen = cellInProperty(xml, properties, screenProperty);
        stage.screen = {screen.u, screen.v};
    }
}

} // namespace levelweft::tmx
