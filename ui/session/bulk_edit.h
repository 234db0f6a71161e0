#pragma once

#include "core/edit/transaction.h"
#include "ui/session/workspace.h"

namespace levelweft {

/// An edit that may touch millions of objects. It changes the transaction, and returns a message for the
/// status bar, which may be empty. It may run on another thread against a copy of the document, so it must
/// capture everything else by value.
using BulkEdit = std::function<QString(const Document& document, Transaction& transaction)>;

/// Makes `edit` one undo step of the current level. If `size`, the number of objects or cells that it works
/// on, is small, that happens at once; otherwise in the background, with progress and a way to cancel.
void applyBulkEdit(Workspace& workspace, const QString& stepName, double size, BulkEdit edit);
bool runsInBackground(double size);

/// `applyBulkEdit` for the selected objects, named by `selectionStepName`.
void editSelection(Workspace& workspace, const QString& verb, BulkEdit edit);
void removeSelection(Workspace& workspace, const QString& verb);

/// Replaces each selected object with what the function that `changeFor` returns makes of it. That function
/// is called on several threads.
using ObjectChange = std::function<Object(const Object&)>;
void changeSelection(Workspace& workspace, const QString& verb,
                     std::function<ObjectChange(const Document&)> changeFor);

/// The name of an undo step on the selection, such as "Move 12 objects".
QString selectionStepName(const QString& verb, const Document& document);

} // namespace levelweft
