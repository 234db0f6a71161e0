#pragma once

#include "ui/features/world/live_world.h"

#include <QCache>
#include <QIcon>

namespace levelweft {

/// What the Levels list and the world map show of a level.
struct LevelCard {
    /// The level's version and its place in its world when the card was made.
    QString version;
    std::optional<WorldContext> worldContext;
    /// Null for a file that cannot be read as a level.
    QImage picture;
    /// What the picture covers, in cells.
    Area area;
    Grid grid;
    std::vector<ExitLink> exits;
    /// Empty when it was not checked.
    std::optional<Verdict> verdict;
    bool hasErrors = false;
    double difficulty = 0;
    /// The level's most severe problem, or why it cannot be read; may be empty.
    QString remark;

    /// The verdict in words, such as "Finishable, difficulty 12.5".
    QString verdictText() const;
    QIcon verdictIcon() const;
    /// The verdict and the remark.
    QString description() const;
};

QIcon verdictIcon(Verdict verdict);

/// Draws and checks the levels of the `LiveWorld` in the background, each when a view first asks for it, so
/// that a large folder costs only what is looked at. There is one in the shell, found with `findChild`.
class LevelCards : public QObject {
    Q_OBJECT

public:
    /// The length of a picture's longer side.
    static constexpr int picturePixels = 256;

    LevelCards(LiveWorld& world, QObject* parent);

    /// Returns the level's card, and requests a new one if it is missing or out of date. Null until the first
    /// is made.
    std::shared_ptr<const LevelCard> cardOf(const QString& path);
    /// Whether the card's verdict is about the level as it was last studied.
    bool isCurrent(const QString& path) const;
    /// The card's picture at a higher resolution, of which only the last few are kept. Null until it is
    /// drawn.
    QImage largePictureOf(const QString& path);

signals:
    void changed();

private:
    void makeNext();

    LiveWorld& world_;
    QHash<QString, std::shared_ptr<const LevelCard>> cards_;
    /// The paths whose cards are wanted. The latest request comes last, and is made first.
    QStringList wanted_;
    /// By path and version.
    QCache<std::pair<QString, QString>, QImage> largePictures_;
    QTimer soon_;
    Job making_;
    Job enlarging_;
};

} // namespace levelweft
