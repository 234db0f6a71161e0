#pragma once

#include "core/base/result.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QPointF>

#include <vector>

namespace levelweft::ldtk {

/// The JSON of an LDtk project, with its separate level files read in and its sizes validated.
struct ProjectFile {
    struct LevelEntry {
        QJsonObject json;
        QString name;
        /// Its top left corner in the world, in pixels with y down.
        QPointF corner;
    };

    static Result<ProjectFile> read(const QString& path);

    /// One of the lists in "defs", such as "layers".
    QJsonArray definitions(const char* list) const { return root["defs"][list].toArray(); }
    /// The entry with this uid in one of those lists; empty when there is none.
    QJsonObject definition(const char* list, const QJsonValue& uid) const;
    /// The absolute path for one that the project gives; empty for none.
    QString resolved(const QJsonValue& relativePath) const;

    QDir folder;
    /// Distinguishes this project's prefabs and rules from those of other projects in the same palette.
    QString identity;
    QJsonObject root;
    std::vector<LevelEntry> levels;
    /// How many pixels make a cell of the levels: the grid of the IntGrid layer that is used most.
    int cellPixels = 16;
};

} // namespace levelweft::ldtk
