#pragma once

#include "ui/features/sketch/import_dialog.h"
#include "ui/shell/shell.h"

#include <deque>

namespace levelweft {

/// Takes sketches from their files, through the import dialog, into levels.
class SketchImporter : public QObject {
public:
    explicit SketchImporter(Shell& shell);

    /// Imports into a new tab. The dialog appears only if the palette leaves a color unmapped or the picture
    /// seems scaled up.
    void open(const QString& path);
    /// Asks for a file, and shows the dialog for a new tab.
    void chooseAndImport();
    /// Asks for a file, and shows the dialog for the current level. With a `link`, the file replaces that
    /// recipe's sketch and keeps its mapping. With null, it becomes a new linked sketch.
    void chooseAndLink(const RecipeState* link);
    /// Shows the dialog for one of a level's own sketches.
    void editMapping(Session& session, const RecipeState& link);

private:
    struct ImportTask {
        QString path;
        /// Null for a new tab.
        QPointer<Session> session;
        bool alwaysAsks = true;
        /// The dialog's initial values; null for those of `startValues`.
        std::optional<Values> values;
        SketchEdition edition = SketchEdition::Latest;
        /// The name of the sketch recipe to change; empty for a new one.
        QString recipe;
    };
    struct Prepared;

    QString chooseFile();
    void enqueue(const ImportTask& task);
    void startNext();
    void finishImport(const ImportTask& task, const Prepared& prepared);
    Session& openTab(const QString& path, const Level& level);

    Shell& shell_;
    std::deque<ImportTask> waiting_;
    Job reading_{"Reading the sketch"};
};

} // namespace levelweft
