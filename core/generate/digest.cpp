#include "core/generate/digest.h"

#include "core/base/random.h"
#include "core/model/objects/name_table.h"

#include <bit>

namespace levelweft {
namespace {

std::uint64_t hashOfText(std::string_view text) {
    std::uint64_t hash = text.size();
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * goldenGamma;
    }
    return hash;
}

class Digest {
public:
    explicit Digest(std::size_t count = 0) : ordered_(count) {}

    void add(const Object& object) {
        std::uint64_t hash = names_.get(object.prefab, [&] { return hashOfText(object.prefab.view()); }) +
                             (object.fields.isEmpty() ? 0 : hashOfText(object.fields.view()));
        for (int axis = 0; axis < 3; ++axis) {
            const std::uint64_t position = std::bit_cast<std::uint32_t>(object.position[axis] + 0.0F);
            hash = std::rotl(hash, 23) * goldenGamma +
                   (position << 32 | std::bit_cast<std::uint32_t>(object.rotation[axis] + 0.0F));
        }
        ordered_ = std::rotl(ordered_, 5) * 5 + scramble(hash);
        sum_ += scramble(hash);
    }
    QString text() const { return QString::number(scramble(ordered_), 16); }
    std::uint64_t sum() const { return sum_; }

private:
    NameTable<std::uint64_t> names_;
    std::uint64_t ordered_;
    std::uint64_t sum_ = 0;
};

} // namespace

QString digestOf(const Objects& objects) {
    Digest digest(objects.size());
    for (const Object& object : objects) {
        digest.add(object);
    }
    return digest.text();
}

QString digestOf(const ObjectStore& objects) {
    Digest digest(objects.count());
    objects.forEach([&](ObjectId, const Object& object) { digest.add(object); });
    return digest.text();
}

QString unorderedDigestOf(const ObjectStore& objects) {
    struct Part {
        Digest digest = Digest();
    };
    std::uint64_t sum = 0;
    for (const Part& part :
         objects.gather<Part>([](Part& some, ObjectId, const Object& object) { some.digest.add(object); })) {
        sum += part.digest.sum();
    }
    return QString::number(sum, 16);
}

} // namespace levelweft
