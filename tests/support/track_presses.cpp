#include "tests/support/track_presses.h"

#include "core/edit/track/kit.h"

namespace levelweft {

Result<> pressTrackButton(Document& document, const QString& name, TrackEdit edit) {
    const QStringList moves = {"Straight", "Left", "Right", "Up", "Down", "Gap", "Portal Pair"};
    const auto done = [](bool) {};
    if (moves.contains(name)) {
        return layTrack(document, static_cast<TrackMove>(moves.indexOf(name)), Name("Path"), defaultTrackStep,
                        edit)
            .map(done);
    }
    for (const Prefab& piece : piecesOf(document.palette())) {
        if (const auto button = std::ranges::find(piece.track.buttons, name, &TrackButton::name);
            button != piece.track.buttons.end()) {
            return layPiece(document, piece.name, *button, defaultTrackStep, edit).map(done);
        }
    }
    return placeOnTrack(document, Name(name));
}

void pressTrackButtons(Document& document, const QStringList& names) {
    for (const QString& name : names) {
        if (const Result<> pressed = pressTrackButton(document, name); !pressed) {
            qFatal("%s: %s", qPrintable(name), qPrintable(pressed.error().text()));
        }
    }
}

ObjectIds floorsOf(const Document& document) {
    ObjectIds ids = document.level().objects.ids();
    std::erase_if(ids, [&](ObjectId id) {
        return document.prefab(document.level().objects[id].prefab).role != Role::Floor;
    });
    return ids;
}

} // namespace levelweft
