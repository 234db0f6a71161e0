#include "core/model/objects/object.h"

#include "core/base/decimal.h"
#include "core/base/interned.h"
#include "core/base/random.h"

#include <QByteArrayList>

#include <bit>

namespace levelweft {
namespace {

InternTable& nameTable() {
    static auto* table = new InternTable;
    return *table;
}

InternTable& fieldsTable() {
    constexpr std::size_t lastingTexts = 8192;
    static auto* table = new InternTable(lastingTexts);
    return *table;
}

/// Calls `visit` with each non-empty part of `text`, trimmed.
template <class Visit>
void forEachPart(std::string_view text, char separator, Visit visit) {
    while (!text.empty()) {
        const std::size_t length = std::min(text.find(separator), text.size());
        if (const std::string_view part = trimmed(text.substr(0, length)); !part.empty()) {
            visit(part);
        }
        text.remove_prefix(std::min(length + 1, text.size()));
    }
}

/// `text` without empty fields or blanks round the fields. If that differs from `text`, the result is stored
/// in `joined`.
std::string_view canonical(std::string_view text, std::string& joined) {
    std::size_t length = 0;
    forEachPart(text, ',', [&](std::string_view field) { length += (length > 0 ? 1 : 0) + field.size(); });
    if (length == text.size()) {
        return text;
    }
    forEachPart(text, ',',
                [&](std::string_view field) { joined.append(joined.empty() ? "" : ",").append(field); });
    return joined;
}

std::pair<std::string_view, std::optional<std::string_view>> keyAndValue(std::string_view field) {
    const std::size_t equals = field.find('=');
    if (equals == std::string_view::npos) {
        return {field, std::nullopt};
    }
    return {trimmed(field.substr(0, equals)), trimmed(field.substr(equals + 1))};
}

int hexValue(char digit) {
    return digit >= 'A' && digit <= 'F'   ? digit - 'A' + 10
           : digit >= 'a' && digit <= 'f' ? digit - 'a' + 10
           : digit >= '0' && digit <= '9' ? digit - '0'
                                          : -1;
}

/// Decodes percent escapes. Qt's decoder mangles a "%" that starts no escape, as in a hand-typed "odds=50%
/// each".
QString decoded(std::string_view text) {
    QByteArray bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '%' && at + 2 < text.size() && hexValue(text[at + 1]) >= 0 &&
            hexValue(text[at + 2]) >= 0) {
            bytes += static_cast<char>(hexValue(text[at + 1]) * 16 + hexValue(text[at + 2]));
            at += 2;
        } else {
            bytes += text[at];
        }
    }
    return bytes.isEmpty() ? QString("") : QString::fromUtf8(bytes);
}

/// Percent-encodes `reserved` and control characters. Spaces at either end are encoded too, since the reader
/// trims them.
QByteArray encoded(const QString& text, QByteArrayView reserved) {
    const QByteArray bytes = text.toUtf8();
    QByteArray result;
    for (qsizetype at = 0; at < bytes.size(); ++at) {
        const char byte = bytes[at];
        const bool outerSpace = byte == ' ' && (at == 0 || at == bytes.size() - 1);
        if (reserved.contains(byte) || static_cast<unsigned char>(byte) < ' ' || outerSpace) {
            result += '%' + QByteArray(1, byte).toHex().toUpper();
        } else {
            result += byte;
        }
    }
    return result;
}

} // namespace

std::uint64_t Object::hash() const {
    // Adding zero turns -0 into 0.
    const auto bits = [&](int axis) {
        return std::uint64_t{std::bit_cast<std::uint32_t>(position[axis] + 0.0F)} << 32 |
               std::bit_cast<std::uint32_t>(rotation[axis] + 0.0F);
    };
    return hashOf(std::uint64_t{prefab.number()} << 32 | fields.number(), bits(0), bits(1), bits(2));
}

Name::Name(std::string_view text) : number_(nameTable().intern(text)) {}

std::string_view Name::view() const {
    return nameTable().text(number_);
}

QString Name::text() const {
    return QString::fromUtf8(QByteArrayView(view()));
}

QString Name::problemWith(const QString& text) {
    if (text.trimmed().isEmpty()) {
        return "a name cannot be empty";
    }
    if (text.contains(':') || text.contains(',')) {
        return "a name cannot hold a colon or a comma";
    }
    if (std::ranges::any_of(text,
                            [](QChar letter) { return letter < ' ' || letter == QChar::ByteOrderMark; })) {
        return "a name cannot hold a tab, a line break or another control character";
    }
    if (text.startsWith('#') || text.startsWith("//")) {
        return "a name that starts with # or // would be read as a comment";
    }
    return text != text.trimmed() ? "a name cannot start or end with a space" : QString();
}

