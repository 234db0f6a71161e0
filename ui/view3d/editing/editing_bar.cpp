#include "ui/view3d/editing/editing_bar.h"

#include "ui/shell/shell.h"
#include "ui/view3d/editing/tool_controls.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace levelweft {
namespace {

QWidget& viewOf(const ToolControls& tools) {
    return *static_cast<QWidget*>(tools.parent());
}

QComboBox* buildingBox(ToolControls& tools) {
    auto* box = new QComboBox;
    box->setObjectName("view3d.buildOn");
    box->setAccessibleName("Build on");
    box->setToolTip("Tools work on the storey at the working height, or on the surface under the pointer.");
    box->addItems({"Storey", "Surface"});
    QObject::connect(box, &QComboBox::currentIndexChanged, &tools, [&tools](int index) {
        tools.setBuildsOnSurfaces(index == 1);
        viewOf(tools).setFocus();
    });
    return box;
}

QToolButton* gizmoButton(Shell& shell, ToolControls& tools, AxisChange::Kind kind) {
    const QString verb = AxisChange{kind}.verb();
    QToolButton* button = iconButton(verb.toLower(), verb + " gizmo", [&shell, &tools, kind] {
        if (!shell.canvasKit().tool() || shell.canvasKit().tool()->aim() != Tool::Aim::AtSelection) {
            shell.commands().find("tool.select")->trigger();
        }
        tools.setGizmoKind(kind);
        viewOf(tools).setFocus();
    });
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(kind == tools.change().kind);
    return button;
}

QLineEdit* amountBox(Shell& shell, ToolControls& tools) {
    auto* box = new QLineEdit;
    box->setObjectName("view3d.amount");
    box->setAccessibleName("Amount");
    box->setToolTip("Click a handle of the gizmo, type an amount, and press Enter.");
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("Rotate X by") + 16);
    const auto follow = [box, &tools] {
        box->setEnabled(tools.gizmo().has_value());
        box->setPlaceholderText(tools.change().label());
    };
    follow();
    QObject::connect(&tools, &ToolControls::gizmoChanged, box, follow);
    QObject::connect(&tools, &ToolControls::amountWanted, box, [box](const QString& start) {
        box->setFocus();
        box->setText(start);
    });
    QObject::connect(box, &QLineEdit::returnPressed, box, [box, &shell, &tools] {
        const auto amount = parseDecimal(box->text().trimmed().replace(',', '.').toStdString());
        const bool isScale = tools.change().kind == AxisChange::Kind::Scale;
        if (!amount || std::abs(*amount) > 1e6 || (isScale && std::abs(*amount) < 1e-3)) {
            shell.say(isScale ? "Type a factor, such as 2 or 0.5."
                              : "Type a number up to a million, such as 2.5 or -90.");
            return;
        }
        box->clear();
        viewOf(tools).setFocus();
        applyToSelection(shell.workspace(), tools.change(exactValue(*amount)));
    });
    return box;
}

} // namespace

QWidget* makeEditingBar(Shell& shell, ToolControls& tools) {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(buildingBox(tools));
    for (const auto kind : {AxisChange::Kind::Move, AxisChange::Kind::Turn, AxisChange::Kind::Scale}) {
        row->addWidget(gizmoButton(shell, tools, kind));
    }
    row->addWidget(amountBox(shell, tools));
    return bar;
}

} // namespace levelweft
