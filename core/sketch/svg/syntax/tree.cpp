#include "core/sketch/svg/syntax/tree.h"

#include "core/base/inflate.h"
#include "core/base/limits.h"
#include "core/sketch/svg/syntax/scanner.h"

#include <QBuffer>
#include <QXmlStreamReader>

namespace levelweft::svg {
namespace {

constexpr std::int64_t mostElements = 2 * limits::svgShapes;

Error tooLarge() {
    return {"unpacked, the drawing is larger than the limit of 256 MiB"};
}

Tag tagNamed(std::string_view name) {
    static const std::unordered_map<std::string_view, Tag> tags = {{"svg", Tag::Svg},
                                                                   {"g", Tag::Group},
                                                                   {"a", Tag::Group},
                                                                   {"switch", Tag::Switch},
                                                                   {"use", Tag::Use},
                                                                   {"symbol", Tag::Symbol},
                                                                   {"clipPath", Tag::ClipPath},
                                                                   {"mask", Tag::Mask},
                                                                   {"linearGradient", Tag::Gradient},
                                                                   {"radialGradient", Tag::Gradient},
                                                                   {"stop", Tag::Stop},
                                                                   {"pattern", Tag::Pattern},
                                                                   {"style", Tag::Style},
                                                                   {"text", Tag::Text},
                                                                   {"flowRoot", Tag::Text},
                                                                   {"image", Tag::Image},
                                                                   {"foreignObject", Tag::Image},
                                                                   {"rect", Tag::Rect},
                                                                   {"circle", Tag::Circle},
                                                                   {"ellipse", Tag::Ellipse},
                                                                   {"line", Tag::Line},
                                                                   {"polyline", Tag::Polyline},
                                                                   {"polygon", Tag::Polygon},
                                                                   {"path", Tag::Path}};
    const auto found = tags.find(name);
    return found == tags.end() ? Tag::Other : found->second;
}

/// Counts start tags many times faster than parsing does, so that a huge file is refused at once.
bool hasTooManyTags(std::string_view xml) {
    if (std::ranges::count(xml, '<') <= limits::svgShapes) {
        return false;
    }
    std::int64_t shapes = 0;
    std::int64_t elements = 0;
    for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at + 1)) {
        const std::string_view name = Scanner(xml.substr(at + 1, 16)).word();
        shapes += isShape(tagNamed(name)) ? 1 : 0;
        elements += name.empty() ? 0 : 1;
        if (shapes > limits::svgShapes || elements > mostElements) {
            return true;
        }
    }
    return false;
}

} // namespace

class Tree::Builder {
public:
    Builder(Tree& tree, const QByteArray& xml) : tree_(tree) {
        buffer_.setData(xml);
        buffer_.open(QIODevice::ReadOnly);
        reader_.setDevice(&buffer_);
        tree_.pool_.reserve(xml.size());
    }

    Result<> build() {
        while (!reader_.atEnd()) {
            const QXmlStreamReader::TokenType token = reader_.readNext();
            if (token == QXmlStreamReader::StartElement) {
                open();
            } else if (token == QXmlStreamReader::EndElement) {
                close();
            } else if (token == QXmlStreamReader::Characters && inStylesheet_) {
                append(tree_.css_, reader_.text());
            }
            if (const std::optional<Error> problem = passedLimit()) {
                return fail(problem->cause, {}, reader_.lineNumber());
            }
        }
        if (reader_.hasError()) {
            return fail("this SVG is damaged or only partly written: " + reader_.errorString(), {},
                        reader_.lineNumber());
        }
        return {};
    }

private:
    static void append(std::string& out, QStringView text) {
        const std::size_t start = out.size();
        out.resize(start + text.size());
        char16_t all = 0;
        std::ranges::transform(text, out.begin() + static_cast<std::ptrdiff_t>(start), [&](QChar letter) {
            all |= letter.unicode();
            return static_cast<char>(letter.unicode());
        });
        // Nearly all of a drawing is ASCII, which needs no allocation.
        if (all >= 0x80) {
            out.replace(start, text.size(), text.toUtf8().toStdString());
        }
    }

    std::optional<Error> passedLimit() const {
        if (depth_ > limits::svgNesting + 1) {
            return nestedTooDeeply();
        }
        if (tree_.size() > mostElements) {
            return tooManyShapes();
        }
        return tree_.pool_.size() + tree_.css_.size() > limits::svgBytes ? std::optional(tooLarge())
                                                                         : std::nullopt;
    }

