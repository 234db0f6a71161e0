#include "core/generate/track/track_objects.h"

#include "core/base/random.h"
#include "core/edit/track/cursor.h"
#include "core/edit/track/standing_objects.h"
#include "core/generate/track/plan_placer.h"
#include "core/model/track/gaps.h"

namespace levelweft {
namespace {

/// No enemy stands on the first few pieces.
constexpr std::size_t safePieces = 4;

class Furnisher {
public:
    Furnisher(const TrackPlan& plan, const RecipeState& state, const Palette& furnishings)
        : plan_(plan), state_(state), placer_(plan, state), prefabs_(furnishings),
          onPieces_(plan.pieces.size()) {}

    RecipeOutput run() {
        RecipeOutput output{.notes = plan_.notes};
        addPortals();
        scatter(output.notes);
        for (std::size_t at = 0; at < plan_.pieces.size(); ++at) {
            const PlannedPiece& piece = plan_.pieces[at];
            Object& object = output.objects.emplace_back(placer_.objectOf(piece));
            if (const PieceMove& move = placer_.moveOf(piece); piece.onward == Transit::Gap) {
                object.fields = withGapSides({}, 1U << move.shape->ends()[move.leave].heading);
            }
            if (at == 0 && plan_.spawn) {
                output.objects.push_back(standing("Player", placer_.inLevel(*plan_.spawn)));
            }
            std::ranges::copy(onPieces_[at], std::back_inserter(output.objects));
        }
        if (plan_.exit) {
            Object& exit = output.objects.emplace_back(standing("Exit", placer_.inLevel(*plan_.exit)));
            if (const QString next = state_.values.text("next"); !next.isEmpty()) {
                exit.fields = exit.fields.with("next", next);
            }
        }
        return output;
    }

private:
    struct Spot {
        std::size_t piece;
        RoadEnd end;
    };

    Object standing(const QString& prefab, const RoadEnd& spot) {
        return objectStandingAt(prefabs_[Name(prefab)], state_.grid, cursorAt(spot, state_.grid));
    }

    LaidPiece laid(std::size_t at) const {
        return {0, placer_.moveOf(plan_.pieces[at]).shape.get(), placer_.placeOf(plan_.pieces[at])};
    }

    /// A portal pair's link is named after its cell, so that it keeps its link while other pairs come and go.
    void addPortals() {
        const QStringList names = builtInPortalNames();
        for (std::size_t at = 0, count = 0; at + 1 < plan_.pieces.size(); ++at) {
            if (plan_.pieces[at].onward != Transit::Portal) {
                continue;
            }
            const RoadEnd from = laid(at).end(placer_.moveOf(plan_.pieces[at]).leave);
            const Cell own = from.cell - state_.place.at;
            const QString link = QString("%1_%2_%3").arg(state_.name).arg(own.u).arg(own.v);
            for (const std::size_t twin : {0U, 1U}) {
                const Cell cell = from.cell + headings[from.heading] * (twin == 0 ? 0 : portalDistance);
                Object portal =
                    standing(names[static_cast<qsizetype>(count) % names.size()] + QString::number(twin + 1),
                             {cell, laid(at + twin).heightAt(cell), from.heading});
                portal.fields = portal.fields.with("link", link);
                onPieces_[at + twin].push_back(portal);
            }
            ++count;
        }
    }

    /// The cells of road that hold nothing yet, in an order that the seed decides.
    std::vector<Spot> freeSpots() const {
        std::vector<Spot> spots;
        for (std::size_t at = 0; at < plan_.pieces.size(); ++at) {
            const LaidPiece piece = laid(at);
            const int heading = piece.end(placer_.moveOf(plan_.pieces[at]).leave).heading;
            for (const RoadCell& road : piece.shape->road()) {
                const RoadCell placed = piece.place(road);
                const auto isHere = [&](const std::optional<RoadEnd>& own) {
                    return own && own->cell + state_.place.at == placed.cell;
                };
                if (onPieces_[at].empty() && !isHere(plan_.spawn) && !isHere(plan_.exit)) {
                    spots.push_back({at, {placed.cell, placed.height, heading}});
                }
            }
        }
        Random(hashOf(state_.values.integer("seed"), 1)).shuffle(spots);
        return spots;
    }

    bool suitsEnemy(const Spot& spot) const {
        return spot.piece >= safePieces && plan_.pieces[spot.piece].onward == Transit::Touching &&
               plan_.pieces[spot.piece - 1].onward == Transit::Touching;
    }

    /// Enemies take spots from one end of the list and coins from the other, so that neither count moves the
    /// others.
    void scatter(QStringList& notes) {
        const std::vector<Spot> spots = freeSpots();
        std::vector<bool> isUsed(spots.size());
        const auto put = [&](const char* prefab, std::size_t at) {
            isUsed[at] = true;
            onPieces_[spots[at].piece].push_back(standing(prefab, spots[at].end));
        };
        qint64 enemies = state_.values.integer("enemies");
        for (std::size_t at = spots.size(); enemies > 0 && at-- > 0;) {
            if (suitsEnemy(spots[at])) {
                put("EnemyPatrol", at);
                --enemies;
            }
        }
        qint64 coins = state_.values.integer("coins");
        for (std::size_t at = 0; coins > 0 && at < spots.size(); ++at) {
            if (!isUsed[at]) {
                put("Coin", at);
                --coins;
            }
        }
        if (coins + enemies > 0) {
            notes += QString("There was no room for %1 of the coins and enemies.").arg(coins + enemies);
        }
    }

    const TrackPlan& plan_;
    const RecipeState& state_;
    PlanPlacer placer_;
    PrefabTable prefabs_;
    std::vector<Objects> onPieces_;
};

} // namespace

QStringList furnishingNames() {
    QStringList names = {"Player", "Exit", "Coin", "EnemyPatrol"};
    for (const QString& pair : builtInPortalNames()) {
        names << pair + '1' << pair + '2';
    }
    return names;
}

RecipeOutput trackObjects(const TrackPlan& plan, const RecipeState& state, const Palette& furnishings) {
    return Furnisher(plan, state, furnishings).run();
}

} // namespace levelweft
