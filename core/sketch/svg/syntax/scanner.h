#pragma once

#include <QString>

#include <optional>
#include <string_view>
#include <vector>

namespace levelweft::svg {

/// Whether `text` is the lower-case `word`, in any case.
bool isWord(std::string_view text, std::string_view word);
std::string_view stripped(std::string_view text);
inline QString textOf(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}
/// The parts of `text` between white space.
std::vector<std::string_view> wordsOf(std::string_view text);

/// A number and what follows it: letters, "%" or nothing.
struct Quantity {
    double value = 0;
    std::string_view unit;

    /// In degrees, which is also what a bare number means.
    std::optional<double> angle() const;
    /// In user units. `whole` is 100%.
    std::optional<double> length(double whole, double fontSize) const;
};

/// `name(arguments)`.
struct Call {
    std::string_view name;
    std::string_view arguments;
};

/// Reads the tokens of attribute and CSS values. Each read skips white space first.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    /// The next character, or 0 at the end.
    char peek();
    bool atEnd() { return peek() == 0; }
    bool take(char wanted);
    std::string_view rest() const { return stripped(text_); }

    /// `number` and `quantity` also consume a comma that follows.
    std::optional<double> number();
    std::optional<Quantity> quantity();
    /// A CSS identifier; empty when there is none.
    std::string_view word();
    /// Consumes nothing unless a whole call is next.
    std::optional<Call> call();

private:
    std::optional<double> bareNumber();

    std::string_view text_;
};

/// Parses text that is a single length. `whole` is what 100% means.
std::optional<double> parseLength(std::string_view text, double whole, double fontSize);
/// The id in `url(#id)`; empty for a link to another file.
std::string_view linkedId(std::string_view url);

} // namespace levelweft::svg
