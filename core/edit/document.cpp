#include "core/edit/document.h"

#include "core/edit/transaction.h"

namespace levelweft {

Document::Document(const Level& level, const Palette& palette, SpatialIndex index)
    : level_(level), history_(level), prefabs_(palette), index_(std::move(index)) {}

const SpatialIndex& Document::index() const {
    if (indexedRevision_ != revision_) {
        index_.update(level_);
        indexedRevision_ = revision_;
    }
    return index_;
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
    for (std::size_t at = history_.position(); at != position; at = back ? at - 1 : at + 1) {
        if (const auto& renamed = history_.steps()[back ? at : at + 1].renamed) {
            emit prefabRenamed(back ? renamed->second : renamed->first,
                               back ? renamed->first : renamed->second);
        }
    }
    history_.moveTo(position);
    show(committed(), back ? history_.steps()[position + 1].selectionBefore : history_.current().selection);
    emit historyChanged();
}

void Document::show(const Level& level, const Selection& selection) {
    ChangeSet change{std::exchange(level_, level), {}};
    change.ids = level_.objects.fewDifferences(change.before.objects, ChangeSet::mostListed);
    ++revision_;
    ObjectIds gone;
    // What is selected already can have gone only by this change.
    std::ranges::copy_if(change.ids && selection == selection_ ? *change.ids : selection.ids(),
                         std::back_inserter(gone),
                         [&](ObjectId id) { return selection.contains(id) && !level_.objects[id].exists(); });
    const Selection before = std::exchange(selection_, gone.empty() ? selection : selection.without(gone));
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

void Document::setPalette(const Palette& palette) {
    if (palette != prefabs_.palette()) {
        prefabs_ = PrefabTable(palette);
        emit paletteChanged();
    }
}

void Document::setLayers(const LayerStates& layers) {
    layers_ = layers;
    select(Selection(editable(selection_.ids())));
    emit layersChanged();
}

ObjectIds Document::editable(ObjectIds ids) const {
    if (!layers_.isEmpty()) {
        std::erase_if(ids, [&](ObjectId id) { return !isEditable(level_.objects[id].prefab); });
    }
    return ids;
}

} // namespace levelweft
