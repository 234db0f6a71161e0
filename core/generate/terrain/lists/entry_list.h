#pragma once

#include "core/base/parameter.h"

#include <functional>

namespace levelweft {

using ListEntries = std::vector<Values>;

/// One of a terrain's lists of named things: its layers, its plants or its paths.
///
/// The terrain's values hold only how the list differs from the standard one, as texts such as
/// "name=Bush,density=0.2". A text changes the entry of its name, or else adds one; "removed=true" takes it
/// out.
struct EntryList {
    /// The terrain's parameter that holds the texts.
    QString parameter;
    /// The settings of an entry, apart from its "name".
    Parameters settings;
    std::size_t mostEntries = 0;
    /// Returns the standard entries, which depend on the terrain's other values.
    std::function<ListEntries(const Values& terrain)> standard;
    /// Completes the entries after the texts have been read, or says what is wrong with them.
    std::function<Result<>(ListEntries&, const Values& terrain)> finish;
    /// Optional. Names the terrain parameter that stores a setting of a standard entry, or returns an empty
    /// string if there is none.
    std::function<QString(const QString& entry, const QString& setting)> parameterFor;

    /// A new entry with the default settings.
    Values entryNamed(const QString& name) const { return Values(settings).set("name", name); }
    Result<ListEntries> read(const Values& terrain) const;
    /// Returns `terrain` with its list changed to `entries`.
    Values written(Values terrain, const ListEntries& entries) const;
};

/// Returns -1 if no entry has that name.
int indexOfEntry(const ListEntries& entries, const QString& name);
/// `wanted`, with a number added if an entry has that name.
QString freeEntryName(const ListEntries& entries, const QString& wanted);
/// Hashes an entry's name to seed its noise. The result is the same on every machine.
std::uint64_t hashOfName(const QString& name);
/// Fails unless the setting is a valid prefab name.
Result<> checkPrefabSetting(const Values& entry, const QString& setting);

/// Declares a setting of an entry.
Parameter numberSetting(const QString& name, const QString& label, double initial, double minimum,
                        double maximum, const QString& help);
Parameter textSetting(const QString& name, const QString& label, const QString& initial, const QString& help);
Parameter choiceSetting(const QString& name, const QString& label, const QStringList& choices,
                        const QString& help);
Parameter flagSetting(const QString& name, const QString& label, bool initial, const QString& help);

} // namespace levelweft
