#include "ui/features/maze/seed_gallery.h"

#include "core/base/words.h"
#include "core/render/level_picture.h"
#include "core/rules/checker.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>

namespace levelweft {
namespace {

constexpr int seedsAtOnce = 24;
constexpr QSize thumbnailSize(176, 132);
enum ItemRole { SeedRole = Qt::UserRole, DifficultyRole };

struct Candidate {
    QImage picture;
    /// Null when it cannot be finished.
    std::optional<double> difficulty;
};

class SeedGallery : public QDialog {
public:
    SeedGallery(QWidget* parent, Level level, RecipeRequest request, Palette palette)
        : QDialog(parent), level_(std::move(level)), request_(std::move(request)),
          palette_(std::move(palette)), nextSeed_(request_.values.integer("seed")) {
        setWindowTitle("Seed Gallery");
        resize(1010, 620);
        list_->setObjectName("seeds");
        list_->setAccessibleName("Seeds, easiest first");
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setIconSize(thumbnailSize);
        list_->setGridSize(thumbnailSize + QSize(14, fontMetrics().height() + 14));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        connect(buttons->addButton("More Seeds", QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
                &SeedGallery::addMore);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(list_, &QListWidget::itemClicked, this, &QDialog::accept);
        connect(list_, &QListWidget::itemActivated, this, &QDialog::accept);
        auto* column = new QVBoxLayout(this);
        column->addWidget(hint_);
        column->addWidget(list_);
        column->addWidget(buttons);
        addMore();
    }

    qint64 chosenSeed() const { return list_->currentItem()->data(SeedRole).toLongLong(); }

private:
    void addMore() {
        wanted_ += seedsAtOnce;
        if (!making_.isBusy()) {
            makeNext();
        }
    }

    void makeNext() {
        const qint64 seed = nextSeed_++ % (qint64{1} << 32);
        request_.values.set("seed", seed);
        const auto make = [level = level_, request = request_, palette = palette_](const Progress& progress) {
            return regenerate(level, request, palette, progress).map([&](const Regenerated& made) {
                const Report report = check(made.level, palette, {.progress = progress});
                return Candidate{renderLevel(made.level, palette, thumbnailSize.width() * 2).image,
                                 report.verdict == Verdict::Finishable ? std::optional(report.difficulty)
                                                                       : std::nullopt};
            });
        };
        making_.start(make, [this, seed](const Result<Candidate>& candidate) {
            candidate ? add(seed, *candidate) : hint_->setText(capitalized(candidate.error().text()) + '.');
            if (--wanted_ > 0) {
                makeNext();
            }
        });
    }

    void add(qint64 seed, const Candidate& candidate) {
        const double difficulty = candidate.difficulty.value_or(std::numeric_limits<double>::max());
        const QString rating =
            candidate.difficulty ? "difficulty " + QString::number(qRound(difficulty)) : "no route";
        auto* item = new QListWidgetItem(QPixmap::fromImage(candidate.picture),
                                         QString("Seed %1, %2").arg(seed).arg(rating));
        item->setData(SeedRole, seed);
        item->setData(DifficultyRole, difficulty);
        int row = 0;
        while (row < list_->count() && list_->item(row)->data(DifficultyRole).toDouble() <= difficulty) {
            ++row;
        }
        list_->insertItem(row, item);
    }

    Level level_;
    RecipeRequest request_;
    Palette palette_;
    qint64 nextSeed_;
    int wanted_ = 0;
    QLabel* hint_ =
        hintLabel("From the easiest to the hardest, with your pinned cells in place. Click one to use it.");
    QListWidget* list_ = new QListWidget;
    Job making_;
};

} // namespace

std::optional<qint64> chooseSeed(QWidget* parent, const Level& level, const RecipeRequest& request,
                                 const Palette& palette) {
    SeedGallery gallery(parent, level, request, palette);
    return gallery.exec() == QDialog::Accepted ? std::optional(gallery.chosenSeed()) : std::nullopt;
}

} // namespace levelweft
