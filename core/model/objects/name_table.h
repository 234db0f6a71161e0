#pragma once

#include "core/model/objects/object.h"

#include <memory>

namespace levelweft {

/// A value for each prefab name at the cost of an array lookup, for loops over objects. References to values
/// stay valid for the life of the table. Use one per thread.
template <class Value>
class NameTable {
public:
    NameTable() = default;
    NameTable(const NameTable& other) {
        other.forEach([&](Name name, const Value& value) { get(name, [&] { return value; }); });
    }
    NameTable(NameTable&&) noexcept = default;
    NameTable& operator=(NameTable other) noexcept {
        entries_.swap(other.entries_);
        return *this;
    }
    ~NameTable() = default;

    /// The value of `name`. If there is none yet, `make()` creates it.
    template <class Make>
    Value& get(Name name, const Make& make) {
        Entry* entry = entryOf(name);
        return entry ? entry->value : add(name, make());
    }
    Value& operator[](Name name) {
        return get(name, [] { return Value(); });
    }
    /// Null when `name` has no value yet.
    const Value* find(Name name) const {
        const Entry* entry = entryOf(name);
        return entry ? &entry->value : nullptr;
    }
    void clear() { entries_.clear(); }

    /// Calls `visit(name, value)` in an order that differs from run to run.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const std::unique_ptr<Entry>& entry : entries_) {
            if (entry) {
                visit(entry->name, std::as_const(entry->value));
            }
        }
    }

private:
    struct Entry {
        Name name;
        Value value;
    };

    Entry* entryOf(Name name) const {
        return name.number() < entries_.size() ? entries_[name.number()].get() : nullptr;
    }
    Value& add(Name name, Value value) {
        if (name.number() >= entries_.size()) {
            entries_.resize(name.number() + std::size_t{1});
        }
        entries_[name.number()] = std::make_unique<Entry>(Entry{name, std::move(value)});
        return entries_[name.number()]->value;
    }

    std::vector<std::unique_ptr<Entry>> entries_;
};

} // namespace levelweft
