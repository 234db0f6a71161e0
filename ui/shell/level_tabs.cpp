#include "ui/shell/level_tabs.h"

#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"

namespace levelweft {

LevelTabs::LevelTabs(QWidget& window, Workspace& workspace, LevelFiles& files)
    : window_(window), workspace_(workspace) {
    setAccessibleName("Open levels");
    setDocumentMode(true);
    setExpanding(false);
    setTabsClosable(true);
    connect(this, &QTabBar::currentChanged, this, [this](int index) {
        if (index >= 0 && index < std::ssize(workspace_.sessions())) {
            workspace_.setCurrent(workspace_.sessions()[index].get());
        }
    });
    connect(this, &QTabBar::tabCloseRequested, this,
            [this, &files](int index) { files.close(*workspace_.sessions()[index]); });
    connect(&workspace, &Workspace::sessionAdded, this, [this](const Session& session) {
        connect(&session.file(), &FileBinding::statusChanged, this, &LevelTabs::refresh);
    });
    connect(&workspace, &Workspace::sessionClosing, this, &LevelTabs::refresh);
    connect(&workspace, &Workspace::currentChanged, this, &LevelTabs::refresh);
    refresh();
}

void LevelTabs::refresh() {
    const QSignalBlocker quiet(this);
    const auto& sessions = workspace_.sessions();
    while (count() > std::ssize(sessions)) {
        removeTab(count() - 1);
    }
    for (int index = 0; index < std::ssize(sessions); ++index) {
        const Session& session = *sessions[index];
        const QString text = withoutMnemonic(session.name()) + (session.isModified() ? "*" : "");
        if (index == count()) {
            addTab(text);
            for (const ButtonPosition side : {LeftSide, RightSide}) {
                if (QWidget* button = tabButton(index, side)) {
                    button->setAccessibleName("Close level");
                }
            }
        } else if (text != tabText(index)) {
            setTabText(index, text);
        }
        setTabToolTip(index, plainTip(session.path()));
        if (&session == workspace_.current()) {
            setCurrentIndex(index);
        }
    }
    // A hidden tab bar does not tell the layout that it has gained its first tab.
    updateGeometry();
    // Qt takes "[*]" for the modified mark, and two of them for the text itself.
    const Session* current = workspace_.current();
    window_.setWindowTitle(current ? current->name().replace("[*]", "[*][*]") + "[*] - Levelweft"
                                   : "Levelweft[*]");
    window_.setWindowModified(current && current->isModified());
}

} // namespace levelweft
