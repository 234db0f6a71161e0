#pragma once

#include "ui/session/brush.h"
#include "ui/session/session.h"

namespace levelweft {

/// The open levels, which of them is current, and the brush. Panels connect to the workspace once, and
/// receive the signals of whichever level is current.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    /// Null when no level is open.
    Session* current() const { return current_; }
    const std::vector<std::unique_ptr<Session>>& sessions() const { return sessions_; }
    Projects& projects() { return projects_; }
    /// The open level with this file, through any symbolic link; else null.
    Session* find(const QString& path) const;
    /// The current level's palette, else the built-in one.
    const Palette& palette() const { return current_ ? current_->palette() : Palette::builtIn(); }

    /// Opens a tab and makes it current.
    Session& add(std::unique_ptr<Session> session);
    /// Opens a level that has no file. It counts as modified if it holds any objects.
    Session& addLevel(const Level& level, const QString& name = "Untitled", const QString& folder = {});
    /// Makes the session that `addLevel` would open, without adding it.
    std::unique_ptr<Session> untitled(const Level& level, const QString& name, const QString& folder);
    /// Closes without asking.
    void close(Session& session);
    void setCurrent(Session* session);

    const Brush& brush() const { return brush_; }
    void setBrush(const Brush& brush);
    void setStamp(const Objects& stamp);
    void choosePrefabs(const std::vector<Name>& prefabs);

signals:
    void sessionAdded(levelweft::Session& session);
    void sessionClosing(levelweft::Session& session);
    void currentChanged();
    void brushChanged();
    /// A temporary message for the status bar. Anyone may emit it.
    void statusMessage(const QString& text);

    /// These forward the current level's signals. Those without arguments are also emitted after
    /// `currentChanged`.
    void levelChanged(const levelweft::ChangeSet& change);
    void selectionChanged(const levelweft::Selection& before);
    void historyChanged();
    void paletteChanged();
    void layersChanged();
    void noticesChanged();
    void routeChanged();
    void holdChanged();

private:
    /// A stamp's layout fits only one grid, so when the grid changes the stamp is reset to its first prefab.
    void fitBrushToGrid();
    void updateBrushWeights();

    Projects projects_;
    std::vector<std::unique_ptr<Session>> sessions_;
    Session* current_ = nullptr;
    /// The receiver of the current level's signals. Replacing it disconnects them.
    std::unique_ptr<QObject> relay_;
    Brush brush_{{{Name("Wall")}}};
    Grid brushGrid_;
};

} // namespace levelweft
