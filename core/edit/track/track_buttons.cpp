#include "core/edit/track/track_buttons.h"

#include "core/edit/arranging.h"
#include "core/edit/painting.h"
#include "core/edit/track/gap_edits.h"
#include "core/edit/track/kit.h"
#include "core/edit/track/splice.h"
#include "core/edit/track/standing_objects.h"
#include "core/edit/transaction.h"

namespace levelweft {
namespace {

constexpr const char* nothingUnderArrow = "There is no tile under the arrow. Lay one or select one first.";

/// Moves `position` by whole cells, so a cursor that is off the grid keeps its offset.
Vec3 stepFrom(Vec3 position, const Grid& grid, int heading, int cells, int rise = 0) {
    const QPointF offset = grid.centerOf(headings[heading]) * cells;
    return moved({.position = position}, grid, offset, rise * grid.cellSize).position;
}

/// Whether there is a floor at `position`.
bool hasTile(const Document& document, Vec3 position) {
    const Grid& grid = document.level().grid;
    const ObjectIds near =
        document.index().within(Area::around(grid.pointOf(position), grid.cellSize * 0.49));
    return std::ranges::any_of(near, [&](ObjectId id) {
        const Object& object = document.level().objects[id];
        return document.prefab(object.prefab).role == Role::Floor &&
               std::abs(object.position.y - position.y) < grid.cellSize / 2;
    });
}

/// "PortalsRed" and so on: the first color that the level does not use.
QString freePortalName(const Level& level) {
    QStringList used;
    for (const auto& [name, count] : prefabCounts(level)) {
        used += name.text().chopped(1);
    }
    QStringList names = builtInPortalNames();
    for (int number = 2; std::ranges::all_of(names, [&](const QString& name) { return used.contains(name); });
         ++number) {
        names += QString("PortalsPair%1_").arg(number);
    }
    return *std::ranges::find_if(names, [&](const QString& name) { return !used.contains(name); });
}

/// The spot in the middle of a cell of a piece, which on a ramp is not at the height of the cursor.
TrackCursor spotOn(const std::optional<LaidPiece>& piece, TrackCursor cursor, const Grid& grid) {
    if (piece && !piece->shape->isTile()) {
        cursor.position.y = typedValue(piece->heightAt(grid.cellOf(cursor.position)));
    }
    return cursor;
}

/// The edit that one press of a track button makes. Nothing changes until it is committed.
class TrackButtonPress {
public:
    TrackButtonPress(Document& document, const QString& name, double cellSizeIfEmpty)
        : document_(document), transaction_(document, name), map_(trackMapOf(document)),
          cursor_(trackCursor(document)), underArrow_(map_.pieceWith(endAt(cursor_, document.level().grid))) {
        if (level().objects.isEmpty()) {
            level().grid = {Plane::XZ, cellSizeIfEmpty};
        }
    }

    Level& level() { return transaction_.level; }
    bool isOnTile() const { return underArrow_ && underArrow_->shape->isTile(); }

    /// Whether the arrow points out of a piece into another.
    bool isMidTrack() {
        return underArrow_ && !isOnTile() &&
               map_.jointAt(*underArrow_, underArrow_->indexOf(endAt(cursor_, grid())));
    }

    /// Cuts the track at the piece under the arrow. What is laid next goes into the cut.
    Result<> cut(Splice::Cut where, bool turnsOnTile) {
        if (!underArrow_) {
            return fail(nothingUnderArrow);
        }
        if (const Object& object = level().objects[underArrow_->id]; !document_.isEditable(object)) {
            return uneditableLayerError(object);
        }
        return courseThrough(map_, *underArrow_).map([&](TrackCourse course) {
            course_ = std::move(course);
            if (course_.size() == 1) {
                faceArrow(course_.front());
            }
            const CourseStep& step = stepOf(course_, underArrow_->id);
            splice_.emplace(map_, course_, step, where, turnsOnTile);
            cursor_ = cursorAt(splice_->start(), grid());
            cutPiece_ = underArrow_;
            if (where == Splice::Through) {
                underArrow_ = step.previous >= 0 && step.arrival == Transit::Touching
                                  ? std::optional(course_[step.previous].piece)
                                  : std::nullopt;
            }
        });
    }

    /// Returns whether the tile was there already.
    bool layTile(TrackMove move, const Prefab& tile) {
        const int turn = move == TrackMove::Left ? 3 : (move == TrackMove::Right ? 1 : 0);
        // A piece is left only by its end, so the turn needs a tile of its own.
        if (turn != 0 && underArrow_ && !isOnTile()) {
            advance(1);
            putTile(tile);
        }
        cursor_.heading = (cursor_.heading + turn) % 4;
        advance(1, move == TrackMove::Up ? 1 : (move == TrackMove::Down ? -1 : 0));
        return putTile(tile);
    }

    bool layGap() {
        if (splice_) {
            splice_->toggleGap(level());
            splice_.reset();
            return false;
        }
        if (underArrow_) {
            setGap(level(), *underArrow_, underArrow_->indexOf(endAt(cursor_, grid())), true);
        }
        advance(1);
        return hasTile(document_, cursor_.position);
    }

