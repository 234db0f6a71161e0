#include "core/edit/references.h"

#include "core/base/random.h"
#include "core/edit/painting.h"

#include <QRandomGenerator>
#include <QSet>

namespace levelweft {
namespace {

constexpr std::string_view idLetters = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr char idStart = '_';
/// Includes `idStart`. The other 8 letters hold 40 bits, so a new id is very unlikely to equal any of a
/// million others.
constexpr std::size_t idLength = 9;

std::string idFrom(std::uint64_t bits) {
    std::string id(1, idStart);
    for (; id.size() < idLength; bits /= idLetters.size()) {
        id += idLetters[bits % idLetters.size()];
    }
    return id;
}

bool isFromNewId(const QString& id) {
    const std::string text = id.toStdString();
    return text.size() == idLength && text[0] == idStart &&
           text.find_first_not_of(idLetters, 1) == std::string::npos;
}

bool anyHasId(const Objects& objects) {
    return std::ranges::any_of(objects, [](const Object& object) { return object.fields.hasIdOrLink(); });
}

using IdTest = std::function<bool(const QString&)>;

/// Gives a new id to each object whose id `mustChange` accepts, and updates the references. The id is removed
/// instead if `mayRemove` accepts it and none of `objects` refers to it.
Objects withNewIds(Objects objects, const Palette& palette, const IdTest& mustChange,
                   const IdTest& mayRemove) {
    PrefabTable prefabs(palette);
    QSet<QString> targets;
    for (const Object& object : objects) {
        for (const QString& target : targetsOf(object, prefabs[object.prefab])) {
            targets += target;
        }
    }
    QHash<QString, QString> renamed;
    for (Object& object : objects) {
        const QString id = idOf(object);
        if (id.isEmpty() || !mustChange(id)) {
            continue;
        }
        if (mayRemove(id) && !targets.contains(id)) {
            object.fields = object.fields.without("id");
            continue;
        }
        const QString fresh = newId();
        object.fields = object.fields.with("id", fresh);
        renamed.insert(id, renamed.value(id, fresh));
    }
    for (Object& object : objects) {
        object = withTargets(object, prefabs[object.prefab],
                             [&](const QString& id) { return renamed.value(id, id); });
    }
    return objects;
}

} // namespace

QString newId() {
    return QString::fromStdString(idFrom(QRandomGenerator::global()->generate64()));
}

void setField(Level& level, const Palette& palette, const ObjectIds& ids, const QString& key,
              const std::optional<QString>& value) {
    const std::vector<Reference> before = referencesIn(level.objects, palette);
    changeFields(level, ids,
                 [&](Fields fields) { return value ? fields.with(key, *value) : fields.without(key); });
    QSet<QString> stillNeeded;
    for (const Reference& reference : before.empty() ? before : referencesIn(level.objects, palette)) {
        stillNeeded += reference.id;
    }
    for (const Reference& reference : before) {
        if (reference.to && !stillNeeded.contains(reference.id) && isFromNewId(reference.id)) {
            changeFields(level, {*reference.to}, [](Fields fields) { return fields.without("id"); });
        }
    }
}

Objects asCopies(Objects copies, const ObjectStore& level, const Palette& palette) {
    if (!anyHasId(copies)) {
        return copies;
    }
    const IdTable taken(level);
    return withNewIds(
        std::move(copies), palette, [&](const QString& id) { return taken.owners.contains(id); },
        isFromNewId);
}

std::size_t dropForeignReferences(Objects& objects, const ObjectStore& level, const Palette& palette) {
    PrefabTable prefabs(palette);
    if (std::ranges::all_of(objects, [&](const Object& object) {
            return targetsOf(object, prefabs[object.prefab]).isEmpty();
        })) {
        return 0;
    }
    IdTable unrelated(level);
    for (const Object& object : objects) {
        unrelated.owners.remove(idOf(object));
    }
    std::size_t dropped = 0;
    for (Object& object : objects) {
        object = withTargets(object, prefabs[object.prefab], [&](const QString& id) {
            const bool isUnrelated = unrelated.owners.contains(id) && !isFromNewId(id);
            dropped += isUnrelated ? 1 : 0;
            return isUnrelated ? QString() : id;
        });
    }
    return dropped;
}

Objects asStamp(Objects objects, const Palette& palette) {
    if (!anyHasId(objects)) {
        return objects;
    }
    const auto always = [](const QString&) { return true; };
    return withNewIds(std::move(objects), palette, always, always);
}

StampIds::StampIds(const Objects& stamp) {
    QHash<QString, int> linked;
    for (const Object& object : stamp) {
        if (const QString id = idOf(object); !id.isEmpty()) {
            ids_.push_back(id.toStdString());
        }
        if (const QString link =
                object.fields.hasIdOrLink() ? object.fields.value("link").value_or(QString()) : QString();
            isFromNewId(link) && ++linked[link] == 2) {
            ids_.push_back(link.toStdString());
        }
    }
    std::ranges::sort(ids_);
}

Object StampIds::forPlacement(Object object, std::uint64_t placement) const {
    if (ids_.empty() || object.fields.isEmpty()) {
        return object;
    }
    // The ids are random, so any occurrence in the text is that id. There is no need to ask the palette which
    // fields are references.
    std::string text(object.fields.view());
    for (std::size_t at = text.find(idStart); at != std::string::npos; at = text.find(idStart, at + 1)) {
        if (const std::string id = text.substr(at, idLength); std::ranges::binary_search(ids_, id)) {
            text.replace(at, idLength, idFrom(hashOf(std::hash<std::string>()(id), placement)));
        }
    }
    object.fields = Fields(text);
    return object;
}

} // namespace levelweft
