#include "core/sketch/svg/css/stylesheet.h"

#include "core/sketch/svg/syntax/scanner.h"

#include <algorithm>

namespace levelweft::svg {
namespace {

constexpr int deepestAtRule = 8;

std::string withoutComments(std::string_view css) {
    std::string result;
    for (std::size_t open = css.find("/*"); open != std::string_view::npos; open = css.find("/*")) {
        result += css.substr(0, open);
        const std::size_t close = css.find("*/", open + 2);
        css = close == std::string_view::npos ? std::string_view() : css.substr(close + 2);
    }
    return result += css;
}

/// Takes the text up to the first of `stops` that is outside quotes and brackets, and that character.
std::pair<std::string_view, char> takeUntil(std::string_view& text, std::string_view stops) {
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quote != 0) {
            quote = letter == quote ? '\0' : quote;
        } else if (depth == 0 && (letter == stops.front() || letter == stops.back())) {
            const std::string_view taken = text.substr(0, at);
            text.remove_prefix(at + 1);
            return {stripped(taken), letter};
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
        } else if (letter == '(' || letter == '[' || letter == '{') {
            ++depth;
        } else if (depth > 0 && (letter == ')' || letter == ']' || letter == '}')) {
            --depth;
        }
    }
    return {stripped(std::exchange(text, {})), '\0'};
}

void parseDeclarations(std::string_view text, Declarations& out) {
    while (!text.empty()) {
        std::string_view value = takeUntil(text, ";").first;
        const std::string_view property = takeUntil(value, ":").first;
        const std::size_t mark = value.rfind('!');
        const bool isImportant =
            mark != std::string_view::npos && isWord(stripped(value.substr(mark + 1)), "important");
        out.push_back({property, stripped(isImportant ? value.substr(0, mark) : value), isImportant});
    }
}

/// Whether an at-rule's contents apply on any screen.
bool appliesAlways(std::string_view prelude) {
    const std::vector<std::string_view> words = wordsOf(prelude);
    return isWord(words.front(), "@layer") || (isWord(words.front(), "@media") && words.size() == 2 &&
                                               (isWord(words[1], "screen") || isWord(words[1], "all")));
}

bool mayHoldRules(std::string_view atRule) {
    return isWord(atRule, "import") || isWord(atRule, "media") || isWord(atRule, "supports") ||
           isWord(atRule, "container") || isWord(atRule, "scope");
}

} // namespace

Stylesheet::Stylesheet(const Tree& tree, Skipped& skipped)
    : tree_(tree), skipped_(skipped), css_(withoutComments(tree.css())) {
    parseRules(css_, 0);
}

void Stylesheet::parseRules(std::string_view css, int depth) {
    while (!css.empty()) {
        auto [prelude, stop] = takeUntil(css, "{;");
        const std::string_view body = stop == '{' ? takeUntil(css, "}").first : std::string_view();
        if (prelude.starts_with('@')) {
            if (depth < deepestAtRule && appliesAlways(prelude)) {
                parseRules(body, depth + 1);
            } else if (const std::string_view name = Scanner(prelude.substr(1)).word(); mayHoldRules(name)) {
                ++skipped_["CSS @" + textOf(name) + " rule"];
            }
        } else if (stop == '{') {
            addRules(prelude, body);
        }
    }
}

void Stylesheet::addRules(std::string_view selectors, std::string_view body) {
    parseDeclarations(body, blocks_.emplace_back());
    while (!selectors.empty()) {
        if (const std::optional<Selector> selector = Selector::parse(takeUntil(selectors, ",").first)) {
            rulesBySubject_[selector->subject()].push_back({*selector, blocks_.size() - 1});
        } else {
            ++skipped_["CSS selector"];
        }
    }
}

void Stylesheet::addMatches(Node node) {
    std::vector<std::pair<int, std::size_t>> matches;
    const auto tryRules = [&](const std::string& subject) {
        if (const auto found = rulesBySubject_.find(subject); found != rulesBySubject_.end()) {
            for (const Rule& rule : found->second) {
                if (rule.selector.matches(tree_, node)) {
                    matches.emplace_back(rule.selector.specificity(), rule.block);
                }
            }
        }
    };
    tryRules({});
    tryRules(std::string(tree_.name(node)));
    tryRules('#' + std::string(tree_.text(node, "id")));
    for (const std::string_view name : wordsOf(tree_.text(node, "class"))) {
        tryRules('.' + std::string(name));
    }
    std::ranges::sort(matches);
    for (const auto& match : matches) {
        std::ranges::copy(blocks_[match.second], std::back_inserter(cascade_));
    }
}

const Declarations& Stylesheet::cascade(Node node) {
    cascade_.clear();
    std::string_view style;
    tree_.forEachAttribute(node, [&](std::string_view name, std::string_view value) {
        if (name == "style") {
            style = value;
        } else {
            cascade_.push_back({.property = name, .value = stripped(value), .isAttribute = true});
        }
    });
    if (!rulesBySubject_.empty()) {
        addMatches(node);
    }
    if (style.find("/*") != std::string_view::npos) {
        style = inlineStyle_ = withoutComments(style);
    }
    parseDeclarations(style, cascade_);
    // The important declarations are repeated at the end, so that they win.
    for (std::size_t at = 0, count = cascade_.size(); at < count; ++at) {
        if (cascade_[at].isImportant) {
            cascade_.push_back(cascade_[at]);
        }
    }
    return cascade_;
}

} // namespace levelweft::svg
