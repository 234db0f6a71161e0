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
    /// Asks for a file, and shows the dialog for the current level, which keeps its mapping if it has one.
    void chooseAndLink();
    /// Shows the dialog for a level's own sketch.
    void editMapping(Session& session);

private:
    struct Order {
        QString path;
        /// Null for a new tab.
        QPointer<Session> session;
        bool alwaysAsks = true;
        /// What the dialog starts from, if not the usual.
        std::optional<Values> values;
        SketchEdition edition = SketchEdition::Latest;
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
