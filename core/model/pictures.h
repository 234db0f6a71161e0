#pragma once

#include "core/base/result.h"
#include "core/model/assets.h"

#include <QImage>

#include <optional>

namespace levelweft {

/// Any picture that Qt reads, or an Aseprite file.
Result<QImage> readPicture(const QString& path);

/// Picture files, each decoded when it is first asked for. Copies share what is decoded. Safe on any thread.
class Pictures {
public:
    Pictures() = default;
    /// `version` stands for the state of the files, so that what holds these differs once they have changed.
    explicit Pictures(QString version) : version_(std::move(version)) {}

    /// Premultiplied, and clear wherever it had the color `transparent`. Null when the file cannot be read.
    QImage image(const QString& path, std::optional<QRgb> transparent = {}) const;

    bool operator==(const Pictures&) const = default;

private:
    QString version_;
    Assets decoded_;
};

} // namespace levelweft
