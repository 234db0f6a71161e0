#include "core/sketch/export_image.h"

#include "core/base/limits.h"
#include "core/base/png.h"
#include "core/base/words.h"
#include "core/edit/painting.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/layers.h"
#include "core/model/objects/outline.h"
#include "core/sketch/image_map.h"
#include "core/sketch/map_frame.h"

#include <QHash>

namespace levelweft {
namespace {

/// How many objects lose each thing that a pixel cannot say.
struct Losses {
    qint64 outlines = 0;
    qint64 outside = 0;
    qint64 stacked = 0;
    qint64 offGrid = 0;
    qint64 rotated = 0;
    qint64 raised = 0;
    qint64 withFields = 0;

    void countIn(const Object& object, const Prefab& prefab, const Grid& grid) {
        const Object plain = newObject(prefab, grid, {});
        offGrid += grid.isOnGrid(object.position) ? 0 : 1;
        rotated += object.rotation == plain.rotation ? 0 : 1;
        raised += grid.heightOf(object.position) == grid.heightOf(plain.position) ? 0 : 1;
        withFields += object.fields.isEmpty() ? 0 : 1;
    }

    QStringList notes() const {
        QStringList lines;
        const auto note = [&](qint64 count, const QString& loss) {
            if (count > 0) {
                lines += loss.arg(counted(count, "object"));
            }
        };
        note(outlines, "A pixel has no outline: left out %1 drawn as a zone, a path or a note.");
        note(outside, "Left out %1 outside the map frame.");
        note(stacked, "A pixel holds one object: left out %1 stacked under another.");
        note(offGrid, "A pixel is a whole cell: moved %1 from off the grid to the nearest cell.");
        note(rotated, "A pixel has no rotation: %1 rotated in the level will import unturned.");
        note(raised, "A pixel has no height: %1 will import at the prefab's own height.");
        note(withFields, "A pixel has no scale or properties: %1 will import without them.");
        return lines;
    }
};

/// The colors that a picture uses, and the hints that name their prefabs.
class MapColors {
public:
    explicit MapColors(SketchHints hints) : hints_(std::move(hints)) {}

    QRgb of(const Prefab& prefab) {
        QRgb& color = colors_[prefab.name];
        if (color == 0) {
            color = prefab.color() | 0xff000000;
            if (const QString key = colorKey(color); hints_.prefabs.contains(key)) {
                clashes_ += QString("%1 has the same color as %2, %3, and will import as that.")
                                .arg(prefab.name.text(), hints_.prefabs[key].toString(), key);
            } else {
                hints_.prefabs[key] = prefab.name.text();
            }
        }
        return color;
    }

    const SketchHints& hints() const { return hints_; }
    const QStringList& clashes() const { return clashes_; }

private:
    SketchHints hints_;
    NameTable<QRgb> colors_;
    QStringList clashes_;
};

/// The object on top in each cell, in rows from the top. A free slot stands for none.
std::vector<ObjectId> topObjects(const Level& level, const Palette& palette, const QRect& frame,
                                 Losses& losses) {
    const ObjectId none = level.objects.slotCount();
    std::vector<ObjectId> tops(static_cast<std::size_t>(frame.width()) * frame.height(), none);
    DrawOrder order(level, palette);
    PrefabTable prefabs(palette);
    const auto topAt = [&](const Object& object) {
        const Cell cell = level.grid.cellOf(object.position);
        return frame.contains(cell.u, cell.v)
                   ? &tops[static_cast<std::size_t>(frame.bottom() - cell.v) * frame.width() +
                           (cell.u - frame.x())]
                   : nullptr;
    };
    const ArtLayers artLayers(level);
    level.objects.forEach([&](ObjectId id, const Object& object) {
        if (artLayers.holds(object)) {
            return;
        }
        if (object.fields.hasOutlineKey() && isMarkup(object, prefabs[object.prefab])) {
            ++losses.outlines;
            return;
        }
        if (!topAt(object)) {
            ++losses.outside;
            return;
        }
        ObjectId& top = *topAt(object);
        losses.stacked += top == none ? 0 : 1;
        if (top == none ||
            order.depthOf(level.grid, object, id) > order.depthOf(level.grid, level.objects[top], top)) {
            top = id;
        }
    });
    return tops;
}

} // namespace

Result<ExportedImage> imageMapOf(const Level& level, const Palette& palette) {
    const QRect frame = mapFrameOf(level);
    if (qint64{frame.width()} * frame.height() > limits::imagePixels) {
        return fail(
            QString("the map would be %1 x %2, past the limit of 64 million pixels; set a smaller map frame")
                .arg(frame.width())
                .arg(frame.height()));
    }
    PrefabTable prefabs(palette);
    Losses losses;
    ExportedImage result{QImage(frame.size(), QImage::Format_ARGB32)};
    MapColors colors({level.grid, {frame.x(), frame.y()}, 1});
    auto* pixel = reinterpret_cast<QRgb*>(result.image.bits());
    for (const ObjectId top : topObjects(level, palette, frame, losses)) {
        const Object& object = level.objects[top];
        *pixel++ = object.exists() ? colors.of(prefabs[object.prefab]) : 0;
        if (object.exists()) {
            losses.countIn(object, prefabs[object.prefab], level.grid);
        }
    }
    result.image = withColorTable(result.image);
    result.image.setText(imageHintsKey, colors.hints().text());
    result.notes = colors.clashes() + losses.notes();
    if (frame.topLeft() != QPoint()) {
        result.notes += QString("The bottom left pixel is cell (%1, %2).").arg(frame.x()).arg(frame.y());
    }
    return result;
}

} // namespace levelweft
