#include "ui/features/world/level_cards.h"

#include "core/base/parallel.h"
#include "core/base/parameter.h"
#include "core/base/words.h"
#include "core/render/level_picture.h"
#include "ui/widgets/theme.h"

#include <QSet>

namespace levelweft {
namespace {

constexpr int largePicturePixels = 1280;
constexpr int mostLargePictures = 32;
constexpr qsizetype cardsInABatch = 12;
/// In cells, for a level that has nothing to show.
constexpr Area emptyLevelArea{-0.5, -0.5, 11.5, 7.5};

LevelCard makeCard(const WorldStudy& study, const QString& path, const Progress& progress) {
    const std::shared_ptr<const WorldLevel> read = study.levelAt(path, progress);
    const Level& level = read->level;
    LevelCard card{.version = study.entries.value(path).version,
                   .worldContext = study.worldContextOf(path),
                   .area = emptyLevelArea,
                   .grid = level.grid,
                   .exits = read->links.exits};
    if (read->problem) {
        card.hasErrors = true;
        card.remark = read->problem->cause;
        return card;
    }
    const LevelPicture drawn = renderLevel(level, read->palette, LevelCards::picturePixels, path);
    card.picture = drawn.image;
    if (!level.objects.isEmpty() || !stageOf(level).size.isEmpty()) {
        const Area shown = drawn.view.toWorld(QRectF(drawn.image.rect()));
        const double cell = level.grid.cellSize;
        card.area = {shown.left / cell, shown.bottom / cell, shown.right / cell, shown.top / cell};
    }
    if (study.snapshot.mayCheck(path)) {
        const Report report =
            checkInWorld(level, read->palette, {.path = path, .progress = progress}, card.worldContext);
        card.verdict = report.verdict;
        card.hasErrors = report.hasErrors();
        card.difficulty = report.difficulty;
        card.remark = report.problems.empty() ? QString() : report.problems.front().message;
    }
    return card;
}

} // namespace

QString LevelCard::verdictText() const {
    if (!verdict) {
        return hasErrors ? "Cannot be read" : "Not checked";
    }
    if (*verdict == Verdict::Finishable) {
        return (hasErrors ? "Has errors, difficulty " : "Finishable, difficulty ") + valueText(difficulty);
    }
    return *verdict == Verdict::Unfinishable
               ? "Cannot be finished"
               : (*verdict == Verdict::Undecided ? "Undecided" : "No route to check");
}

QString LevelCard::description() const {
    return verdictText() + (remark.isEmpty() ? QString() : '\n' + capitalized(remark) + '.');
}

QIcon LevelCard::verdictIcon() const {
    return levelweft::verdictIcon(hasErrors ? Verdict::Unfinishable : verdict.value_or(Verdict::Undecided));
}

QIcon verdictIcon(Verdict verdict) {
    switch (verdict) {
    case Verdict::Finishable:
        return icon("check", colors::success);
    case Verdict::Unfinishable:
        return icon("error", colors::error);
    case Verdict::Undecided:
        return icon("warning", colors::warning);
    case Verdict::NothingToProve:
        break;
    }
    return icon("notice", colors::accent);
}

LevelCards::LevelCards(LiveWorld& world, QObject* parent)
    : QObject(parent), world_(world), largePictures_(mostLargePictures) {
    soon_.setSingleShot(true);
    soon_.callOnTimeout(this, &LevelCards::makeNext);
    connect(&world, &LiveWorld::studyChanged, this, &LevelCards::changed);
    connect(&world, &LiveWorld::pathsChanged, this, [this] {
        const QSet<QString> paths(world_.paths().begin(), world_.paths().end());
        cards_.removeIf([&](decltype(cards_)::iterator entry) { return !paths.contains(entry.key()); });
    });
}

bool LevelCards::isCurrent(const QString& path) const {
    const std::shared_ptr<const LevelCard> card = cards_.value(path);
    const WorldStudy& study = *world_.study();
    return card && card->version == study.entries.value(path).version &&
           card->worldContext == study.worldContextOf(path);
}

std::shared_ptr<const LevelCard> LevelCards::cardOf(const QString& path) {
    if (!isCurrent(path)) {
        wanted_.removeOne(path);
        wanted_ += path;
        soon_.start();
    }
    return cards_.value(path);
}

void LevelCards::makeNext() {
    const std::shared_ptr<const WorldStudy> study = world_.study();
    if (making_.isBusy()) {
        return;
    }
    QStringList batch;
    while (!wanted_.isEmpty() && batch.size() < cardsInABatch) {
        if (const QString path = wanted_.takeLast(); study->entries.contains(path) && !isCurrent(path)) {
            batch += path;
        }
    }
    if (batch.isEmpty()) {
        return;
    }
    const auto make = [study, batch](const Progress& progress) {
        std::vector<LevelCard> made(batch.size());
        parallelFor(made.size(), [&](std::size_t at) {
            made[at] = makeCard(*study, batch.at(static_cast<qsizetype>(at)), progress);
        });
        return made;
    };
    const auto take = [this, batch](std::vector<LevelCard> made) {
        for (qsizetype at = 0; at < batch.size(); ++at) {
            cards_[batch[at]] = std::make_shared<const LevelCard>(std::move(made[at]));
        }
        emit changed();
        makeNext();
    };
    making_.start(make, take, [take, study, batch](const Error& error) {
        std::vector<LevelCard> failed;
        for (const QString& path : batch) {
            failed.push_back({.version = study->entries.value(path).version,
                              .worldContext = study->worldContextOf(path),
                              .area = emptyLevelArea,
                              .remark = error.cause});
        }
        take(failed);
    });
}

QImage LevelCards::largePictureOf(const QString& path) {
    const std::shared_ptr<const WorldStudy> study = world_.study();
    const std::pair key(path, study->entries.value(path).version);
    if (const QImage* picture = largePictures_.object(key)) {
        return *picture;
    }
    if (!enlarging_.isBusy()) {
        enlarging_.start(
            [study, path](const Progress& progress) {
                const std::shared_ptr<const WorldLevel> read = study->levelAt(path, progress);
                return renderLevel(read->level, read->palette, largePicturePixels, path).image;
            },
            [this, key](const QImage& picture) {
                largePictures_.insert(key, new QImage(picture));
                emit changed();
            });
    }
    return {};
}

} // namespace levelweft
