#pragma once

#include "core/model/palette/palette.h"

#include <QListWidget>

namespace levelweft {

/// A palette's prefabs as buttons under headings that fold: the project's own first, by their `group`, and
/// the starter kit last. Which headings are folded is remembered between runs.
class PrefabList : public QListWidget {
public:
    PrefabList();

    void showPalette(const Palette& shown);
    /// Shows only the prefabs whose name, layer, role or group holds `words`, in folded groups too.
    void filter(const QString& words);
    /// The prefab that the filter names exactly, or else the first that it shows; null when there is none.
    QListWidgetItem* bestMatch() const;

    std::vector<Name> chosen() const;
    /// Empty where there is no prefab's button.
    Name prefabAt(QPoint pixel) const;
    /// Marks the prefabs that `stamp` holds, without any signal.
    void showChosen(const Objects& stamp);
    /// Folds or unfolds the heading that the keyboard is on. False when it is on none.
    bool toggleCurrentHeading();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void addPrefab(const Prefab& prefab, const QString& group);
    void toggle(const QString& group);
    void showMatches();

    QSize buttonSize_;
    QString words_;
    QStringList folded_;
};

} // namespace levelweft
