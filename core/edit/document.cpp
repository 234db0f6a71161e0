#include "core/edit/document.h"

#include "core/base/limits.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/palette_change.h"
#include "core/edit/transaction.h"
#include "core/model/stage.h"

namespace levelweft {

Document::Document(const Level& level, const Palette& palette, SpatialIndex index)
    : Document(level, std::make_shared<SharedPalette>(palette), std::move(index)) {}

Document::Document(const Level& level, std::shared_ptr<SharedPalette> shared, SpatialIndex index)
    : level_(level), history_(level), shared_(std::move(shared)), order_(level, palette()),
      index_(std::move(index)) {
    connect(shared_.get(), &SharedPalette::changed, this, &Document::showPalette);
    layers_ = stageOf(level).layerStates();
    findUneditableRanks();
    findPrefabsUnderArt();
    assumeDressed(level, palette());
}

const SpatialIndex& Document::index() const {
    if (indexedRevision_ != revision_) {
        index_.update(level_);
        indexedRevision_ = revision_;
    }
    return index_;
}

const Palette& Document::shownPalette(SeenIn seen) const {
    const std::optional<Palette>& shown = shownPalettes_[static_cast<int>(seen)];
    return shown ? *shown : palette();
}

void Document::edit(const QString& name, const std::function<void(Level&)>& change) {
    Transaction transaction(*this, name);
    change(transaction.level);
    transaction.commit();
}

void Document::replace(const QString& name, const Level& level) {
    Transaction transaction(*this, name);
    transaction.level = level;
    transaction.selection = {};
    transaction.commit();
}

void Document::undo() {
    if (level_ != committed()) {
        show(committed(), selection_);
    } else if (history_.canUndo()) {
        moveInHistory(history_.position() - 1);
    }
}

void Document::redo() {
    if (history_.canRedo()) {
        moveInHistory(history_.position() + 1);
    }
}

void Document::moveInHistory(std::size_t position) {
    const bool back = position < history_.position();
    if (const Result<> moved = movePaletteTo(position); !moved) {
        emit paletteRefused(moved.error());
        return;
    }
    for (std::size_t at = history_.position(); at != position; at = back ? at - 1 : at + 1) {
        if (const SideEffect& effect = history_.steps()[back ? at : at + 1].sideEffect) {
            effect(!back);
        }
    }
    history_.moveTo(position);
    show(committed(), back ? history_.steps()[position + 1].selectionBefore : history_.current().selection);
    emit historyChanged();
}

void Document::rewriteHistory(const std::function<void(Level&)>& change) {
    history_.rewrite(change);
    if (level_ != committed()) {
        show(committed(), selection_);
    }
    emit historyChanged();
}

void Document::show(const Level& level, const Selection& selection) {
    ChangeSet change{std::exchange(level_, level), {}};
    change.ids = level_.objects.differencesUpTo(change.before.objects, ChangeSet::mostListed);
    ++revision_;
    ObjectIds gone;
    // If the selection is the same, only the slots that this change touched can have been emptied.
    std::ranges::copy_if(change.ids && selection == selection_ ? *change.ids : selection.ids(),
                         std::back_inserter(gone),
                         [&](ObjectId id) { return selection.contains(id) && !level_.objects[id].exists(); });
    const Selection before = std::exchange(selection_, gone.empty() ? selection : selection.without(gone));
    if (mayChangeLayers(change) && relistLayers()) {
        emit layersChanged();
    }
    emit levelChanged(change);
    if (selection_ != before) {
        emit selectionChanged(before);
    }
}

void Document::select(const Selection& selection) {
    if (selection != selection_) {
        emit selectionChanged(std::exchange(selection_, selection));
    }
}

Result<> Document::editPalette(const QString& name, const std::function<void(Palette&, Level&)>& change,
                               SideEffect sideEffect) {
    Transaction transaction(*this, name);
    transaction.sideEffect_ = std::move(sideEffect);
    const auto fits = [&] { return transaction.level.objects.count() <= limits::objects; };
    const auto apply = [&](Palette& edited) {
        const Palette before = edited;
        change(edited, transaction.level);
        if (!fits()) {
            edited = before;
        } else if (edited != before) {
            transaction.paletteChange_ =
                std::make_shared<const PaletteChange>(before, edited, shared_->path());
        }
    };
    return shared_->change(apply).and_then([&]() -> Result<> {
        if (!fits()) {
            return fail(limits::tooManyObjects);
        }
        transaction.commit();
        return {};
    });
}

Result<> Document::movePaletteTo(std::size_t position) {
    const bool back = position < history_.position();
    std::vector<std::shared_ptr<const PaletteChange>> changes;
    for (std::size_t at = history_.position(); at != position; at = back ? at - 1 : at + 1) {
        const auto& change = history_.steps()[back ? at : at + 1].paletteChange;
        if (change && (change->owner().isEmpty() || change->owner() == shared_->path())) {
            changes.push_back(change);
        }
    }
    const auto isUsedElsewhere = [this](Name name) { return shared_->isUsedOutside(*this, name); };
    const auto apply = [&](Palette& edited) {
        for (const auto& change : changes) {
            edited = change->applied(edited, back ? PaletteChange::Way::Back : PaletteChange::Way::Forward,
                                     isUsedElsewhere);
        }
    };
    return changes.empty() ? Result<>() : shared_->change(apply);
}

void Document::share(std::shared_ptr<SharedPalette> shared) {
    disconnect(shared_.get(), &SharedPalette::changed, this, &Document::showPalette);
    shared_ = std::move(shared);
    connect(shared_.get(), &SharedPalette::changed, this, &Document::showPalette);
    showPalette();
}

void Document::showPalette() {
    const bool hasOtherLayers = relistLayers();
    emit paletteChanged();
    if (hasOtherLayers) {
        emit layersChanged();
    }
}

void Document::setLayers(const LayerStates& layers) {
    layers_ = layers;
    findUneditableRanks();
    findPrefabsUnderArt();
    select(Selection(editable(selection_.ids())));
    emit layersChanged();
}

void Document::setStorey(const StoreyCut& storey) {
    if (std::exchange(storey_, storey) != storey) {
        select(Selection(editable(selection_.ids())));
        emit layersChanged();
    }
}

void Document::setCurrentLayer(Name layer) {
    if (std::exchange(currentLayer_, layer) != layer) {
        emit layersChanged();
    }
}

/// Whether the list of layers must be rebuilt. Erasing objects does not count, so a layer that only objects
/// name stays listed after the last of them is gone, until the next rebuild.
bool Document::mayChangeLayers(const ChangeSet& change) const {
    return !change.ids || change.before.sections != level_.sections ||
           std::ranges::any_of(*change.ids, [&](ObjectId id) {
               const Object& object = level_.objects[id];
               return object.exists() && order_.rankOf(object) == layerList().names.size();
           });
}

bool Document::relistLayers() {
    const LayerList before = layerList();
    order_ = DrawOrder(level_, palette());
    findUneditableRanks();
    if (!layerList().names.contains(currentLayer_.text())) {
        currentLayer_ = {};
    }
    return findPrefabsUnderArt() || layerList() != before;
}

bool Document::findPrefabsUnderArt() {
    artLayers_ = ArtLayers(level_);
    const std::vector<Name> before =
        std::exchange(underArt_, prefabsUnderArt(level_, palette(), layers_, SeenIn::TwoD));
    shownPalettes_ = {};
    if (!underArt_.empty()) {
        shownPalettes_ = {
            withPrefabsHidden(palette(), underArt_),
            withPrefabsHidden(palette(), prefabsUnderArt(level_, palette(), layers_, SeenIn::ThreeD))};
    }
    return underArt_ != before;
}

void Document::findUneditableRanks() {
    uneditableRanks_.reset();
    for (int rank = 0; rank < layerList().names.size(); ++rank) {
        uneditableRanks_[rank] = !layers_.value(layerList().names[rank]).isEditable();
    }
}

ObjectIds Document::editable(ObjectIds ids) const {
    if (uneditableRanks_.any() || storey_.isOn() || !artLayers_.isEmpty()) {
        std::erase_if(ids, [&](ObjectId id) {
            return !isEditable(level_.objects[id]) || !storey_.holds(level_.objects[id]);
        });
    }
    return ids;
}

} // namespace levelweft
