#pragma once

#include "ui/widgets/job.h"

#include <QJsonObject>
#include <QWidget>

class QLabel;

namespace levelweft {

class ParameterForm;
class PictureBox;

/// The source heightmap as it was read, in which a wrong depth, byte order or width is plain to see.
class HeightmapPreview : public QWidget {
public:
    /// The preview inserts itself into the terrain's `form`, under the heightmap's settings.
    explicit HeightmapPreview(ParameterForm& form);

    /// `packed` is the recipe's copy of its source. An empty one hides the preview.
    void showSource(const QJsonObject& packed);

private:
    PictureBox* picture_;
    QLabel* caption_;
    QString checksum_;
    Job drawing_;
};

} // namespace levelweft
