#pragma once

#include "core/base/result.h"
#include "core/model/palette/palette.h"

#include <QObject>

#include <functional>

namespace levelweft {

class Document;

/// A palette that several documents share. This class keeps it in memory only; its subclass `Project` also
/// stores it in a file.
class SharedPalette : public QObject {
    Q_OBJECT

public:
    explicit SharedPalette(const Palette& palette, QString path = {})
        : prefabs_(palette), path_(std::move(path)) {}

    const Palette& palette() const { return prefabs_.palette(); }
    /// The reference is valid until the palette changes.
    const Prefab& prefab(Name name) const { return prefabs_[name]; }
    /// The palette's file, which may not exist before the first change. Empty when the palette has no folder.
    const QString& path() const { return path_; }

    /// Makes the change for every document, or fails and changes nothing. It is no undo step; for that, call
    /// `Document::editPalette`.
    virtual Result<> change(const std::function<void(Palette&)>& edit);
    /// Whether a level other than `document` uses the prefab.
    virtual bool isUsedOutside(const Document& /*document*/, Name /*name*/) const { return false; }

signals:
    void changed();

protected:
    void take(const Palette& palette);

private:
    mutable PrefabTable prefabs_;
    QString path_;
};

} // namespace levelweft
