#include "core/model/objects/record.h"

#include "core/base/decimal.h"
#include "core/base/random.h"

#include <QByteArrayList>
#include <QRegularExpression>

#include <array>
#include <cmath>
#include <cstring>

namespace levelweft {
namespace {

constexpr int coordinates = 6;

const char* skipBlanks(const char* at, const char* end) {
    while (at != end && (*at == ' ' || *at == '\t')) {
        ++at;
    }
    return at;
}

/// The fast path for the commonest number: a few digits and then a comma or the line's end. Returns the
/// position after it, or null for any other text.
inline const char* readShortInteger(const char* at, const char* end, float& number) {
    const char* const first = at;
    const char* const limit = at + std::min<std::ptrdiff_t>(end - at, 7);
    int digits = 0;
    for (; at != limit && static_cast<unsigned char>(*at - '0') < 10; ++at) {
        digits = digits * 10 + (*at - '0');
    }
    number = static_cast<float>(digits);
    return at == first || (at != end && *at != ',') ? nullptr : at + (at != end ? 1 : 0);
}

/// Moves `at` past a finite number and its comma.
Q_NEVER_INLINE bool readAnyNumber(const char*& at, const char* end, float& number) {
    const char* next = skipBlanks(at, end);
    const std::optional<float> value = readDecimal(next, end);
    at = skipBlanks(next, end);
    if (!value || !std::isfinite(*value) || (at != end && *at != ',')) {
        return false;
    }
    number = *value;
    at += at != end ? 1 : 0;
    return true;
}

/// Does the same. The slow path is kept out of it, so that it is inlined.
inline bool readNumber(const char*& at, const char* end, float& number) {
    const char* const rest = readShortInteger(at, end, number);
    at = rest ? rest : at;
    return rest || readAnyNumber(at, end, number);
}

/// Hashes only the start, the middle and the end of a name, which tell most names apart.
std::size_t quickHash(std::string_view text) {
    const auto wordAt = [&](std::size_t at) {
        std::uint32_t word = 0;
        std::memcpy(&word, &text[at], sizeof word);
        return std::uint64_t{word};
    };
    const std::size_t last = text.size() - sizeof(std::uint32_t);
    return text.size() < sizeof(std::uint32_t)
               ? std::hash<std::string_view>()(text)
               : scramble((wordAt(0) << 32 | wordAt(last)) + (wordAt(last / 2) + last) * goldenGamma);
}

/// Parses all of `text` as one number, which need not be finite.
std::optional<float> parseOneNumber(std::string_view text) {
    text = trimmed(text);
    const char* at = text.data();
    const char* const end = at + text.size();
    const std::optional<float> value = readDecimal(at, end);
    return at == end ? value : std::nullopt;
}

QByteArrayList partsAfterColon(std::string_view line) {
    QByteArrayList parts = QByteArrayView(line.substr(line.find(':') + 1)).toByteArray().split(',');
    while (!parts.isEmpty() && parts.last().trimmed().isEmpty()) {
        parts.removeLast();
    }
    return parts;
}

/// Whether the text is a record's numbers with other punctuation: "(1, 2, 3)", or six with ";" or spaces.
bool holdsVectors(std::string_view text) {
    static const QRegularExpression punctuation(R"([\s,;|()\[\]{}<>]+)");
    const QString all = QString::fromUtf8(QByteArrayView(text));
    const auto numbers = std::ranges::count_if(all.split(punctuation), [](const QString& word) {
        return parseDecimal(word.toStdString()).has_value();
    });
    return numbers >= (all.contains('(') && all.contains(',') ? 3 : coordinates);
}

/// The slow path: says why a line did not parse.
QString diagnosis(std::string_view line) {
    if (line.find(':') == std::string_view::npos) {
        return "there is no colon; a line reads name:px,py,pz,rx,ry,rz";
    }
    if (trimmed(line).starts_with(':')) {
        return "there is no name before the colon";
    }
    int numbers = 0;
    for (const QByteArray& part : partsAfterColon(line)) {
        const std::optional<float> value = parseOneNumber(part.toStdString());
        const QString shown = QString::fromUtf8(part.trimmed()).left(40);
        if (!value && (numbers >= coordinates || part.contains('='))) {
            break;
        }
        if (!value && shown.startsWith('(')) {
            return "the numbers are in parentheses, as Vector3.ToString writes them; write "
                   "name:px,py,pz,rx,ry,rz";
        }
        if (!value) {
            return shown.isEmpty() ? QString("number %1 is missing").arg(numbers + 1)
                                   : QString("\"%1\" is not a number").arg(shown);
        }
        if (!std::isfinite(*value)) {
            return QString("\"%1\" is not a finite number: NaN and infinity cannot be placed").arg(shown);
        }
        ++numbers;
    }
    if (numbers > coordinates) {
        return QString(
                   "%1 numbers where 6 belong; decimal commas cannot be split back, so write 2.1, not 2,1")
            .arg(numbers);
    }
    return QString("too few numbers: %1 where 6 belong (px,py,pz,rx,ry,rz)").arg(numbers);
}

} // namespace

void appendRecord(std::string& out, const Object& object, const LineStyle& style) {
    // The usual line is put together on the stack and appended once, which takes half the time.
    constexpr std::size_t shortText = 32;
    std::array<char, (maxDecimalLength + shortText) * (coordinates + 2)> line;
    char* end = line.data();
    const auto put = [&](std::string_view text) {
        if (text.size() == 1) {
            *end++ = text.front();
        } else if (text.size() <= shortText && !text.empty()) {
            std::memcpy(end, text.data(), text.size());
            end += text.size();
        } else {
            out.append(line.data(), std::exchange(end, line.data()) - line.data()).append(text);
        }
    };
    const auto putNumber = [&](std::string_view separator, float value) {
        put(separator);
        if (value == 0) {
            *end++ = '0';
        } else {
            end = writeDecimal(end, value);
        }
    };
    put(object.prefab.view());
    putNumber(style.colon, object.position.x);
    for (const float value :
         {object.position.y, object.position.z, object.rotation.x, object.rotation.y, object.rotation.z}) {
        putNumber(style.comma, value);
    }
    out.append(line.data(), end - line.data());
    if (!object.fields.isEmpty()) {
        out.append(style.comma).append(object.fields.view());
    }
}

QString recordText(const Object& object) {
    std::string text;
    appendRecord(text, object);
    return QString::fromStdString(text);
}

Name RecordParser::nameOf(std::string_view text) {
    constexpr std::size_t mostRemembered = 1 << 16;
    if (misses_ * 4 >= recent_.size() && recent_.size() < mostRemembered) {
        recent_.resize(std::max<std::size_t>(recent_.size() * 4, 64));
    }
    auto& [known, name] = recent_[quickHash(text) & (recent_.size() - 1)];
    if (known != text) {
        name = Name(text);
        known = name.view();
        ++misses_;
    }
    return name;
}

Result<Object> RecordParser::parse(std::string_view line) {
    Object object;
    std::string_view fields;
    if (!parseInto(line, object, fields)) {
        // Empty fields are dropped first, or they would keep `diagnosis` from seeing a seventh number.
        return fail(diagnosis(
            fields.empty()
                ? std::string(line)
                : std::string(line.substr(0, line.size() - fields.size())).append(Fields(fields).view())));
    }
    object.fields = Fields(fields);
    return object;
}

bool RecordParser::parseInto(std::string_view line, Object& object, std::string_view& fields) {
    const std::size_t colon = line.find(':');
    const std::string_view name =
        colon == std::string_view::npos ? std::string_view() : trimmed(line.substr(0, colon));
    if (name.empty()) {
        return false;
    }
    const char* at = line.data() + colon + 1;
    const char* const end = line.data() + line.size();
    for (Vec3* vector : {&object.position, &object.rotation}) {
        if (!readNumber(at, end, vector->x) || !readNumber(at, end, vector->y) ||
            !readNumber(at, end, vector->z)) {
            return false;
        }
    }
    fields = {at, end};
    if (const std::size_t first = at == end ? std::string_view::npos : fields.find_first_not_of(", \t");
        first != std::string_view::npos && static_cast<signed char>(fields[first]) <= '9' &&
        parseDecimal(trimmed(fields.substr(first, fields.find(',', first) - first)))) {
        return false;
    }
    object.prefab = nameOf(name);
    return true;
}

bool isBlankOrComment(std::string_view line) {
    line = trimmed(line);
    return line.empty() || line.front() == '#' || line.starts_with("//");
}

bool resemblesRecord(std::string_view line) {
    if (line.find(':') == std::string_view::npos) {
        return false;
    }
    const QByteArrayList parts = partsAfterColon(line);
    const auto numbers = std::ranges::count_if(parts, [](const QByteArray& part) {
        const std::optional<float> value = parseOneNumber(part.toStdString());
        return value && std::isfinite(*value);
    });
    return numbers >= 3 || (numbers > 0 && numbers == parts.size()) ||
           holdsVectors(line.substr(line.find(':') + 1));
}

} // namespace levelweft
