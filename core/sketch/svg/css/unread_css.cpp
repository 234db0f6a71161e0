#include "core/sketch/svg/css/unread_css.h"

#include "core/sketch/svg/syntax/scanner.h"

#include <algorithm>
#include <array>

namespace levelweft::svg {
namespace {

constexpr auto placingProperties =
    std::to_array<std::string_view>({"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1",
                                     "x2", "y2", "d", "translate", "rotate", "scale"});

constexpr auto unreadCalls = std::to_array<std::string_view>(
    {"calc(", "min(", "max(", "clamp(", "color-mix(", "light-dark(", "path("});

} // namespace

QString unreadPartOf(const Tree& tree, Node node, const Declaration& declaration, bool isStyle) {
    const auto& [property, value, isImportant, isAttribute] = declaration;
    const bool hasCall = value.find('(') != std::string_view::npos;
    if (isAttribute && !hasCall) {
        return {};
    }
    // The root's size in CSS only says how large a web page shows it.
    const bool places =
        node != 0 && isGraphic(tree[node].tag) && std::ranges::count(placingProperties, property) > 0;
    if (places && !isAttribute) {
        return "CSS \"" + textOf(property) + "\" value";
    }
    if (!hasCall || !(places || isStyle || property.starts_with("--"))) {
        return {};
    }
    for (const std::string_view call : unreadCalls) {
        if (value.find(call) != std::string_view::npos) {
            return textOf(call) + ") value";
        }
    }
    if (value.find("(from ") != std::string_view::npos) {
        return "relative color";
    }
    return places ? "computed \"" + textOf(property) + "\" value" : QString();
}

} // namespace levelweft::svg
