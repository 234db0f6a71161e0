#pragma once

#include <QAction>

#include <functional>

class QMenu;
class QMenuBar;

namespace levelweft {

/// A command, declared once beside its feature. Its menu entry, toolbar button, key, place in the command
/// search and line in the shortcuts page all come from this.
struct ActionSpec {
    /// Stable, such as "edit.undo": rebound keys are stored under it. It is also the action's object name.
    QString id;
    QString text;
    /// One of File, Edit, View, Tools, Level, Track, Generate, Play and Help, or a submenu such as
    /// "File/Export".
    QString menu;
    /// Entries of a menu are sorted by this, with a separator between different ones.
    int section = 0;
    QString icon;
    /// The default keys, such as {"Ctrl+Y", "Ctrl+Shift+Z"}.
    QStringList keys;
    /// Its group on the toolbar, from the left; 0 leaves it off.
    int toolbar = 0;
    bool checkable = false;
    /// Whether it is disabled while no level is shown. Others may narrow that with `enabledWhen`.
    bool needsLevel = true;
    /// Asked again whenever the level, its history or its selection changes.
    std::function<bool()> enabledWhen;
    std::function<void()> run;
};

/// Every command of the window, with its keys.
class Actions {
public:
    struct Entry {
        ActionSpec spec;
        QAction* action;
    };

    explicit Actions(QWidget& window) : window_(window) {}

    QAction* add(ActionSpec spec);
    /// Null when there is no such action.
    QAction* find(const QString& id) const;
    const std::vector<Entry>& entries() const { return entries_; }

    /// Gives an action other keys, and remembers them.
    void rebind(const QString& id, const QList<QKeySequence>& keys);
    void resetKeys();
    /// The action other than `id` that `key` would clash with; else null.
    QAction* clashWith(const QString& id, const QKeySequence& key) const;

    void updateEnabled(bool hasLevel);
    /// Builds the menus, once every action has been added.
    void fillMenuBar(QMenuBar& bar) const;
    /// The default keys as Markdown: the tables of docs/shortcuts.md.
    QString shortcutsPage() const;

private:
    std::vector<const Entry*> entriesOf(const QString& menu) const;

    QWidget& window_;
    std::vector<Entry> entries_;
};

/// An action's text without its key marker and ellipsis.
QString plainText(const QAction& action);

} // namespace levelweft
