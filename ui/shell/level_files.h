#pragma once

#include "core/format/level_file.h"
#include "ui/session/workspace.h"

#include <deque>

namespace levelweft {

/// Opening, saving and closing levels, with the questions and messages that go with them.
class LevelFiles : public QObject {
    Q_OBJECT

public:
    LevelFiles(QWidget& window, Workspace& workspace);

    /// Opens a level, or imports any other readable format into a new tab, in the background. `then` is
    /// called with the tab, unless the file is refused or a feature's opener takes it.
    void open(const QString& path, const std::function<void(Session&)>& then = {});
    /// Lets a feature take over files with these extensions, whether they are opened, imported or dropped.
    void addOpener(const QStringList& extensions, const std::function<void(const QString& path)>& opener);
    /// Opens an example. The examples are first copied to a folder of the user's, where they can be edited.
    void openExample(const QString& name);
    void chooseAndOpen();

    /// Saves in the background, asking for a name if there is none. `then` is told whether it worked.
    void save(Session& session, bool askForName = false, const std::function<void(bool)>& then = {});
    /// The same, returning when it is done.
    bool saveAndWait(Session& session);
    /// Asks before losing changes. False when the level stays open.
    bool close(Session& session);
    bool closeAll();

    static QStringList recentFiles();
    /// Where a file dialog should start.
    QString startFolder() const;

signals:
    /// A level was opened, or was open already and is now in front.
    void opened();
    void recentFilesChanged();

private:
    struct Loaded;
    struct Request {
        QString path;
        std::function<void(Session&)> then;
    };

    void openNext();
    Session* show(const QString& path, const Loaded& loaded);
    QString askWhereToSave(const Session& session);
    bool mayOverwrite(Session& session, const QString& path);
    bool mayDiscard(const std::vector<Session*>& sessions);
    void remember(const QString& path);

    QWidget& window_;
    Workspace& workspace_;
    QHash<QString, std::function<void(const QString&)>> openers_;
    std::deque<Request> waiting_;
    Job opening_{"Opening"};
};

} // namespace levelweft
