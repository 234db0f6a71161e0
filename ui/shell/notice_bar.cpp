#include "ui/shell/notice_bar.h"

#include "core/base/words.h"
#include "ui/session/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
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
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setToolTip(plainTip(lines.mid(0, 50).join('\n')));
    layout->addWidget(label, 1);
    const auto dismiss = [&session, id = notice.id] { session.removeNotice(id); };
    for (const auto& [text, choose] : notice.choices) {
        auto* button = new QPushButton(withoutMnemonic(text));
        QObject::connect(button, &QPushButton::clicked, &session, [dismiss, run = choose] {
            dismiss();
            run();
        });
        layout->addWidget(button);
    }
    layout->addWidget(iconButton("close", "Dismiss", dismiss));
    return row;
}

} // namespace

NoticeBar::NoticeBar(Workspace& workspace) : workspace_(workspace) {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(1);
    connect(&workspace, &Workspace::noticesChanged, this, &NoticeBar::refresh);
}

void NoticeBar::refresh() {
    for (QWidget* row : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        row->hide();
        row->deleteLater();
    }
    if (Session* session = workspace_.current()) {
        for (const Notice& notice : session->notices()) {
            layout()->addWidget(noticeRow(*session, notice));
        }
    }
}

} // namespace levelweft
