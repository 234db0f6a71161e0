#include "ui/shell/welcome_page.h"

#include "core/project/examples.h"
#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace levelweft {
namespace {

class TileButton : public QPushButton {
public:
    TileButton(const QString& title, QString description, const QString& iconName)
        : description_(std::move(description)) {
        setText(title);
        setObjectName("welcome." + title.toLower());
        setAccessibleDescription(description_);
        setIcon(levelweft::icon(iconName, QColor(colors::accent)));
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setMinimumWidth(130);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(96 + fontMetrics().height() * 5);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(underMouse() || hasFocus() ? QPen(QColor(colors::accent), 2) : QPen(Qt::NoPen));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 10, 10);
        icon().paint(&painter, QRect(16, 16, 40, 40));
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(16, 76 + fontMetrics().height(), -12, -6), Qt::TextWordWrap,
                         description_);
        QFont bold = font();
        bold.setBold(true);
        bold.setPointSizeF(bold.pointSizeF() * 1.2);
        painter.setFont(bold);
        painter.setPen(palette().text().color());
        painter.drawText(rect().adjusted(16, 66, -12, 0), text());
    }

private:
    QString description_;
};

QLabel* title(const QString& text, double scale) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

/// A titled list whose entries open with a click or Enter.
QListWidget* addFileList(QBoxLayout& row, const QString& heading, int stretch,
                         const std::function<void(const QString&)>& open) {
    auto* list = new QListWidget;
    list->setObjectName(heading);
    list->setAccessibleName(heading);
    list->setFrameShape(QFrame::NoFrame);
    list->setSpacing(3);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto choose = [open](const QListWidgetItem* item) { open(item->data(Qt::UserRole).toString()); };
    QObject::connect(list, &QListWidget::itemClicked, list, choose);
    QObject::connect(list, &QListWidget::itemActivated, list, choose);
    auto* column = new QVBoxLayout;
    column->addWidget(title(heading, 1.1));
    column->addWidget(list);
    row.addLayout(column, stretch);
    return list;
}

void addFile(QListWidget& list, const QString& iconName, const QString& text, const QString& path) {
    (new QListWidgetItem(icon(iconName), text, &list))->setData(Qt::UserRole, path);
}

void listExamples(QListWidget& list) {
    constexpr QSize pictureSize(168, 126);
    list.setViewMode(QListView::IconMode);
    list.setMovement(QListView::Static);
    list.setResizeMode(QListView::Adjust);
    list.setSelectionMode(QListView::NoSelection);
    list.setIconSize(pictureSize);
    list.setGridSize(pictureSize + QSize(14, list.fontMetrics().height() + 20));
    list.viewport()->setCursor(Qt::PointingHandCursor);
    for (const QString& path : exampleLevels()) {
        auto* item = new QListWidgetItem(QIcon(examplePicturePath(path)), exampleTitle(path), &list);
        item->setData(Qt::UserRole, path);
        item->setSizeHint(list.gridSize());
    }
}

} // namespace

WelcomePage::WelcomePage(LevelFiles& files) : tiles_(new QHBoxLayout) {
    auto* content = new QWidget;
    content->setMaximumSize(1040, 640);
    auto* column = new QVBoxLayout(content);
    column->setSpacing(10);
    column->addWidget(title("Levelweft", 2.4));
    column->addWidget(hintLabel("Start a level in any of these ways, or drop a level, a Tiled map, a "
                                "tilesheet, models or a sketch here."));
    column->addLayout(tiles_);
    column->addSpacing(8);

    auto* lists = new QHBoxLayout;
    recent_ = addFileList(*lists, "Open", 1, [&files](const QString& path) {
        path.isEmpty() ? files.chooseAndOpen() : files.open(path);
    });
    listExamples(
        *addFileList(*lists, "Examples", 3, [&files](const QString& name) { files.openExample(name); }));
    column->addLayout(lists, 1);
    connect(&files, &LevelFiles::recentFilesChanged, this, &WelcomePage::listRecentFiles,
            Qt::QueuedConnection);
    listRecentFiles();

    auto* centered = new QHBoxLayout(this);
    centered->setContentsMargins(24, 16, 24, 16);
    centered->addWidget(content);
}

void WelcomePage::addTile(int order, const QString& title, const QString& text, const QString& iconName,
                          std::function<void()> run) {
    auto* button = new TileButton(title, text, iconName);
    connect(button, &QPushButton::clicked, this, std::move(run));
    const auto place = tileOrders_.insert(std::ranges::upper_bound(tileOrders_, order), order);
    tiles_->insertWidget(static_cast<int>(place - tileOrders_.begin()), button, 1);
}

void WelcomePage::listRecentFiles() {
    recent_->clear();
    addFile(*recent_, "open", "Choose a file...", {});
    for (const QString& path : LevelFiles::recentFiles()) {
        const QFileInfo file(path);
        addFile(*recent_, "canvas",
                file.fileName() + "   in " + QDir::toNativeSeparators(file.absolutePath().section('/', -2)),
                path);
        recent_->item(recent_->count() - 1)->setToolTip(plainTip(QDir::toNativeSeparators(path)));
    }
}

} // namespace levelweft
