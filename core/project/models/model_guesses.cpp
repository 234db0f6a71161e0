#include "core/project/models/model_guesses.h"

#include "core/model/meshes/model.h"

#include <QRegularExpression>

namespace levelweft {
namespace {

QStringList wordsOf(const QString& name) {
    static const QRegularExpression gap("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    QStringList words = name.section('/', -1).split(gap, Qt::SkipEmptyParts);
    for (QString& word : words) {
        word = word.toLower();
        word.chop(word.endsWith('s') && !word.endsWith("ss") ? 1 : 0);
    }
    return words;
}

bool sharesAWord(const QStringList& words, const QStringList& others) {
    return std::ranges::any_of(words, [&](const QString& word) { return others.contains(word); });
}

} // namespace

double suggestedCellSize(const std::vector<Prefab>& prefabs) {
    std::vector<double> widths;
    for (const Prefab& prefab : prefabs) {
        if (const Model* model = modelOf(prefab)) {
            const float width = std::max(model->bounds.sizes().x(), model->bounds.sizes().z());
            widths.push_back(QString::number(std::max(width, 0.01F), 'g', 3).toDouble());
        }
    }
    // Widths within 3% count as the same, since pieces often stick out a little. Exact matches break ties.
    const auto votes = [&](double width) {
        const auto near =
            std::ranges::count_if(widths, [&](double other) { return std::abs(other / width - 1) < 0.03; });
        return std::tuple(near, std::ranges::count(widths, width), width);
    };
    return widths.empty() ? 1 : std::ranges::max(widths, {}, votes);
}

void guessRole(Prefab& prefab, double cellSize) {
    static const QStringList slopes = {"stair", "staircase", "step", "ramp", "slope"};
    // The first that fits wins, so that "floor_spikes" is a hazard and "wall_torch" is decor.
    static const std::vector<std::pair<Role, QStringList>> roles = {
        {Role::Decor, {"torch", "lamp", "banner", "sign", "decoration"}},
        {Role::Hazard, {"spike", "lava", "trap"}},
        {Role::Pickup, {"coin", "gem"}},
        {Role::Key, {"key"}},
        {Role::Spawn, {"player", "spawn"}},
        {Role::Enemy, {"enemy", "monster"}},
        {Role::Floor, slopes + QStringList{"floor", "road", "track", "path", "pavement", "bridge"}},
        {Role::Solid, {"wall", "pillar", "column", "block", "building", "barrel", "crate", "fence"}}};
    const QStringList words = wordsOf(prefab.name.text());
    const auto named =
        std::ranges::find_if(roles, [&](const auto& each) { return sharesAWord(words, each.second); });
    const Model* model = modelOf(prefab);
    const Eigen::Vector3d cells =
        model ? (model->bounds.sizes().cast<double>() / cellSize).eval() : Eigen::Vector3d::Zero();
    const bool isSlab = std::min(cells.x(), cells.z()) > 0.9 && cells.y() < 0.2;
    prefab.role = named != roles.end() ? named->first : (isSlab ? Role::Floor : Role::Decor);
    // Stairs stand on a floor, and must not take its place when they are painted.
    prefab.layer =
        defaultLayerOf(prefab.role == Role::Floor && sharesAWord(words, slopes) ? Role::Solid : prefab.role);
}

} // namespace levelweft
