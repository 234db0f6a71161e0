#include "ui/features/recipes/seed_gallery.h"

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
#include <QRandomGenerator>
#include <QToolButton>

namespace levelweft {
namespace {

constexpr int seedsAtOnce = 24;
constexpr QSize thumbnailSize(176, 132);
enum ItemRole { SeedRole = Qt::UserRole, DifficultyRole };

struct Candidate {
    QImage picture;
    /// Null when it cannot be finished.
    std::optional<double> difficulty;
    /// False for a level with no spawn or no exit.
    bool isRated = true;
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
                                                                       : std::nullopt,
                                 report.verdict != Verdict::NothingToProve};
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
        const QString rating = candidate.difficulty ? ", difficulty " + QString::number(qRound(difficulty))
                                                    : (candidate.isRated ? ", no route" : "");
        auto* item = new QListWidgetItem(QPixmap::fromImage(candidate.picture),
                                         QString("Seed %1%2").arg(seed).arg(rating));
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

QAbstractButton* seedButton(RecipePage& page, const QString& text, const QString& iconName,
                            const QString& tip, const std::function<void()>& run) {
    QToolButton* button = iconButton(iconName, tip, run);
    button->setObjectName(page.objectName() + '.' + text.toLower());
    button->setText(text);
    button->setAutoRaise(false);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return button;
}

} // namespace

void showGallery(Shell& shell, RecipePage& page) {
    RecipeRequest request = page.request();
    SeedGallery gallery(&shell, page.hasRecipe() ? shell.session().committed() : Level(), request,
                        shell.session().palette());
    if (gallery.exec() == QDialog::Accepted) {
        request.values.set("seed", gallery.chosenSeed());
        page.run(findRecipe(request.kind)->label + " seed", request);
    }
}

QAbstractButton* galleryButton(Shell& shell, RecipePage& page) {
    return seedButton(page, "Gallery", "gallery", "See many seeds side by side",
                      [&shell, &page] { showGallery(shell, page); });
}

void takeNewSeed(RecipePage& page) {
    RecipeRequest request = page.request();
    request.values.set("seed", QRandomGenerator::global()->bounded(100'000));
    request.data.remove("rerolls");
    page.run("Reroll " + request.kind, request);
}

QAbstractButton* rerollButton(RecipePage& page) {
    return seedButton(page, "Reroll", "random", "Take a new seed", [&page] { takeNewSeed(page); });
}

} // namespace levelweft