    void addEntry(std::string_view prefix, QStringView name, QStringView value) {
        std::string& pool = tree_.pool_;
        const auto size = [&] { return static_cast<std::uint32_t>(pool.size()); };
        const std::uint32_t start = size();
        append(pool += prefix, name);
        const std::uint32_t middle = size();
        append(pool, value);
        tree_.entries_.push_back({start, middle - start, size() - middle});
        ++tree_.elements_.back().entryCount;
    }

    void open() {
        const Node node = tree_.size();
        tree_.elements_.push_back({Tag::Other, current_, previous_,
                                   previous_ == noNode ? 1 : tree_[previous_].position + 1, 0,
                                   static_cast<std::uint32_t>(tree_.entries_.size())});
        addEntry({}, reader_.name(), {});
        const QStringView space = reader_.namespaceUri();
        if (space.isEmpty() || space == u"http://www.w3.org/2000/svg") {
            tree_.elements_.back().tag = tagNamed(tree_.name(node));
        }
        const QXmlStreamAttributes attributes = reader_.attributes();
        for (const QXmlStreamAttribute& attribute : attributes) {
            const QStringView uri = attribute.namespaceUri();
            if (uri.isEmpty() || uri == space) {
                addEntry({}, attribute.name(), attribute.value());
            } else if (uri == u"http://www.w3.org/1999/xlink") {
                addEntry("xlink:", attribute.name(), attribute.value());
            } else if (uri == u"http://www.inkscape.org/namespaces/inkscape") {
                addEntry("inkscape:", attribute.name(), attribute.value());
            }
        }
        inStylesheet_ = tree_[node].tag == Tag::Style &&
                        (tree_.text(node, "type").empty() || tree_.text(node, "type") == "text/css");
        current_ = node;
        previous_ = noNode;
        ++depth_;
    }

    void close() {
        tree_.elements_[current_].end = tree_.size();
        previous_ = current_;
        current_ = tree_[current_].parent;
        inStylesheet_ = false;
        --depth_;
    }

    Tree& tree_;
    QBuffer buffer_;
    QXmlStreamReader reader_;
    Node current_ = noNode;
    Node previous_ = noNode;
    int depth_ = 0;
    bool inStylesheet_ = false;
};

Error tooManyShapes() {
    return {"the drawing passes the limit of 5 million shapes, counting each copy that <use> makes"};
}

Error nestedTooDeeply() {
    return {"the drawing passes the limit of 256 levels of nesting"};
}

Result<QByteArray> unpacked(const QByteArray& bytes) {
    if (!bytes.startsWith("\x1f\x8b")) {
        return bytes;
    }
    QByteArray xml;
    bool fits = true;
    const bool isWhole = inflateAll(bytes, [&](QByteArrayView piece) {
        fits = xml.size() + piece.size() <= limits::svgBytes;
        xml += fits ? piece : QByteArrayView();
        return fits;
    });
    if (!fits) {
        return fail(tooLarge());
    }
    if (!isWhole) {
        return fail("this SVGZ file is damaged or only partly written");
    }
    return xml;
}

Result<std::unique_ptr<const Tree>> Tree::read(const QByteArray& xml) {
    if (hasTooManyTags({xml.constData(), static_cast<std::size_t>(xml.size())})) {
        return fail(tooManyShapes());
    }
    auto tree = std::make_unique<Tree>();
    if (const Result<> built = Builder(*tree, xml).build(); !built) {
        return fail(built.error());
    }
    if (tree->size() == 0 || (*tree)[0].tag != Tag::Svg) {
        return fail("this is XML or a web page, but not an SVG drawing");
    }
    for (Node node = 0; node < tree->size(); ++node) {
        if (const std::string_view id = tree->text(node, "id"); !id.empty()) {
            tree->ids_.try_emplace(id, node);
        }
    }
    return tree;
}

std::optional<std::string_view> Tree::attribute(Node node, std::string_view name) const {
    const Element& element = elements_[node];
    auto entry = entries_.begin() + element.firstEntry;
    for (std::uint32_t at = 1; at < element.entryCount; ++at) {
        if (nameOf(*++entry) == name) {
            return valueOf(*entry);
        }
    }
    return std::nullopt;
}

Node Tree::withId(std::string_view id) const {
    const auto found = ids_.find(id);
    return found == ids_.end() ? noNode : found->second;
}

Node Tree::target(Node node) const {
    return withId(linkedId(attribute(node, "href").value_or(text(node, "xlink:href"))));
}

} // namespace levelweft::svg
