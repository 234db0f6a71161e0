#include "core/sketch/svg/syntax/path_data.h"

#include "core/sketch/svg/syntax/scanner.h"

#include <QTransform>
#include <QtMath>

#include <array>
#include <numbers>

namespace levelweft::svg {
namespace {

struct Arc {
    QPointF radii;
    double degrees = 0;
    bool isLarge = false;
    bool sweeps = false;
};

/// Follows the specification's conversion from end points to a center, in a space where the arc is a circle.
void addArc(QPainterPath& path, QPointF from, const Arc& arc, QPointF to) {
    constexpr double pi = std::numbers::pi;
    const QPointF radii(std::abs(arc.radii.x()), std::abs(arc.radii.y()));
    const QPointF turned = QTransform().rotate(-arc.degrees).map((from - to) / 2);
    QPointF half(turned.x() / radii.x(), turned.y() / radii.y());
    const double reach = std::hypot(half.x(), half.y());
    if (!(reach > 1e-12 && reach < 1e12)) {
        path.lineTo(to);
        return;
    }
    const double growth = std::max(reach, 1.0);
    half /= growth;
    const double offset =
        reach >= 1 ? 0 : std::sqrt(1 / (reach * reach) - 1) * (arc.isLarge == arc.sweeps ? -1 : 1);
    const QPointF center(offset * half.y(), -offset * half.x());
    const double start = std::atan2(half.y() - center.y(), half.x() - center.x());
    double sweep = std::atan2(-half.y() - center.y(), -half.x() - center.x()) - start;
    if (arc.sweeps ? sweep < 0 : sweep > 0) {
        sweep += arc.sweeps ? 2 * pi : -2 * pi;
    }
    const QPointF middle = (from + to) / 2;
    const QTransform back = QTransform::fromTranslate(middle.x(), middle.y())
                                .rotate(arc.degrees)
                                .scale(radii.x() * growth, radii.y() * growth);
    const int pieces = std::max(1, qCeil(std::abs(sweep) / (pi / 2) - 1e-6));
    const double handle = 4.0 / 3 * std::tan(sweep / pieces / 4);
    const auto point = [&](int piece, double along) {
        const double angle = start + sweep * piece / pieces;
        return back.map(center + QPointF(std::cos(angle) - along * std::sin(angle),
                                         std::sin(angle) + along * std::cos(angle)));
    };
    for (int piece = 1; piece <= pieces; ++piece) {
        path.cubicTo(point(piece - 1, handle), point(piece, -handle), piece == pieces ? to : point(piece, 0));
    }
}

class PathReader {
public:
    explicit PathReader(std::string_view text) : scanner_(text) {
        constexpr std::size_t usualLettersPerPoint = 8;
        path_.reserve(static_cast<int>(std::min<std::size_t>(text.size() / usualLettersPerPoint + 2, 64)));
    }

    QPainterPath read() {
        char command = 0;
        while (!scanner_.atEnd()) {
            if (const char next = scanner_.peek(); next >= 'A') {
                scanner_.take(command = next);
            } else if (upper(command) == 'M') {
                command = command == 'M' ? 'L' : 'l';
            } else if (upper(command) == 'Z') {
                break;
            }
            if ((last_ == 0 && upper(command) != 'M') || !readArguments(upper(command))) {
                break;
            }
            draw(upper(command), command == upper(command) ? QPointF() : at_);
        }
        return path_;
    }

private:
    static char upper(char command) { return static_cast<char>(command & ~0x20); }

    bool readArguments(char command) {
        constexpr std::string_view commands = "ZHVMLTSQCA";
        constexpr std::array<int, 10> counts = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
        const std::size_t kind = commands.find(command);
        for (int at = 0; kind != std::string_view::npos && at < counts[kind]; ++at) {
            const std::optional<double> value =
                command == 'A' && (at == 3 || at == 4) ? flag() : scanner_.number();
            if (!value) {
                return false;
            }
            values_[at] = *value;
        }
        return kind != std::string_view::npos;
    }

    /// A flag is one digit, and needs nothing between it and the next number.
    std::optional<double> flag() {
        const bool isSet = scanner_.take('1');
        if (!isSet && !scanner_.take('0')) {
            return std::nullopt;
        }
        scanner_.take(',');
        return isSet ? 1 : 0;
    }

    void draw(char command, QPointF base) {
        const auto point = [&](int at) { return base + QPointF(values_[at], values_[at + 1]); };
        const auto mirrored = [&](char one, char other) {
            return last_ == one || last_ == other ? 2 * at_ - control_ : at_;
        };
        switch (command) {
        case 'M':
            path_.moveTo(at_ = start_ = point(0));
            break;
        case 'Z':
            path_.closeSubpath();
            path_.moveTo(at_ = start_);
            break;
        case 'L':
            path_.lineTo(at_ = point(0));
            break;
        case 'H':
            path_.lineTo(at_ = {base.x() + values_[0], at_.y()});
            break;
        case 'V':
            path_.lineTo(at_ = {at_.x(), base.y() + values_[0]});
            break;
        case 'C':
            path_.cubicTo(point(0), control_ = point(2), at_ = point(4));
            break;
        case 'S': {
            const QPointF first = mirrored('C', 'S');
            path_.cubicTo(first, control_ = point(0), at_ = point(2));
            break;
        }
        case 'Q':
            path_.quadTo(control_ = point(0), at_ = point(2));
            break;
        case 'T':
            control_ = mirrored('Q', 'T');
            path_.quadTo(control_, at_ = point(0));
            break;
        default:
            addArc(path_, at_, {{values_[0], values_[1]}, values_[2], values_[3] != 0, values_[4] != 0},
                   point(5));
            at_ = point(5);
        }
        last_ = command;
    }

    Scanner scanner_;
    QPainterPath path_;
    std::array<double, 7> values_{};
    QPointF at_;
    QPointF start_;
    QPointF control_;
    char last_ = 0;
};

} // namespace

QPainterPath parsePathData(std::string_view text) {
    return PathReader(text).read();
}

QPainterPath parsePoints(std::string_view text) {
    QPolygonF points;
    Scanner scanner(text);
    for (std::optional<double> x, y; (x = scanner.number()) && (y = scanner.number());) {
        points.emplaceBack(*x, *y);
    }
    QPainterPath path;
    path.addPolygon(points);
    return path;
}

} // namespace levelweft::svg
