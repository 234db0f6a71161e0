#include "core/sketch/svg/syntax/expansion.h"

#include "core/base/limits.h"
#include "core/sketch/svg/syntax/scanner.h"

#include <algorithm>

namespace levelweft::svg {
namespace {

/// The size of an element with every `use` expanded. Counting stops once a limit is exceeded.
struct ExpandedSize {
    int shapes = 0;
    int elements = 0;
    int levels = 0;

    bool hasTooMany() const { return shapes > limits::svgShapes || elements > mostDrawnElements; }
};

class Measurer {
public:
    explicit Measurer(const Tree& tree) : tree_(tree), extents_(tree.size()) {}

    ExpandedSize measure(Node node, int depth) {
        if (depth > limits::svgNesting) {
            return {.levels = 1};
        }
        if (extents_[node].elements > 0) {
            return extents_[node];
        }
        const Tag tag = tree_[node].tag;
        // This provisional entry ends any cycle that leads back to the element.
        ExpandedSize total = extents_[node] = {isShape(tag) ? 1 : 0, 1, 1};
        const auto add = [&](Node inner) {
            if (inner != noNode && !total.hasTooMany()) {
                const ExpandedSize part = measure(inner, depth + 1);
                total = {total.shapes + part.shapes, total.elements + part.elements,
                         std::max(total.levels, part.levels + 1)};
            }
        };
        if (tag == Tag::Use) {
            add(tree_.encloses(tree_.target(node), node) ? noNode : tree_.target(node));
        } else if (tag == Tag::Switch) {
            add(chosenChild(tree_, node));
        } else if (tag == Tag::Svg || tag == Tag::Group || tag == Tag::Symbol) {
            tree_.forEachChild(node,
                               [&](Node child) { add(tree_[child].tag == Tag::Symbol ? noNode : child); });
        }
        return extents_[node] = total;
    }

private:
    const Tree& tree_;
    std::vector<ExpandedSize> extents_;
};

bool namesEnglish(std::string_view languages) {
    for (Scanner scanner(languages); !scanner.atEnd(); scanner.take(scanner.peek())) {
        if (const std::string_view language = scanner.word();
            language == "en" || language.starts_with("en-")) {
            return true;
        }
    }
    return false;
}

} // namespace

Result<> checkExpansion(const Tree& tree) {
    const ExpandedSize extent = Measurer(tree).measure(0, 0);
    if (extent.hasTooMany()) {
        return fail(tooManyShapes());
    }
    return extent.levels > limits::svgNesting + 1 ? fail(nestedTooDeeply()) : Result<>();
}

bool meetsConditions(const Tree& tree, Node node) {
    bool meets = true;
    tree.forEachAttribute(node, [&](std::string_view name, std::string_view value) {
        if (name == "requiredExtensions") {
            meets = false;
        } else if (name == "requiredFeatures") {
            meets &= value.starts_with("http://www.w3.org/TR/SVG11/feature#");
        } else if (name == "systemLanguage") {
            // The same language everywhere, so that a sketch gives one level on every machine.
            meets &= namesEnglish(value);
        }
    });
    return meets;
}

Node chosenChild(const Tree& tree, Node node) {
    for (Node child = node + 1; child < tree[node].end; child = tree[child].end) {
        if (isGraphic(tree[child].tag) && meetsConditions(tree, child)) {
            return child;
        }
    }
    return noNode;
}

} // namespace levelweft::svg
