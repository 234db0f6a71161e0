#pragma once

#include "core/sketch/svg/selector.h"

namespace levelweft::svg {

struct Declaration {
    std::string_view property;
    std::string_view value;
    bool isImportant = false;
};

using Declarations = std::vector<Declaration>;

/// A drawing's CSS. The declarations that it gives point into it and into the tree.
class Stylesheet {
public:
    explicit Stylesheet(const Tree& tree);
    Stylesheet(const Stylesheet&) = delete;
    Stylesheet& operator=(const Stylesheet&) = delete;

    /// What applies to the element, from the weakest to the strongest: attributes, rules by specificity and
    /// order, its `style`, and then the same for `!important`. It holds until the next call.
    const Declarations& cascade(Node node);
    /// How many selectors could not be read.
    int skippedSelectors() const { return skippedSelectors_; }

private:
    struct Rule {
        Selector selector;
        std::size_t block = 0;
    };

    void parseRules(std::string_view css, int depth);
    void addMatches(Node node);

    const Tree& tree_;
    std::string css_;
    std::string inlineStyle_;
    std::vector<Declarations> blocks_;
    std::unordered_map<std::string, std::vector<Rule>> rulesBySubject_;
    Declarations cascade_;
    int skippedSelectors_ = 0;
};

} // namespace levelweft::svg
