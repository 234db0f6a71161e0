#include "core/model/stage.h"

#include "core/model/json_members.h"

#include <QColor>

namespace levelweft {
namespace {

constexpr QLatin1StringView stageSection("stage");
/// Each image layer is a section of its own, since a section holds one path.
constexpr QLatin1StringView imageSectionPrefix("image:");

std::optional<QRgb> stageColorOf(const QJsonValue& value) {
    const QColor color = QColor::fromString(value.toString());
    return color.isValid() ? std::optional(color.rgba()) : std::nullopt;
}

void putStageColor(QJsonObject& json, const char* key, std::optional<QRgb> color) {
    if (color) {
        json[key] = QColor::fromRgba(*color).name(qAlpha(*color) == 255 ? QColor::HexRgb : QColor::HexArgb);
    }
}

} // namespace

Area Stage::area(const Grid& grid) const {
    if (size.isEmpty()) {
        return {};
    }
    Area covered =
        grid.areaOf(corner).united(grid.areaOf(corner + Cell{size.width() - 1, size.height() - 1}));
    if (trim.width() < cellPixels.width() && trim.height() < cellPixels.height()) {
        covered.right -= grid.cellSize * trim.width() / cellPixels.width();
        covered.bottom += grid.cellSize * trim.height() / cellPixels.height();
    }
    return covered;
}

LayerStates Stage::layerStates() const {
    LayerStates states;
    for (const QString& layer : hiddenLayers) {
        states[layer].visible = false;
    }
    return states;
}

Stage stageOf(const Level& level) {
    const QJsonValue json = level.sections[stageSection];
    const auto cell = [&](int axis) {
        return std::clamp(json["corner"][axis].toInt(), -Grid::farthestCell, Grid::farthestCell);
    };
    Stage stage{.size = wholeSizeOf(json["size"]).value_or(QSize()),
                .corner = {cell(0), cell(1)},
                .cellPixels = wholeSizeOf(json["cellPixels"]).value_or(QSize()),
                .background = stageColorOf(json["background"]),
                .screen = wholeSizeOf(json["screen"]).value_or(QSize()),
                .hiddenLayers = json["hiddenLayers"].toVariant().toStringList(),
                .trim = QSize(json["trim"][0].toInt(), json["trim"][1].toInt()).expandedTo({0, 0})};
    for (auto section = level.sections.begin(); section != level.sections.end(); ++section) {
        if (section.key().startsWith(imageSectionPrefix)) {
            const QJsonValue image = section.value();
            stage.images.push_back({section.key().sliced(imageSectionPrefix.size()), image["file"].toString(),
                                    pairOf(image["corner"], {}).value_or(QPointF()),
                                    stageColorOf(image["transparent"]), image["repeatsAcross"].toBool(),
                                    image["repeatsDown"].toBool()});
        }
    }
    return stage;
}

void setStage(Level& level, const Stage& stage) {
    for (const QString& key : level.sections.keys()) {
        if (key == stageSection || key.startsWith(imageSectionPrefix)) {
            level.sections.remove(key);
        }
    }
    QJsonObject json;
    putIf(json, !stage.size.isEmpty(), "size", pairJson(stage.size));
    putIf(json, stage.corner != Cell(), "corner", QJsonArray{stage.corner.u, stage.corner.v});
    putIf(json, !stage.cellPixels.isEmpty(), "cellPixels", pairJson(stage.cellPixels));
    putIf(json, !stage.hiddenLayers.isEmpty(), "hiddenLayers",
          QJsonArray::fromStringList(stage.hiddenLayers));
    putIf(json, !stage.screen.isEmpty(), "screen", pairJson(stage.screen));
    putIf(json, !stage.trim.isNull(), "trim", pairJson(stage.trim));
    putStageColor(json, "background", stage.background);
    if (!json.isEmpty()) {
        level.sections[stageSection] = json;
    }
    for (const ImageLayer& image : stage.images) {
        QJsonObject section{{"file", image.file}, {"corner", pairJson(image.corner)}};
        putStageColor(section, "transparent", image.transparent);
        putIf(section, image.repeatsAcross, "repeatsAcross", true);
        putIf(section, image.repeatsDown, "repeatsDown", true);
        level.sections[imageSectionPrefix + image.layer] = section;
    }
}

} // namespace levelweft
