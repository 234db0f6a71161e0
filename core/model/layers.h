#pragma once

#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/objects/name_table.h"

#include <bit>
#include <functional>

namespace levelweft {

/// A level has at most this many layers. Objects that name still more are drawn above them all.
constexpr int mostLayers = 250;

/// Layers from the bottom up.
struct LayerList {
    QStringList names;
    /// By layer name. A layer that is not listed has the default look.
    QMap<QString, LayerLook> looks;

    bool operator==(const LayerList&) const = default;
};

/// The offset at which a layer's objects are drawn in a view that is centered on `camera`. The editor has no
/// camera, and draws every layer as if the origin were in the middle of the view.
inline QPointF shiftOf(const LayerLook& look, QPointF camera = {}) {
    return look.offset + QPointF(camera.x() * (1 - look.parallax.x()), camera.y() * (1 - look.parallax.y()));
}

inline Area shifted(const Area& area, QPointF by) {
    return {area.left + by.x(), area.bottom + by.y(), area.right + by.x(), area.top + by.y()};
}

/// The layer that an object of `prefab` is on. In a loop over objects, use a `DrawOrder`.
QString layerNameOf(const Object& object, const Prefab& prefab);
/// `fields` changed to put an object of `prefab` on `layer`. They have a `layer=` field only if that is not
/// the prefab's default layer.
Fields fieldsOnLayer(Fields fields, const Prefab& prefab, const QString& layer);

/// The layer list that is stored in the level, with only those looks that differ from the project's. Most
/// levels store none.
Result<LayerList> ownLayersOf(const Level& level);
void setOwnLayers(Level& level, const LayerList& own);
/// Sets the level's complete list of layers, storing in the level only what differs from the palette.
void assignLayers(Level& level, const Palette& palette, const LayerList& layers);

/// Every layer of a level: its own, the project's, and those that only its objects name. It takes a pass over
/// the objects, so in the editor ask the document.
LayerList layersOf(const Level& level, const Palette& palette);

/// Says which layer an object is on and what is drawn over what, at the cost of an array lookup. Use one per
/// thread.
class DrawOrder {
public:
    DrawOrder(Palette palette, LayerList layers) : palette_(std::move(palette)), layers_(std::move(layers)) {
        setCamera({});
    }
    DrawOrder(const Level& level, const Palette& palette) : DrawOrder(palette, layersOf(level, palette)) {}

    const LayerList& layers() const { return layers_; }

    Name layerOf(const Object& object) { return placeOf(object).layer; }
    /// The position of the object's layer in `layers`, or the number of layers if it is not among them.
    int rankOf(const Object& object) { return placeOf(object).rank; }
    int rankOf(const QString& layer) const;

    /// The `shiftOf` of each layer, indexed by rank.
    const std::vector<QPointF>& shifts() const { return shifts_; }
    bool shiftsAny() const { return distinctShifts_.size() > 1; }
    void setCamera(QPointF camera);
    /// Finds objects by where they are drawn. Calls `find(shift)` once for each distinct layer shift, and
    /// keeps those results whose layer has that shift.
    ObjectIds whereDrawn(const ObjectStore& objects, const std::function<ObjectIds(QPointF shift)>& find);

    /// A key that sorts objects from the bottom up: by layer, then by nearness, then by line. It is never 0.
    std::uint64_t depthOf(const Grid& grid, const Object& object, ObjectId id) {
        const auto bits = std::bit_cast<std::uint32_t>(grid.nearnessOf(object.position) + 0.0F);
        const std::uint64_t nearness = (bits >> 31 ? ~bits : bits | 0x80000000) >> 8;
        return static_cast<std::uint64_t>(rankOf(object) + 1) << 56 | nearness << 32 | id;
    }
    /// The id that `depthOf` packed into `depth`.
    static ObjectId idAt(std::uint64_t depth) { return static_cast<ObjectId>(depth); }
    /// The rank that `depthOf` packed into `depth`, or -1 for a depth of 0.
    static int rankAt(std::uint64_t depth) { return static_cast<int>(depth >> 56) - 1; }

private:
    struct Place {
        Name layer;
        int rank = 0;
    };

    const Place& placeOf(const Object& object) {
        const Name own = object.fields.layer();
        return own.isEmpty() ? byPrefab_.get(object.prefab, [&] { return placeOfPrefab(object.prefab); })
                             : byLayer_.get(own, [&] { return Place{own, rankOf(own.text())}; });
    }
    Place placeOfPrefab(Name prefab) const;

    Palette palette_;
    LayerList layers_;
    std::vector<QPointF> shifts_;
    std::vector<QPointF> distinctShifts_;
    NameTable<Place> byPrefab_;
    NameTable<Place> byLayer_;
};

/// The box round every object where it is drawn.
Area drawnBounds(const Level& level, DrawOrder order);

} // namespace levelweft
