#include "ui/widgets/controls.h"

#include "core/base/words.h"
#include "core/render/prefab_art.h"
#include "ui/widgets/job.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QDialogButtonBox>
#include <QIconEngine>
#include <QLayout>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace levelweft {
namespace {

/// Draws a prefab only when, and at the size that, it is shown.
class PrefabIconEngine : public QIconEngine {
public:
    explicit PrefabIconEngine(Prefab prefab) : prefab_(std::move(prefab)) {}

    QIconEngine* clone() const override { return new PrefabIconEngine(prefab_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        if (const int side = std::max(1, std::min(size.width(), size.height())); drawn_.width() != side) {
            Prefab shown = prefab_;
            shown.art = shown.art == "none" ? "swatch" : shown.art;
            drawn_ = QPixmap::fromImage(prefabImage(shown, side));
        }
        return drawn_;
    }

private:
    Prefab prefab_;
    QPixmap drawn_;
};

int runMessageBox(QWidget* parent, QMessageBox::Icon symbol, const QString& headline, const QString& detail,
                  const QStringList& answers, qsizetype defaultAnswer = 0) {
    QMessageBox box(QMessageBox::NoIcon, "Levelweft",
                    detail.isEmpty() ? headline : headline + "\n\n" + detail, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    const bool warns = symbol == QMessageBox::Warning;
    box.setIconPixmap(icon(warns ? "warning" : "notice", QColor(warns ? colors::warning : colors::accent))
                          .pixmap(QSize(40, 40), box.devicePixelRatio()));
    QList<QPushButton*> buttons;
    for (const QString& answer : answers) {
        buttons += box.addButton(withoutMnemonic(answer), QMessageBox::ActionRole);
    }
    box.setDefaultButton(buttons[defaultAnswer]);
    box.setEscapeButton(buttons.last());
    box.exec();
    const qsizetype chosen = buttons.indexOf(box.clickedButton());
    return static_cast<int>(chosen < 0 ? buttons.size() - 1 : chosen);
}

} // namespace

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* hintLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

void tint(QWidget& widget, QRgb color) {
    QPalette tinted;
    tinted.setColor(QPalette::Window, QColor(qRed(color), qGreen(color), qBlue(color), 56));
    widget.setPalette(tinted);
    widget.setAutoFillBackground(true);
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setToolButtonStyle(style);
    button->setSizePolicy(style == Qt::ToolButtonIconOnly ? QSizePolicy::Fixed : QSizePolicy::Expanding,
                          QSizePolicy::Fixed);
    return button;
}

QToolButton* iconButton(const QString& iconName, const QString& text, const std::function<void()>& clicked) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setText(text);
    button->setToolTip(text);
    button->setAccessibleName(text);
    button->setAutoRaise(true);
    QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QIcon prefabIcon(const Prefab& prefab) {
    return QIcon(new PrefabIconEngine(prefab));
}

void listPrefabs(QComboBox& box, const Palette& palette, const std::function<bool(const Prefab&)>& wanted) {
    const QSignalBlocker quiet(box);
    const QString chosen = box.currentText();
    box.clear();
    for (const Prefab& prefab : palette.prefabs) {
        if (!wanted || wanted(prefab)) {
            box.addItem(prefabIcon(prefab), prefab.name.text());
        }
    }
    box.setCurrentIndex(std::max(0, box.findText(chosen)));
}

QWidget* scrolling(QWidget* panel) {
    auto* area = new QScrollArea;
    area->setWidget(panel);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers) {
    return runMessageBox(parent, QMessageBox::Question, question, detail, answers);
}

bool confirm(QWidget* parent, const QString& question, const QString& detail, const QString& action) {
    return runMessageBox(parent, QMessageBox::Warning, question, detail, {action, "Cancel"}, 1) == 0;
}

void showError(QWidget* parent, const QString& whatFailed, const Error& error) {
    if (!isCancellation(error)) {
        runMessageBox(parent, QMessageBox::Warning, whatFailed,
                      (error.file.isEmpty() ? capitalized(error.text()) : error.text()) +
                          (error.cause.endsWith('.') ? "" : "."),
                      {"OK"});
    }
}

QPushButton* addDialogButtons(QDialog& dialog, const QString& accept) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* button = buttons->addButton(accept, QDialogButtonBox::AcceptRole);

    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.layout()->addWidget(buttons);
    button->setDefault(true);
    return button;
}

} // namespace levelweft
