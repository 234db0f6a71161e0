#pragma once

#include <QString>

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace levelweft {

/// Unity's axes: left-handed, Y up, +Z forward.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    float& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
    float operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
    bool operator==(const Vec3&) const = default;
};

/// A prefab's or a layer's name, interned: four bytes that compare as an integer. Making one takes a lock and
/// a hash, so make it outside the loop.
class Name {
public:
    Name() = default;
    explicit Name(std::string_view text);
    explicit Name(const char* text) : Name(std::string_view(text)) {}
    explicit Name(const QString& text) : Name(std::string_view(text.toStdString())) {}

    std::string_view view() const;
    QString text() const;
    bool isEmpty() const { return number_ == 0; }
    /// A small, dense number for indexing tables. It differs from run to run: never let it decide an order
    /// that is saved.
    std::uint32_t number() const { return number_; }

    bool operator==(const Name&) const = default;

    /// Why a level line cannot hold `text` as a name; empty when it can.
    static QString problemWith(const QString& text);

private:
    friend class Fields;
    std::uint32_t number_ = 0;
};

/// What follows an object's six numbers, such as "scale=4 1 1,next=Level2". Interned and immutable.
class Fields {
public:
    Fields() = default;
    Fields(const Fields& other) noexcept : number_(other.number_) {
        if (isCounted()) {
            hold();
        }
    }
    Fields(Fields&& other) noexcept : number_(std::exchange(other.number_, 0)) {}
    Fields& operator=(Fields other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Fields() {
        if (isCounted()) {
            release();
        }
    }
    /// Frees the texts that no object uses any more, as after a level is closed. Returns how many are left,
    /// not counting the first few thousand, which are never freed.
    static std::size_t freeUnused();

    /// From comma-separated fields as they stand in a level line.
    explicit Fields(std::string_view text);

    std::string_view view() const;
    bool isEmpty() const { return number_ == 0; }
    /// Identifies this text. The number may be reused once no `Fields` holds the text.
    std::uint32_t number() const { return number_; }

    /// The decoded `key=value` pairs in order. A field without "=" has a null value.
    std::vector<std::pair<QString, QString>> entries() const;
    std::optional<QString> value(const QString& key) const;
    /// These fields with `key` set, in its old place or else last. The others keep their spelling.
    [[nodiscard]] Fields with(const QString& key, const QString& value) const;
    [[nodiscard]] Fields without(const QString& key) const;

    /// The `scale` field: three numbers, or one for all axes. 1 when it is absent or unreadable.
    Vec3 scale() const { return hasScaleKey() ? parsedScale() : Vec3{1, 1, 1}; }
    /// Whether there is a `scale` key. This is a bit test and parses nothing.
    bool hasScaleKey() const { return (number_ & scaleBit) != 0; }
    [[nodiscard]] Fields withScale(Vec3 scale) const;

    /// The `layer` field; empty when the object is on its prefab's layer. Each text is read only once.
    Name layer() const { return (number_ & layerBit) != 0 ? cachedLayer() : Name(); }

    /// Whether there is a `shape`, `polygon`, `polyline` or `text` key. This is a bit test too.
    bool hasOutlineKey() const { return (number_ & outlineBit) != 0; }
    /// Whether there is an `id` or `link` key. This is a bit test too.
    bool hasIdOrLink() const { return (number_ & identityBit) != 0; }

    bool operator==(const Fields&) const = default;

private:
    static constexpr std::uint32_t scaleBit = 1U << 31;
    static constexpr std::uint32_t layerBit = 1U << 30;
    static constexpr std::uint32_t outlineBit = 1U << 29;
    static constexpr std::uint32_t identityBit = 1U << 28;
    static constexpr std::uint32_t countedBit = 1U << 27;

    Fields(std::uint32_t interned, std::string_view text);
    bool isCounted() const { return (number_ & countedBit) != 0; }
    void hold() const;
    void release() const;
    std::uint32_t textNumber() const { return number_ & (identityBit - 1); }
    Vec3 parsedScale() const;
    Name cachedLayer() const;
    Fields replaced(const QString& key, const QByteArray& field) const;

    std::uint32_t number_ = 0;
};

/// One line of a level. An object with no name marks a free slot.
struct Object {
    Name prefab;
    Vec3 position;
    /// Euler degrees, applied as Unity does: Z, then X, then Y.
    Vec3 rotation;
    Fields fields;

    bool exists() const { return !prefab.isEmpty(); }
    /// A hash that is equal for equal objects, but only within one run of the program.
    std::uint64_t hash() const;
    bool operator==(const Object&) const = default;
};

/// An object's slot in its level. For an object read from a file, it is the line number less one.
using ObjectId = std::uint32_t;
using Objects = std::vector<Object>;
using ObjectIds = std::vector<ObjectId>;

} // namespace levelweft
