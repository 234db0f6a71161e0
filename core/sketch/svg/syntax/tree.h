#pragma once

#include "core/base/result.h"

#include <deque>
#include <string>
#include <unordered_map>

namespace levelweft::svg {

/// The kinds of element that the reader distinguishes. The predicates below rely on their order.
enum class Tag : std::uint8_t {
    Other,
    Svg,
    Group,
    Switch,
    Use,
    Symbol,
    ClipPath,
    Mask,
    Gradient,
    Stop,
    Pattern,
    Style,
    Text,
    Image,
    Rect,
    Circle,
    Ellipse,
    Line,
    Polyline,
    Polygon,
    Path
};

inline bool isShape(Tag tag) {
    return tag >= Tag::Rect;
}

/// Whether the element is a shape that is given as a list of points or commands.
inline bool isPath(Tag tag) {
    return tag >= Tag::Polyline;
}

/// Whether the element is drawn where it stands, rather than only where it is referred to.
inline bool isGraphic(Tag tag) {
    return tag >= Tag::Text || (tag >= Tag::Svg && tag <= Tag::Use);
}

/// An element's place in document order. The root is 0.
using Node = std::int32_t;
constexpr Node noNode = -1;

Error tooManyShapes();
Error nestedTooDeeply();

/// `bytes` if they are not gzip data, else what they unpack to within the size limit.
Result<QByteArray> unpacked(const QByteArray& bytes);

/// An SVG file's elements and attributes, in flat arrays and as UTF-8.
class Tree {
public:
    struct Element {
        Tag tag = Tag::Other;
        Node parent = noNode;
        Node previous = noNode;
        /// Among its siblings, from 1.
        int position = 1;
        /// One past its last descendant, which is its next sibling if it has one.
        Node end = 0;
        /// The first entry names the element, and the others are its attributes.
        std::uint32_t firstEntry = 0;
        std::uint32_t entryCount = 0;
    };

    static Result<std::unique_ptr<const Tree>> read(const QByteArray& xml);

    Node size() const { return static_cast<Node>(elements_.size()); }
    const Element& operator[](Node node) const { return elements_[node]; }
    std::string_view name(Node node) const { return nameOf(entries_[elements_[node].firstEntry]); }
    /// Names in the XLink and Inkscape namespaces are spelled "xlink:..." and "inkscape:...".
    std::optional<std::string_view> attribute(Node node, std::string_view name) const;
    /// Empty when the attribute is absent.
    std::string_view text(Node node, std::string_view name) const {
        return attribute(node, name).value_or("");
    }
    /// Whether `inner` is `outer` or one of its descendants.
    bool encloses(Node outer, Node inner) const {
        return outer != noNode && outer <= inner && inner < elements_[outer].end;
    }
    Node withId(std::string_view id) const;
    /// The element that this one's `href` names.
    Node target(Node node) const;
    /// The text of every `style` element.
    const std::string& css() const { return css_; }

    template <class Visit>
    void forEachAttribute(Node node, Visit visit) const {
        const Element& element = elements_[node];
        for (std::uint32_t at = 1; at < element.entryCount; ++at) {
            const Entry& entry = entries_[element.firstEntry + at];
            visit(nameOf(entry), valueOf(entry));
        }
    }

    template <class Visit>
    void forEachChild(Node node, Visit visit) const {
        for (Node child = node + 1; child < elements_[node].end; child = elements_[child].end) {
            visit(child);
        }
    }

private:
    class Builder;

    struct Entry {
        std::uint32_t start = 0;
        std::uint32_t nameSize = 0;
        std::uint32_t valueSize = 0;
    };

    std::string_view nameOf(const Entry& entry) const { return {pool_.data() + entry.start, entry.nameSize}; }
    std::string_view valueOf(const Entry& entry) const {
        return {pool_.data() + entry.start + entry.nameSize, entry.valueSize};
    }

    std::vector<Element> elements_;
    std::deque<Entry> entries_;
    std::string pool_;
    std::string css_;
    std::unordered_map<std::string_view, Node> ids_;
};

} // namespace levelweft::svg
