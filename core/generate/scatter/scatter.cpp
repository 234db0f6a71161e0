#include "core/generate/scatter/scatter.h"

#include "core/base/packed_text.h"
#include "core/base/random.h"
#include "core/base/registry.h"
#include "core/generate/scatter/scatter_footing.h"
#include "core/generate/terrain/lists/entry_list.h"
#include "core/model/objects/outline.h"

#include <QJsonArray>
#include <QTransform>
#include <QtEndian>

namespace levelweft {
namespace {

/// The prefabs that a scatter chooses from, with their weights.
struct PrefabMix {
    std::vector<Name> prefabs;
    /// The running total of the weights.
    std::vector<std::uint32_t> upTo;
};

Result<PrefabMix> mixOf(const Values& values) {
    PrefabMix mix;
    for (const QString& part : values.text("prefabs").split(',')) {
        const QString name = part.section('*', 0, 0).trimmed();
        const std::uint32_t weight = part.contains('*') ? part.section('*', 1).trimmed().toUInt() : 1;
        if (!Name::problemWith(name).isEmpty() || weight < 1 || weight > 1000) {
            return fail(
                "prefabs must be names with commas between, each with a weight from 1 to 1000 if you like, "
                "such as TreeOak*3,TreePine");
        }
        mix.prefabs.emplace_back(name);
        mix.upTo.push_back(weight + (mix.upTo.empty() ? 0 : mix.upTo.back()));
    }
    return mix;
}

std::vector<Fields> scalesOf(const Values& values) {
    std::vector<Fields> scales;
    for (const double step : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        const double wanted = values.number("scale") * (1 + step * values.number("variation"));
        const float scale = typedValue(std::max(std::round(wanted * 100), 1.0) / 100);
        scales.push_back(scale == 1 ? Fields() : Fields().withScale({scale, scale, scale}));
    }
    return scales;
}

/// Stores in `state.data` the height of each spot, and how far above it each prefab is placed.
void noteFootings(RecipeState& state, const Surroundings& surroundings) {
    const auto spots = scatterSpotsOf(state.values);
    const Result<PrefabMix> mix = mixOf(state.values);
    if (!spots || !mix) {
        return;
    }
    std::vector<float> heights = footingsOf(*spots, state, surroundings);
    qToLittleEndian<float>(heights.data(), std::ssize(heights), heights.data());
    state.data["heights"] = sharedText(
        packedText({reinterpret_cast<const char*>(heights.data()), std::ssize(heights) * 4}, Packing::Zlib));
    QJsonArray lifts;
    for (const Name prefab : mix->prefabs) {
        lifts += state.grid.plane == Plane::XZ ? surroundings.prefabs[prefab].height : 0;
    }
    state.data["lifts"] = lifts;
}

Result<RecipeOutput> scattered(const RecipeState& state, const PrefabMix& mix,
                               const std::vector<ScatterSpot>& spots) {
    const QByteArray heights =
        unpackedText(withPlainTexts(state.data["heights"]).toString(), Packing::Zlib, std::ssize(spots) * 4);
    if (heights.size() != std::ssize(spots) * 4) {
        return fail("the scatter's heights in the recipe file are damaged");
    }
    const OwnGrid grid = ownGridOf(state);
    const std::vector<Fields> scales = scalesOf(state.values);
    const QJsonArray lifts = state.data["lifts"].toArray();
    const bool isTopDown = state.grid.plane == Plane::XZ;
    const bool turnsAtRandom = !state.values.flag("aligned");
    const int turns = state.values.flag("on-cells") ? 4 : 24;
    RecipeOutput output;
    for (std::size_t at = 0; at < spots.size(); ++at) {
        const auto height = qFromLittleEndian<float>(heights.constData() + at * 4);
        if (!std::isfinite(height) || height == noFooting) {
            continue;
        }
        Random random(spots[at].hash);
        const auto choice =
            std::ranges::upper_bound(mix.upTo, random.below(mix.upTo.back())) - mix.upTo.begin();
        const QPointF world = grid.worldPoint(spots[at].place);
        const QPointF rounded(std::round(world.x() * 1000) / 1000, std::round(world.y() * 1000) / 1000);
        const Fields scale = random.pick(scales);
        const std::uint32_t anyTurn = random.below(turns) * 360 / turns;
        const float turn = turnsAtRandom && isTopDown ? static_cast<float>(anyTurn) : spots[at].turn;
        output.objects.push_back(
            {mix.prefabs[choice],
             state.grid.positionAt(rounded, exactValue(height) + lifts[choice].toDouble()),
             isTopDown ? Vec3{0, turn, 0} : Vec3{0, 0, wrappedDegrees(-turn)}, scale});
    }
    if (output.objects.empty() && !spots.empty()) {
        output.notes +=
            "Nothing was scattered: every place is taken, wet or too steep, or has nothing to stand on.";
    }
    return output;
}

Result<RecipeOutput> generateScatter(const RecipeState& state, const Assets&, const Progress&) {
    return mixOf(state.values).and_then([&](const PrefabMix& mix) {
        return scatterSpotsOf(state.values).and_then([&](const std::vector<ScatterSpot>& spots) {
            return scattered(state, mix, spots);
        });
    });
}

Parameters scatterParameters() {
    const auto upTo = [](double end, Parameter parameter) {
        parameter.sliderMaximum = end;
        return parameter;
    };
    return {
        textSetting("prefabs", "Prefabs", "TreeOak",
                    "Names with commas between. TreeOak*3 makes one three times as likely."),
        {.name = "seed",
         .label = "Seed",
         .initial = 1,
         .maximum = 4294967295.0,
         .help = "Each seed is another arrangement."},
        {.name = "size",
         .label = "Size",
         .type = Parameter::Size,
         .initial = "32x32",
         .minimum = 1,
         .maximum = 4096,
         .sliderMaximum = 256,
         .help = "The cells that it covers."},
        choiceSetting("shape", "Shape", {"rectangle", "ellipse", "outline", "path"},
                      "The last two fill the outline, and follow it."),
        textSetting("outline", "Outline", "", "Points as U V;U V;..., which are stretched over the size."),
        {.name = "outline-size",
         .type = Parameter::Size,
         .initial = "0x0",
         .maximum = 4096,
         .help = "The size at which the outline's points are the recipe's cells. With 0, they fill it."},
        numberSetting("density", "Density", 0.7, 0, 1, "The share of the places that get something."),
        upTo(16,
             numberSetting("spacing", "Spacing", 2, 0.1, 256, "The least distance between two, in cells.")),
        upTo(100, numberSetting("cluster-size", "Cluster size", 0, 0, 4096,
                                "The width of a clump, in cells; 0 spreads them evenly.")),
        upTo(10, numberSetting("scale", "Scale", 1, 0.01, 100, "Their usual scale.")),
        numberSetting("variation", "Variation", 0, 0, 0.9, "The share by which the scale varies."),
        flagSetting("aligned", "Aligned", false, "Turns none at random. Along a path, their X runs with it."),
        flagSetting("on-cells", "On cells", false,
                    "Puts each in the middle of a cell, and turns it by quarters."),
        flagSetting("overlap", "Overlap", false, "Lets them stand on other objects, in water and on roads."),
        textSetting("on", "Only on", "", "A prefab, such as a floor, that each must stand on."),
        numberSetting("max-slope", "Most slope", 35, 0, 90,
                      "Nothing goes on ground steeper than this many degrees.")};
}

const Registration<Recipe> registration([] {
    return Recipe{.order = 60,
                  .kind = scatterKind,
                  .label = "Scatter",
                  .parameters = scatterParameters(),
                  .grid = [](const Values&) { return Grid(); },
                  .ownGrid =
                      [](const RecipeState& state) {
                          return OwnGrid{.level = state.grid,
                                         .origin = QPointF(state.place.at.u, state.place.at.v),
                                         .extent = {QPoint(), state.values.size("size")}};
                      },
                  .generate = generateScatter,
                  .liesOnGround = true,
                  .look = noteFootings};
});

} // namespace

RecipeRequest scatterWithin(RecipeRequest request, const QPolygonF& line, const Grid& grid) {
    const bool isFilled = line.isClosed();
    const double hair = grid.cellSize / 100;
    const QRectF bounds = line.boundingRect().adjusted(hair, hair, -hair, -hair).normalized();
    request.place.at = grid.cellAt(bounds.topLeft());
    const Cell span = grid.cellAt(bounds.bottomRight()) - request.place.at;
    const QString size = QString("%1x%2").arg(span.u + 1).arg(span.v + 1);
    request.values.set("size", size)
        .set("outline-size", size)
        .set("shape", isFilled ? "outline" : "path")
        .set("outline", pointsText(QTransform::fromScale(1 / grid.cellSize, 1 / grid.cellSize)
                                       .map(line)
                                       .translated(-request.place.at.u, -request.place.at.v)));
    if (!isFilled) {
        request.values.set("aligned", true).set("density", 1).set("spacing", 1);
    }
    return request;
}

} // namespace levelweft
