#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/project/campaign.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>

namespace levelweft {
namespace {

using CampaignPlan = std::vector<CampaignLevel>;

/// Each level's measured difficulty, as a bar.
class DifficultyPlot : public QWidget {
public:
    explicit DifficultyPlot(const CampaignPlan& plan) : plan_(plan) {
        setMinimumSize(420, 260);
        setAccessibleName("Difficulty of each level");
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        if (plan_.empty()) {
            return;
        }
        const int line = fontMetrics().height();
        const QRectF plot = QRectF(rect()).adjusted(line * 3, line * 2.2, -line, -line * 1.8);
        const double top =
            std::ceil(std::max(std::ranges::max(plan_, {}, &CampaignLevel::difficulty).difficulty, 1.0) /
                      20) *
            20;
        painter.setPen(palette().placeholderText().color());
        painter.drawText(QPointF(line / 2.0, line * 1.2), "Difficulty");
        for (int quarter = 0; quarter <= 4; ++quarter) {
            const double y = plot.bottom() - plot.height() * quarter / 4;
            painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), QColor(128, 136, 152, 60));
            painter.drawText(QRectF(0, y - line, plot.left() - 6, line * 2),
                             Qt::AlignRight | Qt::AlignVCenter, QString::number(top * quarter / 4));
        }
        const QRectF labels(plot.left(), plot.bottom() + 4, plot.width(), line);
        painter.drawText(labels, Qt::AlignLeft, plan_.front().name);
        painter.drawText(labels, Qt::AlignRight, plan_.size() > 1 ? plan_.back().name : QString());
        const double pitch = plot.width() / static_cast<double>(plan_.size());
        for (int at = 0; at < std::ssize(plan_); ++at) {
            const double height = plot.height() * plan_[at].difficulty / top;
            painter.fillRect(QRectF(plot.left() + at * pitch, plot.bottom() - height,
                                    pitch > 4 ? pitch * 0.8 : std::max(pitch, 1.0), height),
                             QColor(colors::accent));
        }
    }

private:
    const CampaignPlan& plan_;
};

class CampaignDialog : public QDialog {
public:
    explicit CampaignDialog(Shell& shell) : QDialog(&shell) {
        setWindowTitle("Campaign");
        resize(860, 480);
        folder_->setAccessibleName("Campaign folder");
        folder_->setText(QDir(shell.files().startFolder()).filePath("Campaign"));
        top_->addWidget(plot_, 1);
        showForm(Values(campaignParameters()));
        auto* where = new QHBoxLayout;
        where->addWidget(new QLabel("Folder"));
        where->addWidget(folder_);
        where->addWidget(iconButton("open", "Choose a folder", [this] {
            const QString chosen =
                QFileDialog::getExistingDirectory(this, "Campaign Folder", folder_->text());
            folder_->setText(chosen.isEmpty() ? folder_->text() : chosen);
        }));
        auto* column = new QVBoxLayout(this);
        column->addLayout(top_, 1);
        column->addLayout(where);
        column->addWidget(status_);
        write_ = addDialogButtons(*this, "Write Levels");
        // Tracks are laid with the pieces of the folder's project.
        connect(folder_, &QLineEdit::textChanged, this, [this](const QString& folder) {
            if (findPaletteFile(folder) != paletteFile_) {
                replan();
            }
        });
        replan();
    }

    QString firstLevel() const { return QDir(folder_->text()).absoluteFilePath(plan_.front().name + ".txt"); }

    void accept() override {
        const QString folder = folder_->text();
        const QStringList existing = filesInTheWay(folder, std::ssize(plan_));
        if (folder.trimmed().isEmpty() ||
            (!existing.isEmpty() &&
             !confirm(this,
                      "This folder already has " + counted(existing.size(), "level") + " of these names.",
                      "They start with " + QFileInfo(existing.first()).fileName() +
                          ". Those with hand edits are kept as .old files.",
                      "Replace Them"))) {
            return;
        }
        setBusy("Writing...");
        form_->setEnabled(false);
        working_.start(
            [plan = plan_, folder, file = paletteFile_,
             replaces = !existing.isEmpty()](const Progress& progress) {
                return loadPalette(file).and_then([&](const Palette& project) {
                    return writeCampaign(plan, folder, replaces, project, progress);
                });
            },
            [this](const Result<QStringList>& written) {
                form_->setEnabled(true);
                write_->setEnabled(true);
                written ? QDialog::accept() : status_->setText(written.error().text());
            });
    }

private:
    /// Rebuilds the form, since each kind of campaign has its own parameters.
    void showForm(const Values& values) {
        if (form_) {
            form_->hide();
            form_->deleteLater();
        }
        form_ = new ParameterForm(campaignParametersOf(values.text("kind")));
        form_->setValues(values);
        form_->setMinimumWidth(320);
        top_->insertWidget(0, form_, 0, Qt::AlignTop);
        connect(form_, &ParameterForm::edited, this, [this](const QString& name) {
            if (name == "kind") {
                showForm(form_->values());
                form_->findChild<QWidget*>(name)->setFocus();
            }
            replan();
        });
    }

    void setBusy(const QString& text) {
        write_->setEnabled(false);
        status_->setText(text);
    }

    void replan() {
        setBusy("Generating and checking...");
        paletteFile_ = findPaletteFile(folder_->text());
        working_.start(
            [values = form_->values(), file = paletteFile_](const Progress& progress) {
                return loadPalette(file).and_then(
                    [&](const Palette& project) { return planCampaign(values, project, progress); });
            },
            [this](const Result<CampaignPlan>& plan) {
                plan_ = plan.value_or(CampaignPlan());
                write_->setEnabled(plan.has_value());
                status_->setText(plan ? counted(std::ssize(plan_), "level") +
                                            ", each proved finishable. Nothing has been written yet."
                                      : capitalized(plan.error().text()) + '.');
                plot_->update();
            });
    }

    CampaignPlan plan_;
    QString paletteFile_;
    QHBoxLayout* top_ = new QHBoxLayout;
    ParameterForm* form_ = nullptr;
    DifficultyPlot* plot_ = new DifficultyPlot(plan_);
    QLineEdit* folder_ = new QLineEdit;
    QLabel* status_ = plainLabel();
    QPushButton* write_ = nullptr;
    Job working_{"Campaign"};
};

} // namespace

void installCampaignDialog(Shell& shell) {
    shell.addCommand({.id = "maze.campaign",
                      .text = "&Campaign...",
                      .menu = "Generate",
                      .section = 15,
                      .icon = "campaign",
                      .needsLevel = false,
                      .run = [&shell] {
                          if (CampaignDialog dialog(shell); dialog.exec() == QDialog::Accepted) {
                              shell.files().open(dialog.firstLevel(),
                                                 [&shell](Session&) { shell.showPanel("levels"); });
                          }
                      }});
}

} // namespace levelweft