Fields::Fields(std::uint32_t interned, std::string_view text) : number_(interned) {
    static_assert(InternTable::numberLimit <= identityBit && InternTable::countedBit == countedBit);
    // The text is canonical, so each field starts with its key.
    for (std::size_t at = 0; at < text.size(); at = std::min(text.find(',', at), text.size()) + 1) {
        const auto isKey = [rest = text.substr(at)](std::string_view key) {
            return rest.starts_with(key) &&
                   (rest.size() == key.size() ||
                    std::string_view("=, 	").find(rest[key.size()]) != std::string_view::npos);
        };
        number_ |=
            (isKey("scale") ? scaleBit : 0) | (isKey("layer") ? layerBit : 0) |
            (isKey("shape") || isKey("polygon") || isKey("polyline") || isKey("text") ? outlineBit : 0) |
            (isKey("id") || isKey("link") ? identityBit : 0);
    }
}

Fields::Fields(std::string_view text) {
    std::string rewritten;
    text = canonical(text, rewritten);
    *this = {fieldsTable().intern(text), text};
}

void Fields::hold() const {
    fieldsTable().hold(textNumber());
}

void Fields::release() const {
    fieldsTable().release(textNumber());
}

std::size_t Fields::freeUnused() {
    return fieldsTable().sweep();
}

std::string_view Fields::view() const {
    return fieldsTable().text(textNumber());
}

std::vector<std::pair<QString, QString>> Fields::entries() const {
    std::vector<std::pair<QString, QString>> result;
    forEachPart(view(), ',', [&](std::string_view field) {
        const auto [key, text] = keyAndValue(field);
        result.emplace_back(decoded(key), text ? decoded(*text) : QString());
    });
    return result;
}

std::optional<QString> Fields::value(const QString& key) const {
    for (const auto& [name, text] : entries()) {
        if (name == key) {
            return text;
        }
    }
    return std::nullopt;
}

Fields Fields::replaced(const QString& key, const QByteArray& field) const {
    QByteArrayList parts;
    QByteArray pending = field;
    forEachPart(view(), ',', [&](std::string_view part) {
        const bool matches = decoded(keyAndValue(part).first) == key;
        parts += matches ? std::exchange(pending, {}) : QByteArrayView(part).toByteArray();
    });
    parts += pending;
    // A bare number must not come first, where it would be read as a seventh coordinate.
    parts.removeAll(QByteArray());
    if (!parts.isEmpty() && parseDecimal(parts.first().toStdString())) {
        parts.first() += '=';
    }
    return Fields(parts.join(',').toStdString());
}

Fields Fields::with(const QString& key, const QString& value) const {
    return replaced(key, encoded(key, "%,:=") + '=' + encoded(value, "%,:"));
}

Fields Fields::without(const QString& key) const {
    return replaced(key, {});
}

Vec3 Fields::parsedScale() const {
    // A forest has thousands of trees in a handful of sizes, and each frame asks for them all. Only texts
    // that are never freed are cached, because the numbers of the others are reused.
    struct Remembered {
        std::uint32_t number = 0;
        Vec3 scale;
    };
    thread_local std::array<Remembered, 64> recent;
    Remembered& remembered = recent[number_ % recent.size()];
    if (remembered.number == number_) {
        return remembered.scale;
    }
    Vec3 result{1, 1, 1};
    forEachPart(view(), ',', [&](std::string_view field) {
        const auto [key, text] = keyAndValue(field);
        if (key != "scale" || !text) {
            return;
        }
        Vec3 read;
        int count = 0;
        bool numbers = true;
        forEachPart(*text, ' ', [&](std::string_view part) {
            const std::optional<float> size = parseDecimal(part);
            numbers = numbers && size;
            read[std::min(count++, 2)] = size.value_or(1);
        });
        if (numbers && (count == 1 || count == 3)) {
            result = count == 1 ? Vec3{read.x, read.x, read.x} : read;
        }
    });
    if (!isCounted()) {
        remembered = {number_, result};
    }
    return result;
}

Name Fields::cachedLayer() const {
    // The note holds the name's number plus one, so that 0 can mean "not read yet".
    std::atomic<std::uint32_t>& note = fieldsTable().noteOn(textNumber());
    Name layer;
    if (const std::uint32_t noted = note.load(std::memory_order_acquire); noted != 0) {
        layer.number_ = noted - 1;
        return layer;
    }
    forEachPart(view(), ',', [&](std::string_view field) {
        if (const auto [key, text] = keyAndValue(field); key == "layer" && text && layer.isEmpty()) {
            layer = text->find('%') == std::string_view::npos ? Name(*text) : Name(decoded(*text));
        }
    });
    note.store(layer.number_ + 1, std::memory_order_release);
    return layer;
}

Fields Fields::withScale(Vec3 scale) const {
    if (scale == Vec3{1, 1, 1}) {
        return without("scale");
    }
    return with("scale", decimal(scale.x) + ' ' + decimal(scale.y) + ' ' + decimal(scale.z));
}

} // namespace levelweft
