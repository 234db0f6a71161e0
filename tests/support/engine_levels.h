#pragma once

#include <QImage>

namespace levelweft {

// The levels that both engines' loaders are tested with. Each function writes a project into `folder`.

/// Every flip and quarter turn of square and tall tiles, a sprite, layers with looks, and an image layer that
/// repeats. Returns the level's path.
QString saveLevelOfEveryPicture(const QString& folder);

/// A.txt: a floor of solid tiles, and above it tiles of each kind of collision and an animated one.
void saveLevelOfCollidingTiles(const QString& folder);
/// For the level above: pairs of an X and the top of the highest solid thing there.
QList<std::pair<int, double>> topsOfCollidingTiles();

/// A.txt: a Guard with the id "guard" and a property of each type, which refers to a Marker on a later line.
void saveLevelOfTypedValues(const QString& folder);

/// Hall.txt has keys at X 2, 4 and 6, of which the blue one is not carried, and a doorway at 8. Vault.txt has
/// their doors, a second small door at 8, its doorway at 20, and no spawn.
void saveHallAndVault(const QString& folder);
/// Gates.txt has a red switch "lever" at X 2, three red gates on top of each other, and a blue gate.
void saveTallGates(const QString& folder);

/// Adds a test row, in the column "source", for some of other people's Tiled maps and LDtk projects, or with
/// LEVELWEFT_ALL_MAPS for all.
void addRealMaps();
/// Imports one of those maps into `folder` and returns the levels that it made.
QStringList importedLevels(const QString& source, const QString& folder);

/// How many pixels of an engine's picture, which is on black, differ from `native` by more than rounding.
int pixelsUnlike(const QImage& native, const QImage& shown);

} // namespace levelweft
