#include "core/edit/palette_change.h"

#include "core/model/palette/palette_json.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>
#include <optional>

namespace levelweft {
namespace {

QByteArray textOf(const Palette& palette) {
    return paletteJson(palette, QDir::rootPath());
}

/// A list of distinct texts or of objects with distinct names, such as the prefabs or the layers.
struct NamedList {
    QStringList names;
    QJsonObject entries;

    static std::optional<NamedList> from(const QJsonValue& value) {
        if (!value.isArray()) {
            return std::nullopt;
        }
        NamedList list;
        for (const QJsonValue entry : value.toArray()) {
            const QString name = (entry.isObject() ? entry["name"] : entry).toString();
            if (name.isEmpty() || list.entries.contains(name)) {
                return std::nullopt;
            }
            list.names += name;
            list.entries[name] = entry;
        }
        return list;
    }
};

/// `names`, plus each entry of `others` that it lacks, inserted after its predecessor in `others`.
QStringList interleaved(QStringList names, const QStringList& others) {
    qsizetype next = 0;
    for (const QString& other : others) {
        if (const qsizetype found = names.indexOf(other); found >= 0) {
            next = found + 1;
        } else {
            names.insert(next++, other);
        }
    }
    return names;
}

QJsonValue merged(const QJsonValue& current, const QJsonValue& from, const QJsonValue& to);

QJsonObject mergedMembers(QJsonObject current, const QJsonObject& from, const QJsonObject& to) {
    QStringList keys = from.keys() + to.keys();
    keys.removeDuplicates();
    for (const QString& key : keys) {
        // Inserting an undefined value removes the member.
        current.insert(key, merged(current.value(key), from[key], to[key]));
    }
    return current;
}

QJsonArray mergedList(const NamedList& current, const NamedList& from, const NamedList& to) {
    const auto shared = [](QStringList names, const NamedList& other) {
        names.removeIf([&](const QString& name) { return !other.entries.contains(name); });
        return names;
    };
    const bool reorders = shared(from.names, to) != shared(to.names, from);
    const QJsonObject entries = mergedMembers(current.entries, from.entries, to.entries);
    QJsonArray list;
    for (const QString& name :
         reorders ? interleaved(to.names, current.names) : interleaved(current.names, to.names)) {
        // An entry that someone else has removed since does not come back.
        if (entries.contains(name) && (current.entries.contains(name) || !from.entries.contains(name))) {
            list += entries[name];
        }
    }
    return list;
}

/// A three-way merge: applies the difference between `from` and `to` to `current`. In a conflict, `to` wins.
QJsonValue merged(const QJsonValue& current, const QJsonValue& from, const QJsonValue& to) {
    if (from == to || current == from) {
        return from == to ? current : to;
    }
    if (current.isObject() && from.isObject() && to.isObject()) {
        return mergedMembers(current.toObject(), from.toObject(), to.toObject());
    }
    const std::optional<NamedList> currentList = NamedList::from(current);
    const std::optional<NamedList> fromList = NamedList::from(from);
    const std::optional<NamedList> toList = NamedList::from(to);
    return currentList && fromList && toList ? mergedList(*currentList, *fromList, *toList) : to;
}

/// Detects a rename: `after` has exactly one new prefab, at the index of one in `before`. Returns the old and
/// the new name.
std::optional<std::pair<Name, Name>> renamingIn(const Palette& before, const Palette& after) {
    const auto isNew = [&](const Prefab& prefab) { return !before.find(prefab.name); };
    const auto place = std::ranges::find_if(after.prefabs, isNew) - after.prefabs.begin();
    if (std::ranges::count_if(after.prefabs, isNew) != 1 || place >= std::ssize(before.prefabs)) {
        return std::nullopt;
    }
    return std::pair(before.prefabs[place].name, after.prefabs[place].name);
}

/// Does nothing if the palette already has a prefab called `to`.
void rename(Palette& palette, Name from, Name to) {
    if (const auto entry = std::ranges::find(palette.prefabs, from, &Prefab::name);
        entry != palette.prefabs.end() && !palette.find(to)) {
        entry->name = to;
    }
}

} // namespace

PaletteChange::PaletteChange(const Palette& before, const Palette& after, QString owner)
    : before_(textOf(before)), after_(textOf(after)), owner_(std::move(owner)) {}

Palette PaletteChange::applied(const Palette& current, Way way,
                               const std::function<bool(Name)>& isUsedElsewhere) const {
    Palette from = parsePalette(before_, QDir::rootPath()).value_or(current);
    Palette to = parsePalette(after_, QDir::rootPath()).value_or(current);
    std::optional<std::pair<Name, Name>> renaming = renamingIn(from, to);
    if (way == Way::Back) {
        std::swap(from, to);
        renaming = renaming ? std::optional(std::pair(renaming->second, renaming->first)) : std::nullopt;
    }
    Palette start = current;
    if (renaming && !to.find(renaming->first)) {
        // Rename before merging, so that later edits to the entry are carried over to its other name.
        rename(start, renaming->first, renaming->second);
        rename(from, renaming->first, renaming->second);
    }
    const auto json = [](const Palette& palette) {
        return QJsonDocument::fromJson(textOf(palette)).object();
    };
    const QJsonDocument document(mergedMembers(json(start), json(from), json(to)));
    Palette result = parsePalette(document.toJson(), QDir::rootPath()).value_or(current);
    if (const Prefab* lost =
            renaming && !result.find(renaming->first) ? current.find(renaming->first) : nullptr;
        lost && isUsedElsewhere(lost->name)) {
        result.put(*lost);
    }
    return result;
}

} // namespace levelweft
