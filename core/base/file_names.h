#pragma once

#include <QString>

namespace levelweft {

/// Whether Windows takes a file of this name for a device, as it does "Aux" and "con.txt". A project that
/// held one could not be checked out there.
bool isReservedName(const QString& fileName);

/// What to say of such a name.
QString reservedNameProblem(const QString& fileName);

} // namespace levelweft
