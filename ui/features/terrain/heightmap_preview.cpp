#include "ui/features/terrain/heightmap_preview.h"

#include "core/generate/terrain/maps/heightmap.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"
#include "ui/widgets/picture_box.h"

#include <QFormLayout>

namespace levelweft {
namespace {

struct Drawn {
    QImage picture;
    QString caption;
};

/// The grays span the lowest to the highest sample, so that low land shows its shape too.
Drawn drawn(const Heightmap& heightmap) {
    constexpr int longestSide = 512;
    const auto& samples = heightmap.samples;
    const QSize size(static_cast<int>(samples.rows()), static_cast<int>(samples.cols()));
    const int lowest = samples.minCoeff();
    const int highest = samples.maxCoeff();
    QImage picture(size.scaled(longestSide, longestSide, Qt::KeepAspectRatio).expandedTo({1, 1}),
                   QImage::Format_Grayscale8);
    for (int y = 0; y < picture.height(); ++y) {
        uchar* const line = picture.scanLine(picture.height() - 1 - y);
        for (int x = 0; x < picture.width(); ++x) {
            const int height =
                samples(x * size.width() / picture.width(), y * size.height() / picture.height());
            line[x] = static_cast<uchar>((height - lowest) * 255 / std::max(highest - lowest, 1));
        }
    }
    const auto percent = [](int height) { return qRound(static_cast<float>(height) * 100 / Heightmap::top); };
    return {picture, QString("%1 x %2 samples, from %3% to %4% of the height")
                         .arg(size.width())
                         .arg(size.height())
                         .arg(percent(lowest))
                         .arg(percent(highest))};
}

} // namespace

HeightmapPreview::HeightmapPreview(ParameterForm& form)
    : picture_(new PictureBox("Source heightmap")), caption_(hintLabel()) {
    setObjectName("terrain.preview");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(picture_);
    column->addWidget(caption_);
    auto* rows = static_cast<QFormLayout*>(form.layout());
    int row = 0;
    rows->getWidgetPosition(form.findChild<QWidget*>("source-channel"), &row, nullptr);
    rows->insertRow(row + 1, this);
    hide();
}

void HeightmapPreview::showSource(const QJsonObject& packed) {
    setVisible(!packed.isEmpty());
    if (const QString checksum = packed["checksum"].toString();
        std::exchange(checksum_, checksum) != checksum) {
        drawing_.start(
            [packed](const Progress&) {
                const auto heightmap = unpackedHeightmap(packed);
                return heightmap ? drawn(*heightmap) : Drawn();
            },
            [this](const Drawn& result) {
                picture_->setPicture(result.picture);
                caption_->setText(result.caption);
            });
    }
}

} // namespace levelweft
