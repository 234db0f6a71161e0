#pragma once

#include "core/project/world/relinking.h"
#include "ui/features/world/live_world.h"
#include "ui/shell/shell.h"

namespace levelweft {

/// An exit as the map knows it.
struct ExitAt {
    QString path;
    Vec3 position;

    bool operator==(const ExitAt&) const = default;
};

/// The edits of a world. Each is one undo step of the current tab, whichever levels it changes. Like a change
/// of the palette it is written to disk at once, except in a level that has other unsaved edits.
class WorldEdits {
public:
    WorldEdits(Shell& shell, LiveWorld& world) : shell_(shell), world_(world) {}

    /// Stores the levels' positions on the map. `places` is keyed by path.
    void place(const QString& stepName, const QHash<QString, QPointF>& places);
    void startIn(const QString& path);

    /// Leads an exit to the level at `path`. With `reorders`, that level is moved to follow the exit's level;
    /// see `putAfter`.
    void link(const ExitAt& from, const QString& path, bool reorders);
    /// The levels are kept at `places`, so that they do not move from under the pointer.
    void joinDoorways(const ExitAt& one, const ExitAt& other, const QHash<QString, QPointF>& places);
    void unlink(const ExitAt& from);

    /// Asks for a name and creates a level, offering to link to it from the end of the chain that `near` is
    /// in. Returns its path, or an empty string. With a `place`, the other levels are kept at `otherPlaces`.
    QString addLevel(const QString& near, std::optional<QPointF> place = {},
                     QHash<QString, QPointF> otherPlaces = {});

private:
    struct Step {
        QString name;
        std::vector<LinkChange> links;
        std::function<void(Palette&, const QString& paletteFolder)> changeMap;
        /// Makes or removes the file `newLevel`, before the links are changed.
        std::function<Result<>(const QString& path, bool isForward)> changeFiles;
        QString newLevel;

        void followRename(const QString& path, const QString& newPath);
    };

    bool commitStep(const Step& step);
    /// `plan` is given the exit and its level, and the study that they are from.
    void relink(const QString& stepName, const ExitAt& from, const QString& target,
                const std::function<Relinking(ExitRef, const WorldStudy&)>& plan,
                const QHash<QString, QPointF>& places = {});

    Shell& shell_;
    LiveWorld& world_;
};

} // namespace levelweft
