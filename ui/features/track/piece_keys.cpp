#include "ui/features/track/piece_keys.h"

#include "core/edit/track/kit.h"

namespace levelweft {

QString keyConflict(const QString& key, Name prefab, const Palette& palette, const Actions& commands) {
    if (const QAction* command = commands.clashWith({}, QKeySequence(key))) {
        return plainText(*command);
    }
    for (const Prefab& other : piecesOf(palette)) {
        for (const TrackButton& button : other.track.buttons) {
            if (other.name != prefab && !isStarterPiece(other) && !key.isEmpty() &&
                QKeySequence(button.key) == QKeySequence(key)) {
                return button.name;
            }
        }
    }
    return {};
}

void giveKeys(Prefab& prefab, const Palette& palette, const Actions& commands) {
    std::vector<TrackButton>& buttons = prefab.track.buttons;
    for (const QChar digit : QString("1234567890")) {
        // The digits alone are the terrain's tools.
        const QString key = QString("Alt+") + digit;
        const auto keyless =
            std::ranges::find_if(buttons, [](const TrackButton& button) { return button.key.isEmpty(); });
        if (keyless != buttons.end() && std::ranges::count(buttons, key, &TrackButton::key) == 0 &&
            keyConflict(key, prefab.name, palette, commands).isEmpty()) {
            keyless->key = key;
        }
    }
}

} // namespace levelweft
