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
    /// The settings of an entry, but for its "name".
    Parameters settings;
    std::size_t mostEntries = 0;
    /// The entries that a terrain has by its other values.
    std::function<ListEntries(const Values& terrain)> standard;
    /// Completes the entries after the texts have been read, or says what is wrong with them.
    std::function<Result<>(ListEntries&, const Values& terrain)> finish;
    /// Optional. Gives the terrain's own parameter for a setting of a standard entry, or else nothing.
    std::function<QString(const QString& entry, const QString& setting)> parameterFor;

    /// A new entry with the default settings.
    Values entryNamed(const QString& name) const { return Values(settings).set("name", name); }
    Result<ListEntries> read(const Values& terrain) const;
    /// `terrain` with these as its entries.
    Values written(Values terrain, const ListEntries& entries) const;
};

/// -1 when there is none.
int indexOfEntry(const ListEntries& entries, const QString& name);
/// `wanted`, with a number added if an entry has that name.
QString freeEntryName(const ListEntries& entries, const QString& wanted);
/// For the seed of what an entry scatters.
std::uint64_t hashOfName(const QString& name);
/// Fails unless the setting names something that a level's line can hold as a prefab.
Result<> checkPrefabSetting(const Values& entry, const QString& setting);

/// Declares a setting of an entry.
Parameter numberSetting(const QString& name, const QString& label, double initial, double minimum,
                        double maximum, const QString& help);
Parameter textSetting(const QString& name, const QString& label, const QString& initial, const QString& help);
Parameter choiceSetting(const QString& name, const QString& label, const QStringList& choices,
                        const QString& help);
Parameter flagSetting(const QString& name, const QString& label, bool initial, const QString& help);

} // namespace levelweft
