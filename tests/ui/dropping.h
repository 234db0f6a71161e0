#pragma once

#include "tests/ui/editor_fixture.h"

#include <QDropEvent>
#include <QMimeData>

namespace levelweft {

/// Drags a file or a folder from another program onto the window.
inline void dropOnWindow(EditorFixture& editor, const QString& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.shell(), &enter);
    QDropEvent drop({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.shell(), &drop);
    editor.settle();
}

} // namespace levelweft
