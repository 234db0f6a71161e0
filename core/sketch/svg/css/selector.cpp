#include "core/sketch/svg/css/selector.h"

#include "core/sketch/svg/syntax/scanner.h"

#include <algorithm>

namespace levelweft::svg {
namespace {

constexpr int idWeight = 1 << 20;
constexpr int classWeight = 1 << 10;
constexpr std::size_t longestSelector = 1024;

/// The identifier at the very front of `text`, taken from it.
std::string_view takeWord(std::string_view& text) {
    const std::string_view word = Scanner(text).word();
    if (word.data() != text.data()) {
        return {};
    }
    text.remove_prefix(word.size());
    return word;
}

bool compares(std::string_view actual, char comparison, std::string_view wanted) {
    switch (comparison) {
    case '=':
        return actual == wanted;
    case '~':
        return actual == wanted || std::ranges::count(wordsOf(actual), wanted) > 0;
    case '|':
        return actual.starts_with(wanted) && (actual.size() == wanted.size() || actual[wanted.size()] == '-');
    case '^':
        return !wanted.empty() && actual.starts_with(wanted);
    case '$':
        return !wanted.empty() && actual.ends_with(wanted);
    case '*':
        return !wanted.empty() && actual.find(wanted) != std::string_view::npos;
    default:
        return true;
    }
}

/// The a and b of "an+b".
std::optional<std::pair<int, int>> parseSeries(std::string_view text) {
    if (isWord(text, "odd") || isWord(text, "even")) {
        return std::pair(2, isWord(text, "odd") ? 1 : 2);
    }
    const QString series = textOf(text).remove(' ');
    const qsizetype n = series.indexOf('n');
    const QString period = n < 0 ? "0" : series.left(n);
    const QString first = series.mid(n + 1);
    bool hasPeriod = false;
    bool hasFirst = false;
    const std::pair<int, int> numbers(
        (period.isEmpty() || period == "-" ? period + '1' : period).toShort(&hasPeriod),
        first.toShort(&hasFirst));
    return hasPeriod && (hasFirst || first.isEmpty()) ? std::optional(numbers) : std::nullopt;
}

} // namespace

std::optional<Selector> Selector::parse(std::string_view text) {
    Selector selector;
    text = stripped(text);
    if (text.empty() || text.size() > longestSelector) {
        return std::nullopt;
    }
    selector.steps_.emplace_back();
    while (!text.empty()) {
        if (const std::size_t gap = text.find_first_not_of(" \t\r\n>+~"); gap != 0) {
            const std::string_view combinator = stripped(text.substr(0, gap));
            if (gap == std::string_view::npos || combinator.size() > 1) {
                return std::nullopt;
            }
            selector.steps_.push_back({combinator.empty() ? ' ' : combinator.front()});
            text.remove_prefix(gap);
        }
        if (!selector.parseTest(text, false)) {
            return std::nullopt;
        }
    }
    return selector;
}

bool Selector::parseTest(std::string_view& text, bool negated) {
    Test test{.kind = Test::Attribute, .negated = negated};
    const char mark = text.front();
    if (std::string_view("*:#.[").find(mark) != std::string_view::npos) {
        text.remove_prefix(1);
    }
    if (mark == '*' || mark == ':') {
        return mark == '*' ? !negated : parsePseudoClass(text, negated);
    }
    if (mark == '#' || mark == '.') {
        test.name = mark == '#' ? "id" : "class";
        test.comparison = mark == '#' ? '=' : '~';
        test.value = takeWord(text);
    } else if (mark == '[') {
        const std::size_t close = text.find(']');
        Scanner inside(text.substr(0, close));
        test.name = inside.word();
        test.comparison = inside.peek();
        const bool compared = test.comparison != 0 && inside.take(test.comparison) &&
                              (test.comparison == '=' || inside.take('='));
        if (close == std::string_view::npos || (test.comparison != 0 && !compared)) {
            return false;
        }
        test.value = inside.rest();
        if (test.value.size() >= 2 && (test.value.front() == '"' || test.value.front() == '\'')) {
            test.value = test.value.substr(1, test.value.size() - 2);
        }
        text.remove_prefix(close + 1);
    } else {
        test.kind = Test::Named;
        test.name = takeWord(text);
    }
    specificity_ += mark == '#' ? idWeight : (test.kind == Test::Named ? 1 : classWeight);
    steps_.back().tests.push_back(test);
    return !test.name.empty() && (mark == '[' || test.kind == Test::Named || !test.value.empty());
}

bool Selector::parsePseudoClass(std::string_view& text, bool negated) {
    Test test{.negated = negated};
    if (std::optional<Call> call = Scanner(text).call()) {
        text.remove_prefix(text.find(')', call->arguments.data() + call->arguments.size() - text.data()) + 1);
        if (isWord(call->name, "not")) {
            return !negated && !call->arguments.empty() && parseTest(call->arguments, true) &&
                   call->arguments.empty();
        }
        const auto series = isWord(call->name, "nth-child") ? parseSeries(call->arguments) : std::nullopt;
        if (!series) {
            return false;
        }
        test.kind = Test::NthChild;
        std::tie(test.period, test.first) = *series;
    } else if (const std::string_view name = takeWord(text); isWord(name, "root")) {
        test.kind = Test::Root;
    } else if (isWord(name, "first-child") || isWord(name, "last-child")) {
        test.kind = isWord(name, "first-child") ? Test::FirstChild : Test::LastChild;
    } else {
        return false;
    }
    specificity_ += classWeight;
    steps_.back().tests.push_back(test);
    return true;
}

std::string Selector::subject() const {
    std::string subject;
    for (const Test& test : steps_.back().tests) {
        if (test.negated) {
            continue;
        }
        if (test.kind == Test::Named) {
            subject = test.name;
        } else if ((test.name == "id" && test.comparison == '=') ||
                   (test.name == "class" && test.comparison == '~')) {
            subject = (test.name == "id" ? '#' : '.') + std::string(test.value);
        }
    }
    return subject;
}

bool Selector::Test::passes(const Tree& tree, Node node) const {
    const Tree::Element& element = tree[node];
    switch (kind) {
    case Named:
        return tree.name(node) == name;
    case Root:
        return node == 0;
    case FirstChild:
        return element.previous == noNode;
    case LastChild:
        return node == 0 || element.end == tree[element.parent].end;
    case NthChild: {
        const int beyond = element.position - first;
        return period == 0 ? beyond == 0 : beyond % period == 0 && beyond / period >= 0;
    }
    default:
        const std::optional<std::string_view> actual = tree.attribute(node, name);
        return actual && compares(*actual, comparison, value);
    }
}

Selector::Match Selector::match(const Tree& tree, Node node, std::size_t step) const {
    const auto& [combinator, tests] = steps_[step];
    if (!std::ranges::all_of(tests,
                             [&](const Test& test) { return test.passes(tree, node) != test.negated; })) {
        return Match::No;
    }
    if (step == 0) {
        return Match::Yes;
    }
    const bool sideways = combinator == '+' || combinator == '~';
    const auto next = [&](Node from) { return sideways ? tree[from].previous : tree[from].parent; };
    for (Node other = next(node); other != noNode; other = next(other)) {
        const Match found = match(tree, other, step - 1);
        if (found == Match::Yes || found == Match::NoAncestor || combinator == '+' ||
            (combinator == '~' && found == Match::NoSibling)) {
            return found;
        }
        if (combinator == '>') {
            return Match::NoSibling;
        }
    }
    return sideways ? Match::NoSibling : Match::NoAncestor;
}

} // namespace levelweft::svg
