#pragma once

#include <QImage>
#include <QWidget>

namespace levelweft {

/// Shows a picture as large as fits, with a checkerboard where it is clear.
class PictureBox : public QWidget {
public:
    explicit PictureBox(const QString& name);

    void setPicture(const QImage& picture);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage picture_;
};

} // namespace levelweft
