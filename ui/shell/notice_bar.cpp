#include "ui/shell/notice_bar.h"

#include "core/base/words.h"
#include "ui/session/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QPushButton>

namespace levelweft {
namespace {

QWidget* noticeRow(Session& session, const Notice& notice) {
    constexpr int mostLines = 4;
    auto* row = new QWidget;
    tint(*row, colors::warning);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(10, 4, 4, 4);

    const QStringList lines = notice.text.split('\n');
    QLabel* label =
        plainLabel(lines.size() <= mostLines ? notice.text
                                             : lines.mid(0, mostLines - 1).join('\n') + "\nand " +
                                                   counted(lines.size() - mostLines + 1, "more line"));
    label->setObjectName("notice");
    // A long path must not widen the window. The size policy stays, since it lets wrapped text ask for
    // height.
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setToolTip(plainTip(lines.mid(0, 50).join('\n')));
    layout->addWidget(label, 1);
    const auto dismiss = [&session, id = notice.id] { session.removeNotice(id); };
    const bool mayDismiss = notice.kind != Notice::Kind::Hold;
    for (const auto& [text, choose] : notice.choices) {
        auto* button = new QPushButton(withoutMnemonic(text));
        QObject::connect(button, &QPushButton::clicked, &session, [dismiss, mayDismiss, run = choose] {
            if (mayDismiss) {
                dismiss();
            }
            run();
        });
        layout->addWidget(button);
    }
    if (mayDismiss) {
        layout->addWidget(iconButton("close", "Dismiss", dismiss));
    }
    return row;
}

} // namespace

NoticeBar::NoticeBar(Workspace& workspace) : workspace_(workspace) {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(1);
    connect(&workspace, &Workspace::noticesChanged, this, &NoticeBar::refresh);
    connect(&workspace, &Workspace::currentChanged, this, &NoticeBar::rebuild);
    retry_.setSingleShot(true);
    retry_.callOnTimeout(this, &NoticeBar::refresh);
}

void NoticeBar::refresh() {
    constexpr int retryMilliseconds = 50;
    // A notice that appeared or vanished during a drag would move the canvas under the pointer.
    QGuiApplication::mouseButtons() == Qt::NoButton ? rebuild() : retry_.start(retryMilliseconds);
}

void NoticeBar::rebuild() {
    retry_.stop();
    for (QWidget* row : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        row->hide();
        row->deleteLater();
    }
    if (Session* session = workspace_.current()) {
        for (const Notice& notice : session->notices().shown()) {
            layout()->addWidget(noticeRow(*session, notice));
        }
    }
}

} // namespace levelweft
