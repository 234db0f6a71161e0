#include "core/sketch/sketch.h"
#include "ui/shell/shell.h"
#include "ui/tools/tools.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/swatch.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace levelweft {
namespace {

/// Draws its own selection mark, because the style highlights only an item's text and a swatch has none.
class SwatchDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state & QStyle::State_Selected) {
            painter->fillRect(option.rect, option.palette.text());
        }
        index.data(Qt::DecorationRole).value<QIcon>().paint(painter, option.rect.adjusted(3, 3, -3, -3));
    }
};

/// The palette as squares of its map colors, with the brush's prefab marked.
class Swatches : public QListWidget {
public:
    explicit Swatches(Workspace& workspace) : workspace_(workspace) {
        setAccessibleName("Swatches");
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setItemDelegate(new SwatchDelegate(this));
        setFrameShape(NoFrame);
        setFixedHeight(3 * pitch);
        connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
            if (row >= 0 && !isFollowing_) {
                workspace_.choosePrefabs({workspace_.palette().prefabs[row].name});
            }
        });
        connect(&workspace, &Workspace::paletteChanged, this, &Swatches::fill);
        connect(&workspace, &Workspace::brushChanged, this, &Swatches::markBrush);
        fill();
    }

private:
    static constexpr int pitch = 20;

    void fill() {
        const QScopedValueRollback following(isFollowing_, true);
        clear();
        for (const Prefab& prefab : workspace_.palette().prefabs) {
            auto* item = new QListWidgetItem(this);
            item->setIcon(swatch(prefab.color()));
            item->setSizeHint({pitch, pitch});
            item->setData(Qt::AccessibleTextRole, prefab.name.text());
            item->setToolTip(plainTip(prefab.name.text() + ' ' + colorKey(prefab.color())));
        }
        markBrush();
    }

    void markBrush() {
        const QScopedValueRollback following(isFollowing_, true);
        const std::vector<Prefab>& prefabs = workspace_.palette().prefabs;
        setCurrentRow(static_cast<int>(
            std::ranges::find(prefabs, workspace_.brush().prefab(), &Prefab::name) - prefabs.begin()));
    }

    Workspace& workspace_;
    /// The list is being brought in step with the workspace, and so must not change it.
    bool isFollowing_ = false;
};

QWidget* makeView(Shell& shell) {
    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(4, 2, 4, 2);
    strip->setSpacing(2);
    strip->addWidget(new Swatches(shell.workspace()), 1);
    for (const QString id : {"tool.eyedropper", "tool.mapFrame", "level.fitMapFrame"}) {
        strip->addWidget(actionButton(shell.commands().find(id), Qt::ToolButtonIconOnly));
    }
    auto* canvas = new Canvas(shell.canvasKit(), PaintStyle::MapColors);
    canvas->setAccessibleName("Image map");
    auto* view = new QWidget;
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(canvas, 1);
    column->addLayout(strip);
    return view;
}

} // namespace

void installImageMapView(Shell& shell) {
    shell.addTool({.id = "tool.eyedropper",
                   .text = "Eyedropper",
                   .menu = "Tools",
                   .section = 15,
                   .icon = "eyedropper",
                   .keys = {"C"}},
                  "Click an object to paint with its prefab.", makeEyedropper([&shell](const Prefab& prefab) {
                      shell.commands().find("tool.brush")->setChecked(true);
                      shell.say("Picked " + prefab.name.text() + ", " + colorKey(prefab.color()));
                  }));
    shell.addView({.id = "view.imageMap", .text = "&Image Map", .icon = "image-map", .keys = {"Ctrl+2"}},
                  [&shell] { return makeView(shell); });
}

} // namespace levelweft
