#pragma once

#include "core/edit/document.h"

#include <QPointer>

namespace levelweft {

/// One undo step in the making. Change `level`, `preview()` as often as wanted, then `commit()`; a
/// transaction that is destroyed first rolls back. If anything else changes the document meanwhile, the
/// transaction is no longer open and does nothing more. In a dressed level, `preview` and `commit` also
/// update the art in `level`.
class Transaction {
public:
    Transaction(Document& document, QString name);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    Level level;
    Selection selection;

    /// The level as it was when the transaction began, for gestures that redo their work on each move.
    const Level& start() const { return start_; }
    bool isOpen() const { return document_ && document_->revision() == revision_; }
    void preview();
    /// Makes the undo step. Returns false if the transaction is no longer open, or if the level is past the
    /// object limit, in which case it rolls back.
    bool commit();

private:
    friend class Document;

    bool isHandEdit() const;
    void recordHandEditedArt(const Document& document);
    void dress(Document& document);

    QPointer<Document> document_;
    QString name_;
    Level start_;
    Selection startSelection_;
    std::uint64_t revision_;
    /// Set by `Document::editPalette`, which has already applied it.
    std::shared_ptr<const PaletteChange> paletteChange_;
    SideEffect sideEffect_;
};

} // namespace levelweft
