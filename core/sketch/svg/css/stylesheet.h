#pragma once

#include "core/sketch/svg/css/selector.h"

#include <map>

namespace levelweft::svg {

/// Counts the unsupported features of a drawing, by the noun that a note uses for them.
using Skipped = std::map<QString, qint64>;

struct Declaration {
    std::string_view property;
    std::string_view value;
    bool isImportant = false;
    /// Written as an attribute of its own, not in CSS.
    bool isAttribute = false;
};

using Declarations = std::vector<Declaration>;

/// A drawing's CSS. The declarations that it returns point into this object and into the tree.
class Stylesheet {
public:
    Stylesheet(const Tree& tree, Skipped& skipped);
    Stylesheet(const Stylesheet&) = delete;
    Stylesheet& operator=(const Stylesheet&) = delete;

    /// The declarations that apply to the element, from the weakest to the strongest: attributes, rules by
    /// specificity and order, its `style`, and then the same for `!important`. The result is valid until the
    /// next call.
    const Declarations& cascade(Node node);

private:
    struct Rule {
        Selector selector;
        std::size_t block = 0;
    };

    void parseRules(std::string_view css, int depth);
    void addRules(std::string_view selectors, std::string_view body);
    void addMatches(Node node);

    const Tree& tree_;
    Skipped& skipped_;
    std::string css_;
    std::string inlineStyle_;
    std::vector<Declarations> blocks_;
    std::unordered_map<std::string, std::vector<Rule>> rulesBySubject_;
    Declarations cascade_;
};

} // namespace levelweft::svg
