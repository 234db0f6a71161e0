#pragma once

#include "core/edit/history.h"
#include "core/edit/shared_palette.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/dressing/shown_palette.h"
#include "core/model/layer_states.h"
#include "core/model/layers.h"
#include "core/model/space/spatial_index.h"
#include "core/model/space/storey_cut.h"

#include <QObject>

#include <bitset>

namespace levelweft {

/// Describes one change of a document's level, so that views can update only what differs.
struct ChangeSet {
    static constexpr std::size_t mostListed = 2000;

    Level before;
    /// The slots that differ. Null when there are so many that a view should take everything as changed.
    std::optional<ObjectIds> ids;
};

/// A level being edited: its history, selection and index, and the palette that it shares. It is changed only
/// through a Transaction, or `edit`, which makes one. It knows nothing of files or widgets.
class Document : public QObject {
    Q_OBJECT

public:
    /// `index` saves building one, when a loading thread has already done it.
    explicit Document(const Level& level = {}, const Palette& palette = Palette::builtIn(),
                      SpatialIndex index = {});
    Document(const Level& level, std::shared_ptr<SharedPalette> shared, SpatialIndex index = {});

    /// The level as shown, which during a gesture includes its preview.
    const Level& level() const { return level_; }
    /// The level without any preview: what a save writes.
    const Level& committed() const { return history_.current().level; }
    const SpatialIndex& index() const;
    /// Takes an index that another thread has built for a large edit, so that it need not be rebuilt here.
    void adoptIndex(SpatialIndex index) {
        index_ = std::move(index);
        indexedRevision_.reset();
    }
    /// Counts every change of `level()`, so that work on a snapshot can tell whether it is stale.
    std::uint64_t revision() const { return revision_; }

    /// Applies `change` as one undo step. An edit that changes nothing leaves no step.
    void edit(const QString& name, const std::function<void(Level&)>& change);
    /// Makes a level that was prepared elsewhere, such as on another thread, the next undo step.
    void replace(const QString& name, const Level& level);

    /// A hook that adjusts each hand edit before it becomes an undo step, for example to stand objects on the
    /// ground.
    using Finisher = std::function<void(const Level& before, Level& after)>;
    void addFinisher(Finisher finisher) { finishers_.push_back(std::move(finisher)); }

    const History& history() const { return history_; }
    /// During a gesture, this cancels the gesture.
    void undo();
    void redo();
    void moveInHistory(std::size_t position);
    /// Changes every state in the history and adds no step, to follow something that Undo does not take back.
    void rewriteHistory(const std::function<void(Level&)>& change);

    const Selection& selection() const { return selection_; }
    void select(const Selection& selection);

    const Palette& palette() const { return shared_->palette(); }
    /// The palette to draw the level with, in which the prefabs that visible art replaces draw nothing.
    /// `layersChanged` is emitted when that set of prefabs changes.
    const Palette& shownPalette(SeenIn seen = SeenIn::TwoD) const;
    const Prefab& prefab(Name name) const { return shared_->prefab(name); }
    /// Changes the palette, for every document that shares it, and perhaps this level too, as one undo step
    /// of this document. When the palette cannot be stored, nothing changes. `sideEffect` is kept with the
    /// step; doing it for the first time is left to the caller.
    Result<> editPalette(const QString& name, const std::function<void(Palette&, Level&)>& change,
                         SideEffect sideEffect = {});

    const LayerStates& layers() const { return layers_; }
    void setLayers(const LayerStates& layers);
    /// Every layer of the level as shown.
    const LayerList& layerList() const { return order_.layers(); }
    DrawOrder& drawOrder() const { return order_; }
    /// The layer that new objects go on; empty when each goes on its prefab's default layer.
    Name currentLayer() const { return currentLayer_; }
    void setCurrentLayer(Name layer);
    /// Whether the object's layer is shown and unlocked. Tools reach through the dressing's own art to the
    /// plain objects under it, unless its layer is the current one.
    bool isEditable(const Object& object) const {
        return (uneditableRanks_.none() || !uneditableRanks_[order_.rankOf(object)]) &&
               (!artLayers_.holds(object) || object.fields.layer() == currentLayer_ || isOverride(object));
    }
    /// The storey in view, which like the states of layers limits what can be picked and selected.
    const StoreyCut& storey() const { return storey_; }
    void setStorey(const StoreyCut& storey);
    /// `ids` without the objects on hidden or locked layers, or off the storey in view.
    ObjectIds editable(ObjectIds ids) const;

signals:
    /// Emitted for every change of `level()`, previews included.
    void levelChanged(const levelweft::ChangeSet& change);
    /// Emitted after a step was added, undone or redone.
    void historyChanged();
    void selectionChanged(const levelweft::Selection& before);
    /// An undo or redo was refused, because its change to the palette could not be stored.
    void paletteRefused(const levelweft::Error& error);
    /// The dressing could not be updated after an edit. The edit itself was made.
    void dressingFailed(const levelweft::Error& error);
    void paletteChanged();
    /// Emitted when the list of layers, a layer's look or state, the current layer or the storey in view
    /// changes.
    void layersChanged();

protected:
    SharedPalette& sharedPalette() const { return *shared_; }
    /// Switches to another shared palette. Undoing a step that edited the old palette's file then leaves the
    /// palette alone.
    void share(std::shared_ptr<SharedPalette> shared);

private:
    friend class Transaction;

    void showPalette();
    Result<> movePaletteTo(std::size_t position);
    void show(const Level& level, const Selection& selection);
    bool mayChangeLayers(const ChangeSet& change) const;
    /// Rebuilds the list of layers. Returns whether it or the prefabs under art have changed.
    bool relistLayers();
    void findUneditableRanks();
    /// Updates `underArt_` and `shownPalettes_`. Returns whether `underArt_` has changed.
    bool findPrefabsUnderArt();

    Level level_;
    History history_;
    Selection selection_;
    std::shared_ptr<SharedPalette> shared_;
    LayerStates layers_;
    mutable DrawOrder order_;
    /// By rank: whether a layer is hidden or locked.
    std::bitset<mostLayers + 1> uneditableRanks_;
    ArtLayers artLayers_;
    /// The prefabs that art replaces in the 2D view.
    std::vector<Name> underArt_;
    /// Indexed by `SeenIn`. Both are null while `underArt_` is empty.
    std::array<std::optional<Palette>, 2> shownPalettes_;
    Name currentLayer_;
    StoreyCut storey_;
    std::vector<Finisher> finishers_;
    mutable SpatialIndex index_;
    mutable std::optional<std::uint64_t> indexedRevision_;
    std::uint64_t revision_ = 0;
    std::uint64_t lastSerial_ = 0;
};

} // namespace levelweft
