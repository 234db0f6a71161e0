#include "core/project/dressing/typed_art.h"

#include "core/base/rounding.h"
#include "core/base/words.h"
#include "core/edit/dressing/dress.h"
#include "core/generate/edits/matching.h"
#include "core/model/dressing/level_dressing.h"
#include "core/project/hand_edit_backup.h"

#include <QSet>

#include <atomic>

namespace levelweft {
namespace {

/// Only a text editor makes typed art, so a level that was once found to have none is not searched again.
struct TypedArtSearch {
    std::atomic<bool> foundNone = false;
};

/// The tiles of the dressing in which a level's art differs from what the rules would place.
class ArtDifferences {
public:
    explicit ArtDifferences(const Level& level)
        : grid_(level.grid), tileSize_(dressingOf(level).value_or(LevelDressing()).tileSize) {}

    void addStray(const Object& art) { layers_[art.fields.layer().number()].stray += tileOf(art); }
    void addMissing(const Object& art) { layers_[art.fields.layer().number()].missing += tileOf(art); }

    /// Finds where plain objects were added or removed: a tile gains or loses its art, and the art beside
    /// it is exchanged. Changing a line of art does only one of the two.
    void findPlainEdits() {
        for (const auto& [stray, missing] : std::as_const(layers_)) {
            const QSet<QPoint> exchanged = stray & missing;
            for (const QPoint tile : (stray | missing) - exchanged) {
                if (hasNear(exchanged, tile)) {
                    plainEdits_ += tile;
                }
            }
        }
    }

    bool isNearPlainEdit(const Object& art) const { return hasNear(plainEdits_, tileOf(art)); }

private:
    struct Layer {
        QSet<QPoint> stray;
        QSet<QPoint> missing;
    };

    QPoint tileOf(const Object& art) const {
        const Cell cell = grid_.cellOf(art.position);
        return {floorDivide(cell.u, tileSize_), floorDivide(cell.v, tileSize_)};
    }

    static bool hasNear(const QSet<QPoint>& tiles, QPoint tile) {
        for (int at = 0; at < 9; ++at) {
            if (tiles.contains(tile + QPoint(at % 3 - 1, at / 3 - 1))) {
                return true;
            }
        }
        return false;
    }

    Grid grid_;
    int tileSize_;
    QHash<std::uint32_t, Layer> layers_;
    QSet<QPoint> plainEdits_;
};

/// The art that the rules would not place, unless a change of the plain objects explains it.
ObjectIds typedArtIn(Level level, const Palette& palette) {
    level.assets = {};
    const ObjectStore fresh = dressed(level, palette).value_or(level).objects;
    if (fresh == level.objects) {
        return {};
    }
    const Objects wanted = fresh.at(fresh.ids());
    Matching matching(level.objects, wanted);
    ArtDifferences differences(level);
    for (const ObjectId id : matching.surplus) {
        differences.addStray(level.objects[id]);
    }
    for (const std::uint32_t index : matching.missing) {
        if (!isOverride(wanted[index])) {
            differences.addMissing(wanted[index]);
        }
    }
    differences.findPlainEdits();
    std::erase_if(matching.surplus,
                  [&](ObjectId id) { return differences.isNearPlainEdit(level.objects[id]); });
    return matching.surplus;
}

} // namespace

Result<QStringList> withTypedArtBackup(const QString& path, const Level& stored, const Level& edited,
                                       const Palette& palette,
                                       const std::function<Result<QStringList>()>& write) {
    std::atomic<bool>& foundNone = stored.assets.part<TypedArtSearch>().foundNone;
    if (foundNone || !wasDressedByRulesOf(stored, palette) || stored.objects == edited.objects) {
        return write();
    }
    const ObjectIds typed = typedArtIn(stored, palette);
    foundNone = typed.empty();
    const auto lost = std::ranges::count_if(typed, [&](ObjectId id) {
        return edited.objects[id] != stored.objects[id] &&
               edited.objects[id] != asOverride(stored.objects[id]);
    });
    const QString why = "The text had " + counted(lost, "line") +
                        " of art that the rules did not place and have now replaced";
    return lost == 0 ? write() : withBackup(path, why, write);
}

} // namespace levelweft
