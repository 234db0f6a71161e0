#include "core/sketch/svg/css/style.h"

#include "core/sketch/svg/css/color.h"
#include "core/sketch/svg/css/unread_css.h"
#include "core/sketch/svg/syntax/scanner.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace levelweft::svg {
namespace {

/// How far a chain of gradients or variables is followed, which also ends a cycle.
constexpr int longestChain = 32;

/// A property's text, with the context that is needed to parse it.
struct ValueText {
    std::string_view text;
    const Style& style;
    const Style& parent;
    const Tree& tree;
};

std::optional<Paint> paintIn(const ValueText& value) {
    Scanner scanner(value.text);
    Paint paint;
    if (const std::optional<Call> call = Scanner(value.text).call(); call && isWord(call->name, "url")) {
        scanner.call();
        const Node server = value.tree.withId(linkedId(call->arguments));
        const Tag tag = server == noNode ? Tag::Other : value.tree[server].tag;
        paint.server = tag == Tag::Gradient || tag == Tag::Pattern ? server : noNode;
        if (scanner.atEnd()) {
            return paint;
        }
    }
    paint.isCurrentColor = isWord(scanner.rest(), "currentcolor");
    const std::optional<QRgb> color =
        paint.isCurrentColor || isWord(scanner.rest(), "none") ? 0 : parseColor(scanner.rest());
    paint.color = color.value_or(0);
    return color ? std::optional(paint) : std::nullopt;
}

std::optional<QRgb> colorIn(const ValueText& value) {
    return isWord(value.text, "currentcolor") ? value.parent.color : parseColor(value.text);
}

std::optional<double> opacityIn(const ValueText& value) {
    const std::optional<double> opacity = parseLength(value.text, 1, 0);
    return opacity ? std::optional(std::clamp(*opacity, 0.0, 1.0)) : std::nullopt;
}

std::optional<double> sizeIn(const ValueText& value) {
    const std::optional<double> size = parseLength(value.text, value.style.diagonal(), value.style.fontSize);
    return size >= 0.0 ? size : std::nullopt;
}

std::optional<double> fontSizeIn(const ValueText& value) {
    const std::optional<double> size = parseLength(value.text, value.parent.fontSize, value.parent.fontSize);
    return size >= 0.0 && size < 1e9 ? size : std::nullopt;
}

std::optional<double> dashIn(const ValueText& value) {
    const std::optional<Quantity> first = Scanner(value.text).quantity();
    return first ? first->length(value.style.diagonal(), value.style.fontSize) : 0;
}

std::optional<bool> isNotNone(const ValueText& value) {
    return !isWord(value.text, "none");
}

std::optional<std::string> textIn(const ValueText& value) {
    return std::string(value.text);
}

std::optional<std::string> textUnlessNone(const ValueText& value) {
    return isWord(value.text, "none") ? std::string() : textIn(value);
}

template <class Value>
auto oneOf(std::vector<std::pair<std::string_view, Value>> choices) {
    return [choices = std::move(choices)](const ValueText& value) -> std::optional<Value> {
        for (const auto& [word, meaning] : choices) {
            if (isWord(value.text, word)) {
                return meaning;
            }
        }
        return std::nullopt;
    };
}

using Setter = std::function<void(Style&, const ValueText&)>;

template <class Member, class Read>
Setter setter(Member member, const Read& read) {
    return [member, read = std::decay_t<Read>(read)](Style& style, const ValueText& value) {
        if (isWord(value.text, "inherit")) {
            style.*member = value.parent.*member;
        } else if (isWord(value.text, "initial")) {
            style.*member = Style().*member;
        } else if (const auto parsed = read(value)) {
            style.*member = *parsed;
        }
    };
}

const std::unordered_map<std::string_view, Setter>& setters() {
    static const auto rule =
        oneOf<Qt::FillRule>({{"nonzero", Qt::WindingFill}, {"evenodd", Qt::OddEvenFill}});
    static const std::unordered_map<std::string_view, Setter> table = {
        {"fill", setter(&Style::fill, paintIn)},
        {"stroke", setter(&Style::stroke, paintIn)},
        {"stop-color", setter(&Style::stopColor, paintIn)},
        {"color", setter(&Style::color, colorIn)},
        {"opacity", setter(&Style::opacity, opacityIn)},
        {"fill-opacity", setter(&Style::fillOpacity, opacityIn)},
        {"stroke-opacity", setter(&Style::strokeOpacity, opacityIn)},
        {"fill-rule", setter(&Style::fillRule, rule)},
        {"clip-rule", setter(&Style::clipRule, rule)},
        {"stroke-width", setter(&Style::strokeWidth, sizeIn)},
        {"stroke-miterlimit", setter(&Style::miterLimit, sizeIn)},
        {"stroke-dasharray", setter(&Style::dash, dashIn)},
        {"stroke-linecap", setter(&Style::cap, oneOf<Qt::PenCapStyle>({{"butt", Qt::FlatCap},
                                                                       {"round", Qt::RoundCap},
                                                                       {"square", Qt::SquareCap}}))},
        {"stroke-linejoin", setter(&Style::join, oneOf<Qt::PenJoinStyle>({{"miter", Qt::SvgMiterJoin},
                                                                          {"round", Qt::RoundJoin},
                                                                          {"bevel", Qt::BevelJoin}}))},
        {"font-size", setter(&Style::fontSize, fontSizeIn)},
        {"visibility",
         setter(&Style::isVisible, oneOf<bool>({{"visible", true}, {"hidden", false}, {"collapse", false}}))},
        {"overflow",
         setter(&Style::overflows,
                oneOf<bool>({{"visible", true}, {"auto", true}, {"hidden", false}, {"scroll", false}}))},
        {"transform-box",
         setter(&Style::transformsInOwnBox,
                oneOf<bool>({{"fill-box", true}, {"stroke-box", true}, {"view-box", false}}))},
        {"display", setter(&Style::isDisplayed, isNotNone)},
        {"mask", setter(&Style::mask, textUnlessNone)},
        {"mask-type", setter(&Style::isAlphaMask, oneOf<bool>({{"alpha", true}, {"luminance", false}}))},
        {"filter", setter(&Style::hasFilter, isNotNone)},
        {"marker", setter(&Style::hasMarkers, isNotNone)},
        {"marker-start", setter(&Style::hasMarkers, isNotNone)},
        {"marker-mid", setter(&Style::hasMarkers, isNotNone)},
        {"marker-end", setter(&Style::hasMarkers, isNotNone)},
        {"clip-path", setter(&Style::clipPath, textIn)},
        {"transform", setter(&Style::transform, textIn)},
        {"transform-origin", setter(&Style::transformOrigin, textIn)}};
    return table;
}

/// What `var(--name, fallback)` stands for; any other text is returned as it is.
std::string_view substituted(std::string_view text, const Variables* variables) {
    for (int step = 0; step < longestChain && text.starts_with("var("); ++step) {
        Scanner arguments(Scanner(text).call().value_or(Call()).arguments);
        const std::string_view name = arguments.word();
        const Variables* scope = variables;
        while (scope && !scope->values.contains(name)) {
            scope = scope->outer.get();
        }
        text = scope ? scope->values.find(name)->second : (arguments.take(',') ? arguments.rest() : "");
    }
    return text;
}

} // namespace

