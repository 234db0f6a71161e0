#include "ui/shell/actions.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QMenuBar>
#include <QSettings>

namespace levelweft {
namespace {

const QStringList menuTitles = {"&File",  "&Edit",     "&View", "&Tools", "&Level",
                                "T&rack", "&Generate", "&Play", "&Help"};

QString withoutMarks(QString text) {
    return text.remove('&').remove("...").remove(QChar(0x2026));
}

void applyKeys(const ActionSpec& spec, QAction& action) {
    QList<QKeySequence> keys;
    for (const QString& key : QSettings().value("keys/" + spec.id, spec.keys).toStringList()) {
        if (!key.isEmpty()) {
            keys += QKeySequence(key);
        }
    }
    action.setShortcuts(keys);
    const QString name = withoutMarks(spec.text);
    action.setToolTip(keys.isEmpty() ? name
                                     : name + " (" + keys.first().toString(QKeySequence::NativeText) + ')');
}

} // namespace

QString plainText(const QAction& action) {
    return withoutMarks(action.text());
}

QAction* Actions::add(ActionSpec spec) {
    auto* action = new QAction(icon(spec.icon), spec.text, &window_);
    action->setObjectName(spec.id);
    action->setCheckable(spec.checkable);
    action->setIconVisibleInMenu(!spec.checkable);
    applyKeys(spec, *action);
    if (spec.run) {
        QObject::connect(action, &QAction::triggered, &window_, spec.run);
    }
    window_.addAction(action);
    entries_.push_back({std::move(spec), action});
    return action;
}

QAction* Actions::find(const QString& id) const {
    const auto found = std::ranges::find(entries_, id, [](const Entry& entry) { return entry.spec.id; });
    return found == entries_.end() ? nullptr : found->action;
}

void Actions::rebind(const QString& id, const QList<QKeySequence>& keys) {
    // An empty list would read back as no setting at all.
    QSettings().setValue("keys/" + id, QKeySequence::listToString(keys).split("; "));
    for (const Entry& entry : entries_) {
        applyKeys(entry.spec, *entry.action);
    }
}

void Actions::resetKeys() {
    QSettings().remove("keys");
    for (const Entry& entry : entries_) {
        applyKeys(entry.spec, *entry.action);
    }
}

QAction* Actions::clashWith(const QString& id, const QKeySequence& key) const {
    for (const Entry& entry : entries_) {
        const bool clashes = std::ranges::any_of(entry.action->shortcuts(), [&](const QKeySequence& other) {
            return other.matches(key) != QKeySequence::NoMatch || key.matches(other) != QKeySequence::NoMatch;
        });
        if (clashes && entry.spec.id != id && !key.isEmpty()) {
            return entry.action;
        }
    }
    return nullptr;
}

void Actions::updateEnabled(bool hasLevel) {
    for (const auto& [spec, action] : entries_) {
        if (spec.needsLevel || spec.enabledWhen) {
            action->setEnabled((hasLevel || !spec.needsLevel) && (!spec.enabledWhen || spec.enabledWhen()));
        }
    }
}

std::vector<const Actions::Entry*> Actions::entriesOf(const QString& menu) const {
    std::vector<const Entry*> found;
    for (const Entry& entry : entries_) {
        if (entry.spec.menu.section('/', 0, 0) == menu) {
            found.push_back(&entry);
        }
    }
    std::ranges::stable_sort(found, {}, [](const Entry* entry) { return entry->spec.section; });
    return found;
}

void Actions::fillMenuBar(QMenuBar& bar) const {
    for (const QString& title : menuTitles) {
        QMenu* menu = bar.addMenu(title);
        QHash<QString, QMenu*> submenus;
        std::optional<int> section;
        for (const Entry* entry : entriesOf(withoutMarks(title))) {
            const QString submenu = entry->spec.menu.section('/', 1);
            if (!submenus.contains(submenu) &&
                std::exchange(section, entry->spec.section).value_or(entry->spec.section) !=
                    entry->spec.section) {
                menu->addSeparator();
            }
            if (!submenu.isEmpty() && !submenus.contains(submenu)) {
                submenus[submenu] = menu->addMenu(submenu);
            }
            submenus.value(submenu, menu)->addAction(entry->action);
        }
    }
}

QString Actions::shortcutsPage() const {
    QStringList lines;
    for (const QString& title : menuTitles) {
        QStringList rows;
        for (const Entry* entry : entriesOf(withoutMarks(title))) {
            if (!entry->spec.keys.isEmpty()) {
                rows +=
                    "| " + withoutMarks(entry->spec.text) + " | `" + entry->spec.keys.join("`, `") + "` |";
            }
        }
        if (!rows.isEmpty()) {
            lines << "## " + withoutMarks(title) << "" << "| Command | Keys |" << "|---|---|" << rows << "";
        }
    }
    return lines.join('\n');
}

} // namespace levelweft
