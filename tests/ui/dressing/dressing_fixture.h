#pragma once

#include "tests/support/dressing_fixtures.h"
#include "tests/ui/editor_fixture.h"

#include <QDropEvent>
#include <QListWidget>
#include <QMimeData>

namespace levelweft {

inline void dropFiles(QWidget& target, const QStringList& paths, QPoint at = {5, 5}) {
    QMimeData data;
    QList<QUrl> urls;
    std::ranges::transform(paths, std::back_inserter(urls), &QUrl::fromLocalFile);
    data.setUrls(urls);
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&target, &enter);
    QDropEvent drop(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&target, &drop);
}

inline void dropOnPrefab(EditorFixture& editor, const QString& prefab, const QString& path) {
    editor.choosePrefab(prefab);
    auto& list = editor.find<QListWidget>("prefabs");
    dropFiles(*list.viewport(), {path}, list.visualItemRect(list.selectedItems().value(0)).center());
    editor.settle();
}

/// Whether the art is what dressing the plain objects afresh would give.
inline bool isFreshlyDressed(Session& session) {
    Level level = session.level();
    level.assets = {};
    return !artOf(level).empty() &&
           sortedRecords(dressed(level, session.palette()).value()) == sortedRecords(level);
}

} // namespace levelweft