double InheritedStyle::diagonal() const {
    return std::sqrt((viewport.width() * viewport.width() + viewport.height() * viewport.height()) / 2);
}

Style Styler::styleOf(Node node, const Style& parent) {
    Style style{InheritedStyle(parent)};
    const Declarations& cascade = sheet_.cascade(node);
    Variables own;
    for (const Declaration& declaration : cascade) {
        if (declaration.property.starts_with("--")) {
            own.values[std::string(declaration.property)] = declaration.value;
        }
    }
    if (!own.values.empty()) {
        own.outer = parent.variables;
        style.variables = std::make_shared<const Variables>(std::move(own));
    }
    for (const Declaration& declaration : cascade) {
        const auto found = setters().find(declaration.property);
        const bool isStyle = found != setters().end();
        if (isStyle) {
            found->second(style,
                          {substituted(declaration.value, style.variables.get()), style, parent, tree_});
        }
        if (const QString unread = unreadPartOf(tree_, node, declaration, isStyle);
            !unread.isEmpty() && !isNoted_[node]) {
            ++skipped_[unread];
        }
    }
    isNoted_[node] = true;
    style.rootFontSize = node == 0 ? style.fontSize : style.rootFontSize;
    return style;
}

Style Styler::styleInPlace(Node node, QSizeF viewport) {
    if (node == noNode) {
        return {{.viewport = viewport}};
    }
    return styleOf(node, styleInPlace(tree_[node].parent, viewport));
}

std::optional<QRgb> Styler::colorOf(const Paint& paint, const Style& style) {
    if (paint.server != noNode && tree_[paint.server].tag == Tag::Gradient) {
        const auto [known, isNew] = gradients_.try_emplace(paint.server);
        return isNew ? known->second = firstStop(paint.server) : known->second;
    }
    const QRgb color = paint.isCurrentColor ? style.color : paint.color;
    return paint.server != noNode && color == 0 ? std::nullopt : std::optional(color);
}

QRgb Styler::firstStop(Node gradient) {
    for (int step = 0; step < longestChain && gradient != noNode && tree_[gradient].tag == Tag::Gradient;
         ++step) {
        for (Node child = gradient + 1; child < tree_[gradient].end; child = tree_[child].end) {
            if (tree_[child].tag == Tag::Stop) {
                const Style style = styleInPlace(child, {});
                return (style.stopColor.isCurrentColor ? style.color : style.stopColor.color) | 0xff000000;
            }
        }
        gradient = tree_.target(gradient);
    }
    return 0;
}

} // namespace levelweft::svg
