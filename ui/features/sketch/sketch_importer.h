#pragma once

#include "ui/features/sketch/import_dialog.h"
#include "ui/shell/shell.h"

#include <deque>

namespace levelweft {

/// Takes sketches from their files, through the import dialog, into levels.
class SketchImporter : public QObject {
public:
    explicit SketchImporter(Shell& shell);

    /// Imports into a new tab. The dialog appears only if the palette leaves a color open or the picture
    /// seems scaled up.
    void open(const QString& path);
    /// Asks for a file, and shows the dialog for a new tab.
    void chooseAndImport();
    /// Asks for a file, and shows the dialog for the current level. The file takes the place of `link`'s,
    /// which keeps its mapping, or else is a further link.
    void chooseAndLink(const RecipeState* link);
    /// Shows the dialog for one of a level's own sketches.
    void editMapping(Session& session, const RecipeState& link);

private:
    struct Order {
        QString path;
        /// Null for a new tab.
        QPointer<Session> session;
        bool alwaysAsks = true;
        /// What the dialog starts from, if not the usual.
        std::optional<Values> values;
        SketchEdition edition = SketchEdition::Latest;
        /// The link to change; empty for a new one.
        QString recipe;
    };
    struct Prepared;

    QString chooseFile();
    void enqueue(const Order& order);
    void startNext();
    void decide(const Order& order, const Prepared& prepared);
    Session& openTab(const QString& path, const Level& level);

    Shell& shell_;
    std::deque<Order> waiting_;
    Job reading_{"Reading the sketch"};
};

} // namespace levelweft
