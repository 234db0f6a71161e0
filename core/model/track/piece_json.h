#pragma once

#include "core/base/result.h"
#include "core/model/track/piece.h"

#include <QJsonObject>

namespace levelweft {

/// The sides of a piece as files spell them, in the order of `headings`.
const QStringList& sideNames();

/// Why a track cannot be laid with the piece; empty when it can.
QString problemWith(const TrackPiece& piece);

Result<TrackPiece> trackPieceFromJson(const QJsonObject& json);
QJsonObject trackPieceToJson(const TrackPiece& piece);

} // namespace levelweft
