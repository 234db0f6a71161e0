#include "core/edit/transaction.h"

#include "core/base/limits.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/dressing/overrides.h"

namespace levelweft {

Transaction::Transaction(Document& document, QString name)
    : level(document.level()), selection(document.selection()), document_(&document), name_(std::move(name)),
      start_(level), startSelection_(selection), revision_(document.revision()) {}

Transaction::~Transaction() {
    if (isOpen() && document_->level() != start_) {
        document_->show(start_, startSelection_);
    }
}

/// A new recipe or source text means a regeneration or a reload.
bool Transaction::isHandEdit() const {
    return level.recipes == start_.recipes && level.source == start_.source;
}

void Transaction::recordHandEditedArt(const Document& document) {
    if (isHandEdit() && !paletteChange_) {
        recordOverrides(level, start_, document);
    }
}

void Transaction::dress(Document& document) {
    const auto index = [&]() -> const SpatialIndex& { return document.index(); };
    if (const Result<> done = keepDressed(level, document.palette(), document.level(), index); !done) {
        emit document.dressingFailed(done.error());
    }
}

void Transaction::preview() {
    if (isOpen()) {
        recordHandEditedArt(*document_);
        dress(*document_);
        ++revision_;
        document_->show(level, selection);
    }
}

bool Transaction::commit() {
    if (!isOpen() || level.objects.count() > limits::objects) {
        return false;
    }
    Document& document = *std::exchange(document_, nullptr);
    recordHandEditedArt(document);
    if (isHandEdit()) {
        for (const Document::Finisher& finish : document.finishers_) {
            finish(start_, level);
        }
    }
    dress(document);
    const bool changes = paletteChange_ || sideEffect_ || level != document.committed();
    if (changes) {
        document.history_.push(
            {name_, level, selection, startSelection_, paletteChange_, sideEffect_, ++document.lastSerial_});
    }
    if (changes || level != document.level()) {
        document.show(document.committed(), selection);
    } else {
        document.select(selection);
    }
    if (changes) {
        emit document.historyChanged();
    }
    return true;
}

} // namespace levelweft
