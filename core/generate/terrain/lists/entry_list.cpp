#include "core/generate/terrain/lists/entry_list.h"

#include "core/base/random.h"
#include "core/base/words.h"
#include "core/model/objects/object.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace levelweft {
namespace {

Result<> applyText(const EntryList& list, const QString& text, ListEntries& entries) {
    static const QRegularExpression separator(",\\s*(?=[a-z-]+=)");
    // A name stands in the keys of a Terrain line's fields, and in a list with spaces between.
    static const QRegularExpression plainName("^[\\w.-]{1,64}$",
                                              QRegularExpression::UseUnicodePropertiesOption);
    QStringList fields = text.split(separator);
    const auto take = [&](const QString& key) {
        const auto found =
            std::ranges::find_if(fields, [&](const QString& one) { return one.startsWith(key); });
        return found == fields.end() ? QString() : fields.takeAt(found - fields.begin()).mid(key.size());
    };
    const QString name = take("name=").trimmed();
    if (!plainName.match(name).hasMatch()) {
        return fail("it needs name= with a word of letters and digits");
    }
    const int index = indexOfEntry(entries, name);
    if (take("removed=") == "true") {
        if (index >= 0) {
            entries.erase(entries.begin() + index);
        }
        return {};
    }
    Values& entry = index >= 0 ? entries[index] : entries.emplace_back(list.entryNamed(name));
    for (const QString& field : fields) {
        if (Result<> parsed = entry.parse(list.settings, field.section('=', 0, 0), field.section('=', 1));
            !parsed) {
            return parsed;
        }
    }
    return entries.size() > list.mostEntries ? fail(QString("the limit is %1 of them").arg(list.mostEntries))
                                             : Result<>();
}

} // namespace

Result<ListEntries> EntryList::read(const Values& terrain) const {
    ListEntries entries = standard(terrain);
    for (const QString& text : terrain.list(parameter)) {
        if (const Result<> applied = applyText(*this, text, entries); !applied) {
            return fail(
                QString("the %1 \"%2\" cannot be used: %3")
                    .arg(parameter, text.size() > 60 ? text.left(60) + "..." : text, applied.error().cause));
        }
    }
    return finish(entries, terrain).map([&] { return entries; });
}

Values EntryList::written(Values terrain, const ListEntries& entries) const {
    const ListEntries usual = standard(terrain);
    QJsonArray texts;
    for (const Values& entry : usual) {
        if (indexOfEntry(entries, entry.text("name")) < 0) {
            texts += "name=" + entry.text("name") + ",removed=true";
        }
    }
    for (const Values& entry : entries) {
        const QString name = entry.text("name");
        const int index = indexOfEntry(usual, name);
        const QJsonObject before = index >= 0 ? usual[index].json() : entryNamed(name).json();
        QStringList fields("name=" + name);
        for (const Parameter& setting : settings) {
            const QJsonValue value = entry.json()[setting.name];
            if (const QString own = parameterFor ? parameterFor(name, setting.name) : QString();
                !own.isEmpty()) {
                terrain.set(own, value);
            } else if (value != before[setting.name]) {
                fields += setting.name + '=' + valueText(value);
            }
        }
        if (index < 0 || fields.size() > 1) {
            texts += fields.join(',');
        }
    }
    return terrain.set(parameter, texts);
}

int indexOfEntry(const ListEntries& entries, const QString& name) {
    const auto found =
        std::ranges::find(entries, name, [](const Values& entry) { return entry.text("name"); });
    return found == entries.end() ? -1 : static_cast<int>(found - entries.begin());
}

QString freeEntryName(const ListEntries& entries, const QString& wanted) {
    return freeName(wanted, {}, [&](const QString& name) { return indexOfEntry(entries, name) >= 0; });
}

std::uint64_t hashOfName(const QString& name) {
    std::uint64_t hash = 0;
    for (const QChar letter : name) {
        hash = hashOf(hash, letter.unicode());
    }
    return hash;
}

Result<> checkPrefabSetting(const Values& entry, const QString& setting) {
    const QString problem = Name::problemWith(entry.text(setting));
    return problem.isEmpty() ? Result<>()
                             : fail(QString("%1= of \"%2\" is no prefab's name: %3")
                                        .arg(setting, entry.text("name"), problem));
}

Parameter numberSetting(const QString& name, const QString& label, double initial, double minimum,
                        double maximum, const QString& help) {
    return {.name = name,
            .label = label,
            .type = Parameter::Number,
            .initial = initial,
            .minimum = minimum,
            .maximum = maximum,
            .help = help};
}

Parameter textSetting(const QString& name, const QString& label, const QString& initial,
                      const QString& help) {
    return {.name = name, .label = label, .type = Parameter::Text, .initial = initial, .help = help};
}

Parameter choiceSetting(const QString& name, const QString& label, const QStringList& choices,
                        const QString& help) {
    return {.name = name,
            .label = label,
            .type = Parameter::Choice,
            .initial = choices.first(),
            .choices = choices,
            .help = help};
}

Parameter flagSetting(const QString& name, const QString& label, bool initial, const QString& help) {
    return {.name = name, .label = label, .type = Parameter::Flag, .initial = initial, .help = help};
}

} // namespace levelweft
