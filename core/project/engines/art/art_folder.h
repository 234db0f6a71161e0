#pragma once

#include "core/base/result.h"

#include <QDir>
#include <QImage>
#include <QSet>

#include <functional>
#include <map>
#include <optional>

namespace levelweft {

/// The folder in a game that holds the project's pictures and meshes. A file's name includes a hash of its
/// contents, so an existing file is up to date. Names end in ".bytes", which keeps both engines from
/// importing the files with compression, filtering or another size.
class ArtFolder {
public:
    explicit ArtFolder(const QString& path) : folder_(path) {}

    /// Each `put` function writes a file unless it exists, and returns its name without ".bytes", which is
    /// what the loaders ask for.
    QString put(const QString& stem, const QString& extension, const QByteArray& bytes);
    QString putImage(const QString& stem, const QImage& image);
    /// Stores a picture file of any kind as a PNG, with the color `transparent` made clear. Returns an empty
    /// name, and adds a note, when the file cannot be read.
    QString putPicture(const QString& path, std::optional<QRgb> transparent = {});

    void note(const QString& sentence) { notes_ += sentence; }
    /// Writes the catalog and removes the art that is no longer used. Returns the notes.
    Result<QStringList> finish(const QByteArray& catalog);

    static QString catalogIn(const QString& folder) { return QDir(folder).filePath("catalog.json"); }

private:
    static QString nameFor(const QString& stem, const QString& extension, const QByteArray& identity);
    bool hasFile(const QString& name) const { return folder_.exists(name + ".bytes"); }
    void keep(const QString& name, const std::function<QByteArray()>& make);

    QDir folder_;
    QSet<QString> kept_;
    /// The results of `putPicture`, by path and transparent color.
    std::map<std::pair<QString, std::optional<QRgb>>, QString> pictures_;
    QStringList notes_;
    Result<> written_;
};

} // namespace levelweft