    /// Lays a pair of portals. The second one stands on a new tile or, on a track of pieces, on a straight
    /// piece of the same kit.
    bool layPortals(const Prefab& tile) {
        const QString name = freePortalName(level());
        const std::optional<PieceMove> straight = straightOfKit();
        if (!underArrow_) {
            putTile(tile);
        }
        newObjects_.objects.push_back(objectStandingAt(document_.prefab(Name(name + '1')), grid(),
                                                       spotOn(underArrow_, cursor_, grid())));
        advance(portalDistance);
        const Object twin = objectStandingAt(document_.prefab(Name(name + '2')), grid(), cursor_);
        if (straight) {
            advance(-1);
        }
        const bool wasThere = straight ? putPiece(*straight) : putTile(tile);
        newObjects_.objects.push_back(twin);
        return wasThere;
    }

    /// Returns whether the same piece was there already.
    bool putPiece(const PieceMove& move) {
        const RoadEnd from = endAt(cursor_, grid());
        const Object object = move.shape->objectAt(move.placeAfter(from));
        cursor_ = cursorAt(move.endAfter(from), grid());
        newObjects_.mayRepeat = move.weight > 0 && !move.forks();
        const std::optional<LaidPiece> there = splice_ ? std::nullopt : map_.pieceWith(from.counterpart());
        return !putUnless(there && level().objects[there->id].prefab == move.prefab &&
                              there->indexOf(move.endAfter(from)) >= 0,
                          object);
    }

    void commit() {
        newObjects_.end = endAt(cursor_, grid());
        if (splice_) {
            splice_->lay(level(), newObjects_);
        } else {
            level().objects.append(newObjects_.objects);
        }
        // If no piece directly preceded a deleted one, the cursor is cleared, so that the arrow goes to the
        // end of the track.
        const bool clearsCursor =
            splice_ && newObjects_.objects.empty() && !underArrow_ && course_.size() > 1;
        level().trackCursor = clearsCursor ? std::nullopt : std::optional(cursor_);
        transaction_.selection = {};
        transaction_.commit();
    }

    Result<> place(const Prefab& prefab) {
        if (grid().plane != Plane::XZ || !(underArrow_ || hasTile(document_, cursor_.position))) {
            return fail(nothingUnderArrow);
        }
        TrackCursor spot = spotOn(underArrow_, cursor_, grid());
        spot.heading = pointsOutOfStart() ? opposite(spot.heading) : spot.heading;
        Object placed = objectStandingAt(prefab, grid(), spot);
        if (const Name layer = document_.currentLayer(); !layer.isEmpty()) {
            placed.fields = fieldsOnLayer({}, prefab, layer.text());
        }
        if (!document_.isEditable(placed)) {
            return uneditableLayerError(placed);
        }
        paint(level(), document_, {placed});
        transaction_.commit();
        return {};
    }

private:
    const Grid& grid() const { return transaction_.level.grid; }

    tl::unexpected<Error> uneditableLayerError(const Object& object) const {
        return fail(QString("The %1 layer is hidden or locked.")
                        .arg(layerNameOf(object, document_.prefab(object.prefab))));
    }

    /// Whether the arrow points backward out of a track's first piece, as it does when that is selected.
    bool pointsOutOfStart() {
        const TrackCourse course =
            underArrow_ ? courseThrough(map_, *underArrow_).value_or(TrackCourse()) : TrackCourse();
        return course.size() > 1 && course.front().piece.id == underArrow_->id &&
               underArrow_->indexOf(endAt(cursor_, grid())) == course.front().enter;
    }

    /// Orients a course of one piece by the arrow, since there are no neighbors to give it a direction.
    void faceArrow(CourseStep& step) const {
        const int leave = step.piece.indexOf(endAt(cursor_, grid()));
        if (step.piece.shape->isTile()) {
            step.enter = opposite(leave);
        } else if (leave == step.enter) {
            step.enter = step.leave;
        }
        step.leave = leave;
    }

    std::optional<PieceMove> straightOfKit() const {
        const std::optional<LaidPiece>& piece = cutPiece_ ? cutPiece_ : underArrow_;
        if (!piece || piece->shape->isTile()) {
            return std::nullopt;
        }
        const Prefab& prefab = document_.prefab(document_.level().objects[piece->id].prefab);
        PieceMoves moves = movesOf(kitOf(prefab, document_.palette()), grid());
        std::erase_if(moves, [](const PieceMove& move) {
            return move.turn() != 0 || move.rise() != 0 || move.forks();
        });
        return moves.empty() ? std::nullopt : std::optional(std::ranges::max(moves, {}, &PieceMove::weight));
    }

    void advance(int cells, int rise = 0) {
        cursor_.position = stepFrom(cursor_.position, grid(), cursor_.heading, cells, rise);
    }

    bool putUnless(bool isThere, const Object& floor) {
        if (!isThere) {
            newObjects_.lastPiece = newObjects_.objects.size();
            newObjects_.objects.push_back(floor);
        }
        return !isThere;
    }

