#include "core/sketch/svg/drawing_keys.h"

#include "core/sketch/svg/syntax/scanner.h"

namespace levelweft::svg {

int DrawingKeys::keyOf(const QString& text, QRgb color) {
    const int key = *keys_.insert(text, keys_.value(text, static_cast<int>(drawing_.keys.size())));
    if (key == std::ssize(drawing_.keys)) {
        drawing_.keys.push_back({text, color});
    }
    return key;
}

int DrawingKeys::labelsOf(Node node, int outer) {
    const auto add = [&](const QString& text) {
        const std::pair link(keyOf(text, 0), outer);
        outer = *labels_.insert(link, labels_.value(link, static_cast<int>(drawing_.labels.size())));
        if (outer == std::ssize(drawing_.labels)) {
            drawing_.labels.push_back({link.first, link.second});
        }
    };
    // Inkscape and Illustrator each have their own attribute for the name that the artist sees.
    const std::string_view layer =
        tree_.attribute(node, "inkscape:label").value_or(tree_.text(node, "data-name"));
    if (!stripped(layer).empty()) {
        add("layer:" + textOf(stripped(layer)));
    }
    for (const std::string_view name : wordsOf(tree_.text(node, "class"))) {
        add('.' + textOf(name));
    }
    if (const std::string_view id = stripped(tree_.text(node, "id")); !id.empty()) {
        const QString name = drawing_.edition > SketchEdition::First ? unescapedId(textOf(id)) : textOf(id);
        add((colorOfKey('#' + name) ? "id:" : "#") + name);
    }
    return outer;
}

void DrawingKeys::describe(Shape& shape, Node node, QRgb color) {
    const auto known = colors_.constFind(color);
    shape.color =
        known != colors_.constEnd() ? *known : *colors_.insert(color, keyOf(colorKey(color), color));
    ++drawing_.keys[shape.color].count;
    for (int label = shape.label; label != none; label = drawing_.labels[label].outer) {
        ++drawing_.keys[drawing_.labels[label].key].count;
    }
    // If a shape was recolored since its export, its record is ignored and its new color decides.
    constexpr std::size_t colorLength = 7;
    const std::string_view record = tree_.text(node, recordAttribute);
    if (record.size() > colorLength &&
        drawing_.keys[shape.color].text == textOf(record.substr(0, colorLength))) {
        if (const Result<Object> object = parser_.parse(record.substr(colorLength + 1))) {
            shape.record = static_cast<int>(drawing_.records.size());
            drawing_.records.push_back(*object);
        }
    }
}

} // namespace levelweft::svg
