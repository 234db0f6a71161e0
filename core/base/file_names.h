#pragma once

#include <QString>

namespace levelweft {

/// Whether Windows takes a file of this name for a device, as it does "Aux" and "con.txt". A project with
/// such a file could not be checked out there.
bool isReservedName(const QString& fileName);

/// The message that refuses such a name.
QString reservedNameProblem(const QString& fileName);

} // namespace levelweft
