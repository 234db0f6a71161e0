#pragma once

#include <QByteArray>

namespace levelweft {

/// A palette whose Guard declares a property of each type, and whose Lever refers to what it opens.
inline const QByteArray typedPaletteJson = R"({"prefabs": [
    {"name": "Guard", "role": "enemy", "art": "enemy-guard", "colors": ["#4060ff"], "properties": [
        {"name": "hp", "type": "integer", "min": 1, "max": 10, "default": 5, "help": "Hits that it takes."},
        {"name": "speed", "type": "number", "min": 0, "default": 1.5},
        {"name": "asleep", "type": "flag", "default": false},
        {"name": "says", "type": "text", "unit": "words"},
        {"name": "mood", "type": "choice", "choices": ["calm", "angry"], "default": "calm"},
        {"name": "tint", "type": "color", "default": "#ff8000"},
        {"name": "voice", "type": "file"},
        {"name": "post", "type": "point"},
        {"name": "loot", "type": "list", "default": ["rope", "a|b"]},
        {"name": "friends", "type": "list", "of": "reference"}]},
    {"name": "Lever", "art": "switch", "colors": ["#30c060"], "properties": [{"name": "opens", "type": "reference"}]},
    {"name": "Sign", "properties": [{"name": "text"}]}]})";

} // namespace levelweft