    /// Returns whether a tile was there already. In a cut the tile is always laid, since whatever is in the
    /// way is about to move.
    bool putTile(const Prefab& tile) {
        return !putUnless(!splice_ && hasTile(document_, cursor_.position),
                          {tile.name, cursor_.position, tile.rotation});
    }

    Document& document_;
    Transaction transaction_;
    TrackMap map_;
    TrackCursor cursor_;
    /// The piece that the cursor points out of.
    std::optional<LaidPiece> underArrow_;
    /// The piece at the cut, which says what kit the track is laid with.
    std::optional<LaidPiece> cutPiece_;
    TrackCourse course_;
    std::optional<Splice> splice_;
    NewTrackObjects newObjects_;
};

Splice::Cut cutFor(TrackEdit edit) {
    return edit == TrackEdit::Replace ? Splice::Through : Splice::After;
}

} // namespace

Result<bool> layTrack(Document& document, TrackMove move, Name tile, double step, TrackEdit edit) {
    static const QStringList names = {"straight", "left", "right", "up", "down", "gap", "portal pair"};
    if (const Result<> taken = checkTrackAllowed(document); !taken) {
        return fail(taken.error());
    }
    TrackButtonPress press(document, "Track " + names[static_cast<int>(move)], step);
    // Store the movement, or a track of the designer's own tiles would look like a painted floor when it is
    // reopened.
    if (!press.level().rules.movement && tile != Name("Path")) {
        press.level().rules.movement = Movement::Track;
    }
    // A gap or a portal pair is not a piece, so it is always inserted and never replaces one.
    const bool isLeap = move == TrackMove::Gap || move == TrackMove::PortalPair;
    if (edit != TrackEdit::Add || press.isMidTrack()) {
        if (const Result<> cut = press.cut(isLeap ? Splice::After : cutFor(edit), !isLeap); !cut) {
            return fail(cut.error());
        }
    }
    const Prefab& prefab = document.prefab(tile);
    const bool ranIntoTile = move == TrackMove::Gap ? press.layGap()
                             : isLeap               ? press.layPortals(prefab)
                                                    : press.layTile(move, prefab);
    press.commit();
    return ranIntoTile;
}

Result<bool> layPiece(Document& document, Name piece, const TrackButton& button, double step,
                      TrackEdit edit) {
    if (const Result<> taken = checkTrackAllowed(document); !taken) {
        return fail(taken.error());
    }
    const Prefab& prefab = document.prefab(piece);
    TrackButtonPress press(document, "Track " + button.name,
                           prefab.track.cellSize != 0 ? prefab.track.cellSize : step);
    Level& level = press.level();
    if (!fitsCells(prefab, level.grid.cellSize)) {
        return fail(
            QString("%1 is made for cells of %2, and this level's are %3. Start a new track level, or "
                    "change the step.")
                .arg(piece.text(), valueText(prefab.track.cellSize), valueText(level.grid.cellSize)));
    }
    if (edit != TrackEdit::Add || press.isMidTrack()) {
        if (const Result<> cut = press.cut(cutFor(edit), false); !cut) {
            return fail(cut.error());
        }
    }
    const bool wasThere = press.putPiece({piece, std::make_shared<const PieceShape>(prefab, level.grid),
                                          button.enter, button.leave, 0, prefab.track.weight});
    press.commit();
    return wasThere;
}

Result<Name> pieceForLevel(Document& document, Name piece, const QString& projectFolder) {
    const Level& level = document.level();
    Prefab copy = document.prefab(piece);
    if (level.objects.isEmpty() || copy.model.isEmpty() || fitsCells(copy, level.grid.cellSize) ||
        !checkTrackAllowed(document)) {
        return piece;
    }
    const double factor = level.grid.cellSize / copy.track.cellSize;
    copy.name = Name(piece.text() + " x" + valueText(factor));
    const ModelFile::Fit fit = copy.model.fit();
    copy.model = ModelFile(copy.model.path(), projectFolder,
                           {fit.rotation, typedValue(exactValue(fit.scale) * factor)});
    copy.track.cellSize = level.grid.cellSize;
    copy.track.buttons.clear();
    copy.colors.clear();
    if (const Prefab* known = document.palette().find(copy.name); known && known->track == copy.track) {
        return copy.name;
    }
    return document
        .editPalette("Scale the piece " + piece.text(), [&](Palette& palette, Level&) { palette.put(copy); })
        .map([&] { return copy.name; });
}

Result<> deletePiece(Document& document) {
    return checkTrackAllowed(document).and_then([&] {
        TrackButtonPress press(document, "Delete a track piece", document.level().grid.cellSize);
        return press.cut(Splice::Through, press.isOnTile()).map([&] { press.commit(); });
    });
}

Result<> placeOnTrack(Document& document, Name prefab) {
    return checkTrackAllowed(document).and_then([&] {
        return TrackButtonPress(document, "Place " + prefab.text(), document.level().grid.cellSize)
            .place(document.prefab(prefab));
    });
}

} // namespace levelweft
