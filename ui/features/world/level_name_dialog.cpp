#include "ui/features/world/level_name_dialog.h"

#include "core/project/level_folder.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>
#include <QPushButton>

namespace levelweft {

LevelNameAnswer askForLevelName(QWidget* parent, const LevelNameQuestion& question) {
    QDialog dialog(parent);
    dialog.setWindowTitle(question.action + " Level");
    dialog.setMinimumWidth(380);
    auto* name = new QLineEdit;
    name->setAccessibleName("Level name");
    auto* option = new QCheckBox(withoutMnemonic(question.option));
    option->setChecked(question.isOptionOn);
    QLabel* message = plainLabel();
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(name);
    column->addWidget(option);
    column->addWidget(message);
    option->setVisible(!question.option.isEmpty());
    QPushButton* accept = addDialogButtons(dialog, question.action);
    QObject::connect(name, &QLineEdit::textChanged, &dialog, [&](const QString& text) {
        const QString problem = problemWithLevelName(question.folder, text, question.renamed);
        message->setText(text == question.suggestion ? QString() : problem);
        accept->setEnabled(problem.isEmpty());
    });
    name->setText(question.suggestion);
    name->selectAll();
    return dialog.exec() == QDialog::Accepted ? LevelNameAnswer{name->text(), option->isChecked()}
                                              : LevelNameAnswer();
}

} // namespace levelweft
