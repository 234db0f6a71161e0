#include "core/base/decimal.h"
#include "core/model/space/storeys.h"
#include "ui/session/storey_view.h"
#include "ui/shell/shell.h"
#include "ui/widgets/number_box.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QStatusBar>

namespace levelweft {
namespace {

constexpr std::size_t mostListedStoreys = 200;

std::vector<double> storeysIn(const Session& session) {
    return storeysOf(session.level(), session.index(), session.palette());
}

/// Finding the storeys takes a pass over the level, so they are listed only when the designer comes to
/// choose.
class StoreyBox : public QComboBox {
public:
    explicit StoreyBox(Workspace& workspace) : workspace_(workspace) {
        setAccessibleName("Storey in view");
        setToolTip(
            "The storey that is shown and edited. Those above are hidden, and those below are dimmed.");
        setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(this, &QComboBox::activated, this, [this] {
            Session& session = *workspace_.current();
            currentData().isNull() ? showAllStoreys(session) : showStorey(session, currentData().toDouble());
        });
    }

    /// Lists `bases` and the storey in view, the highest first.
    void list(std::vector<double> bases) {
        const StoreyCut& cut = workspace_.current()->storey();
        bases.resize(std::min(bases.size(), mostListedStoreys));
        if (cut.isOn() && !std::ranges::binary_search(bases, cut.base())) {
            bases.insert(std::ranges::lower_bound(bases, cut.base()), cut.base());
        }
        clear();
        addItem("All storeys");
        for (const double base : bases) {
            insertItem(1, "Storey at Y " + decimal(static_cast<float>(base)), base);
        }
        setCurrentIndex(cut.isOn() ? findData(cut.base()) : 0);
    }

    void showPopup() override {
        list(storeysIn(*workspace_.current()));
        QComboBox::showPopup();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        list(storeysIn(*workspace_.current()));
        QComboBox::keyPressEvent(event);
    }

private:
    Workspace& workspace_;
};

/// Goes to the nearest storey above or below the working height. With all in view, the first step shows the
/// one that is being worked on.
void stepStorey(Shell& shell, bool up) {
    Session& session = shell.session();
    const double height = session.workingHeight();
    if (!session.storey().isOn()) {
        showStorey(session, height);
        return;
    }
    const std::vector<double> bases = storeysIn(session);
    const double slack = storeyTolerance(session.level().grid);
    const auto next = std::ranges::upper_bound(bases, up ? height + slack : height - slack);
    if (next == (up ? bases.end() : bases.begin())) {
        shell.say(up ? "This is the top storey. To begin another, raise the working height and paint a floor."
                     : "This is the lowest storey.");
    } else {
        showStorey(session, up ? *next : *std::prev(next));
    }
}

void addStoreyCommands(Shell& shell, NumberBox* height) {
    const auto add = [&shell](const QString& id, const QString& text, const QString& key,
                              const std::function<void()>& run) {
        shell.addCommand({.id = id,
                          .text = text,
                          .menu = "Level",
                          .section = 20,
                          .keys = {key},
                          .enabledWhen = [&shell] { return shell.session().level().grid.plane == Plane::XZ; },
                          .run = run});
    };
    add("level.raise", "Raise Working Height", "PgUp", [height] { height->stepUp(); });
    add("level.lower", "Lower Working Height", "PgDown", [height] { height->stepDown(); });
    add("storey.up", "Storey Above", "Shift+PgUp", [&shell] { stepStorey(shell, true); });
    add("storey.down", "Storey Below", "Shift+PgDown", [&shell] { stepStorey(shell, false); });
    add("storey.all", "All Storeys", "Shift+Home", [&shell] { showAllStoreys(shell.session()); });
}

} // namespace

void installStoreyBar(Shell& shell) {
    Workspace& workspace = shell.workspace();
    auto* bar = new QWidget;
    auto* height = new NumberBox("Working height", -1e6, 1e6, 3);
    height->setObjectName("workingHeight");
    height->setToolTip("The Y at which new objects are placed");
    auto* storeys = new StoreyBox(workspace);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(6, 0, 6, 0);
    row->addWidget(new QLabel("Working height"));
    row->addWidget(height);
    row->addWidget(storeys);
    shell.statusBar()->addPermanentWidget(bar);

    QObject::connect(height, &QDoubleSpinBox::valueChanged, bar, [&workspace](double value) {
        if (Session* session = workspace.current(); session && session->level().grid.plane == Plane::XZ) {
            setWorkingHeight(*session, value);
        }
    });
    const auto refresh = [=, &workspace] {
        const Session* session = workspace.current();
        bar->setVisible(session && session->level().grid.plane == Plane::XZ);
        if (session) {
            const QSignalBlocker quiet(height);
            height->setSingleStep(session->level().grid.cellSize);
            height->showValue(session->workingHeight());
            storeys->list({});
        }
    };
    // An edit can add or remove the floor above, and a palette can make something a floor.
    const auto followLevel = [=, &workspace] {
        if (Session* session = workspace.current(); session && session->storey().isOn()) {
            showStorey(*session, session->workingHeight());
        }
        refresh();
    };
    QObject::connect(&workspace, &Workspace::historyChanged, bar, followLevel);
    QObject::connect(&workspace, &Workspace::paletteChanged, bar, followLevel);
    QObject::connect(&workspace, &Workspace::layersChanged, bar, refresh);
    refresh();
    addStoreyCommands(shell, height);
}

} // namespace levelweft
