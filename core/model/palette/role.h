#pragma once

#include <QStringList>

namespace levelweft {

/// What a prefab means to the checker and the playtest.
enum class Role {
    Floor,
    Solid,
    Barrier,
    Hazard,
    Spawn,
    Exit,
    Pickup,
    Key,
    Door,
    Switch,
    Gate,
    Portal,
    Enemy,
    Decor,
    Ladder,
    /// A platform that is passed from below and stood on from above.
    OneWay,
    Spring,
    /// A platform that travels along a path.
    Mover
};

/// The roles as files spell them, in the order of the enum.
const QStringList& roleNames();
/// The layer of a prefab whose entry in a palette names none.
QString defaultLayerOf(Role role);

} // namespace levelweft
