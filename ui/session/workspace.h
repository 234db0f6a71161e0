#pragma once

#include "ui/session/brush.h"
#include "ui/session/session.h"

namespace levelweft {

/// The open levels, which of them is in front, and the brush. Panels connect to it once, and hear from
/// whichever level is current.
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

    /// Opens a tab and brings it to the front.
    Session& add(std::unique_ptr<Session> session);
    /// Opens a level that has no file. One that holds objects counts as modified.
    Session& addLevel(const Level& level, const QString& name = "Untitled", const QString& folder = {});
    /// The same tab, still to be added.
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
    /// A passing message for the status bar. Anyone may emit it.
    void said(const QString& text);

    /// These repeat the current level's signals. Those without arguments also come with `currentChanged`.
    void levelChanged(const levelweft::ChangeSet& change);
    void selectionChanged(const levelweft::Selection& before);
    void historyChanged();
    void paletteChanged();
    void layersChanged();
    void noticesChanged();
    void routeChanged();
    void holdChanged();

private:
    /// A stamp is laid out on one grid, so on another it starts again from its prefab.
    void fitBrushToGrid();
    void weighBrush();

    Projects projects_;
    std::vector<std::unique_ptr<Session>> sessions_;
    Session* current_ = nullptr;
    /// The receiver of the current level's signals. Replacing it disconnects them.
    std::unique_ptr<QObject> relay_;
    Brush brush_{{{Name("Wall")}}};
    Grid brushGrid_;
};

} // namespace levelweft
