#pragma once

#include "core/sketch/svg/syntax/tree.h"

#include <vector>

namespace levelweft::svg {

/// A CSS selector. It points into the text that it was parsed from.
class Selector {
public:
    /// Empty for an invalid selector, or one that depends on hover, focus or the like.
    static std::optional<Selector> parse(std::string_view text);

    bool matches(const Tree& tree, Node node) const {
        return match(tree, node, steps_.size() - 1) == Match::Yes;
    }
    int specificity() const { return specificity_; }
    /// An id, class or name that every match has, as "#id", ".class" or "name"; else empty.
    std::string subject() const;

private:
    struct Test {
        enum Kind { Named, Attribute, Root, FirstChild, LastChild, NthChild };
        Kind kind = Named;
        std::string_view name;
        /// What precedes "=" in an attribute test, "=" itself, or 0 when it only has to be there.
        char comparison = 0;
        std::string_view value;
        /// For NthChild: every `period`th child from number `first`.
        int period = 0;
        int first = 0;
        bool negated = false;

        bool passes(const Tree& tree, Node node) const;
    };
    struct Step {
        /// Its relation to the step before: ' ', '>', '+' or '~'.
        char combinator = ' ';
        std::vector<Test> tests;
    };
    /// The last two say that trying further siblings, or ancestors, cannot help, which keeps matching linear.
    enum class Match { Yes, No, NoSibling, NoAncestor };

    bool parseTest(std::string_view& text, bool negated);
    bool parsePseudoClass(std::string_view& text, bool negated);
    Match match(const Tree& tree, Node node, std::size_t step) const;

    std::vector<Step> steps_;
    int specificity_ = 0;
};

} // namespace levelweft::svg
