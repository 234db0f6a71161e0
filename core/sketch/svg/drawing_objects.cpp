#include "core/sketch/svg/drawing_objects.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/sketch/legend.h"
#include "core/sketch/svg/raster/sweep.h"

#include <QLineF>

namespace levelweft::svg {
namespace {

/// The rectangle's sides as vectors from the origin: its width, then its height.
std::pair<QLineF, QLineF> sidesOf(const QTransform& place) {
    return {{0, 0, place.m11(), place.m12()}, {0, 0, place.m21(), place.m22()}};
}

bool isSquareCornered(const Figure& figure) {
    const auto [width, height] = sidesOf(figure.place);
    return figure.form == Form::Rectangle &&
           std::abs(QPointF::dotProduct(width.p2(), height.p2())) <= 2e-3 * width.length() * height.length();
}

class Converter {
public:
    Converter(const Drawing& drawing, const Legend& legend, const SketchLayout& layout)
        : drawing_(drawing), legend_(legend), layout_(layout),
          toCells_(1 / layout.units, 0, 0, -1 / layout.units, -drawing.page.left() / layout.units,
                   drawing.page.bottom() / layout.units),
          counts_(legend.size()) {
        for (const auto& [key, outer] : drawing.labels) {
            const LabelChoice inherited = outer == none ? LabelChoice() : labelChoices_[outer];
            labelChoices_.push_back(
                {legend[key].isMapped ? key : inherited.key,
                 legend[key].placing == Placing::Automatic ? inherited.placing : legend[key].placing});
        }
    }

    Result<RecipeOutput> convert(const Progress& progress) {
        for (int number = 0; number < std::ssize(drawing_.shapes); ++number) {
            if (const Result<> classified = classify(number); !classified) {
                return fail(classified.error());
            }
        }
        std::vector<int> rows;
        rows.reserve(singles_.size());
        for (const int single : singles_) {
            rows.push_back(cellHolding(toCells_.map(centerOf(drawing_.shapes[single]))).v);
        }
        return sweep(drawing_, std::move(fills_), rows, toCells_, progress)
            .map([&](const std::vector<Run>& runs) {
                RecipeOutput output{objectsOf(runs), notes()};
                for (const int single : singles_) {
                    if (!isCovered(single, runs)) {
                        output.objects.push_back(singleObject(drawing_.shapes[single]));
                    }
                }
                return output;
            });
    }

private:
    QStringList notes() const {
        QStringList lines = unmappedNotes(drawing_.keys, legend_, counts_, "shape");
        if (guides_ > 0) {
            lines += "Skipped " + counted(guides_, "finely dotted guide line") + '.';
        }
        return lines;
    }

    /// The key and the placing that a chain of labels selects.
    struct LabelChoice {
        int key = none;
        Placing placing = Placing::Automatic;
    };

    LabelChoice choiceOf(const Shape& shape) const {
        const LabelChoice choice = shape.label == none ? LabelChoice() : labelChoices_[shape.label];
        return {choice.key == none ? shape.color : choice.key,
                choice.placing == Placing::Automatic && choice.key == none ? legend_[shape.color].placing
                                                                           : choice.placing};
    }

    const Object& objectOf(const Shape& shape) const { return legend_[choiceOf(shape).key].object; }

    static QPointF centerOf(const Shape& shape) {
        return shape.figure.form == Form::Other ? shape.figure.bounds().center()
                                                : shape.figure.place.map(QPointF());
    }

    bool isExact(const Shape& shape) const {
        return layout_.shapes == ShapeMode::Exact && isSquareCornered(shape.figure);
    }

    bool isSingle(const Shape& shape) const {
        if (const Placing placing = choiceOf(shape).placing; placing != Placing::Automatic) {
            return placing == Placing::One;
        }
        return layout_.shapes != ShapeMode::Fill &&
               (legend_[choiceOf(shape).key].isSingleObject || shape.figure.form == Form::Ellipse ||
                shape.record != none || isExact(shape));
    }

    /// A grid drawn in fine dots would otherwise take every cell.
    bool isGuide(const Shape& shape) const {
        return shape.dash > 0 && shape.dash < layout_.units / 4 && shape.strokeWidth < layout_.units / 4 &&
               shape.figure.form == Form::Other;
    }

    /// Files the shape as a fill or as a single object, or leaves it out.
    Result<> classify(int number) {
        const Shape& shape = drawing_.shapes[number];
        meanings_.push_back(&objectOf(shape));
        const QRectF shown = drawing_.boundsOf(shape.figure);
        if (isGuide(shape) || shown.isEmpty()) {
            guides_ += isGuide(shape) ? 1 : 0;
            return {};
        }
        ++counts_[choiceOf(shape).key];
        const bool carves = !objectOf(shape).exists();
        const bool single = !carves && isSingle(shape);
        const QRect window =
            cellsTouching(toCells_.mapRect(single ? QRectF(centerOf(shape), QSizeF(0, 0)) : shown));
        if (!carves && qint64{window.width()} + window.height() > limits::objects) {
            return fail(limits::tooManyObjects);
        }
        if (!carves && std::max({-window.left(), -window.top(), window.right(), window.bottom()}) ==
                           Grid::farthestCell) {
            return fail("a shape lies past the limit of a billion cells from the page");
        }
        if (!single) {
            const bool isHairline = shape.strokeWidth > 0 && shape.strokeWidth < layout_.units;
            fills_.push_back({number, shape.figure.clip, window,
                              carves ? ThinParts::Vanish : (isHairline ? ThinParts::AllRun : ThinParts::Run),
                              carves});
        } else if (drawing_.isInside(shape.figure.clip, centerOf(shape))) {
            singles_.push_back(number);
        }
        return {};
    }

    Objects objectsOf(const std::vector<Run>& runs) const {
        std::size_t count = singles_.size();
        for (const Run& run : runs) {
            count += meanings_[run.shape]->exists() ? run.span.end - run.span.first : 0;
        }
        Objects objects;
        objects.reserve(count);
        for (const Run& run : runs) {
            const Object& object = *meanings_[run.shape];
            for (int column = run.span.first; object.exists() && column < run.span.end; ++column) {
                objects.push_back(layout_.placed(object, QPointF(column, run.row)));
            }
        }
        return objects;
    }

    /// Whether a later fill hides all of a single object.
    bool isCovered(int single, const std::vector<Run>& runs) const {
        const Shape& shape = drawing_.shapes[single];
        const QPointF center = centerOf(shape);
        const Cell cell = cellHolding(toCells_.map(center));
        const auto run =
            std::ranges::upper_bound(runs, cell, {}, [](const Run& at) { return Cell{at.span.end, at.row}; });
        if (run == runs.end() || run->row != cell.v || run->span.first > cell.u || run->shape < single) {
            return false;
        }
        const Figure& cover = drawing_.shapes[run->shape].figure;
        const double slack = layout_.units * 1e-3;
        return cover.contains(center) && drawing_.boundsOf(cover)
                                             .adjusted(-slack, -slack, slack, slack)
                                             .contains(shape.figure.bounds());
    }

    Object singleObject(const Shape& shape) const {
        const Grid& grid = layout_.grid;
        const Object& meant = objectOf(shape);
        const QPointF cells = toCells_.map(centerOf(shape)) - QPointF(0.5, 0.5);
        if (shape.record != none && drawing_.hints.grid.plane == grid.plane &&
            drawing_.hints.prefabs[drawing_.keys[shape.color].text] == meant.prefab.text()) {
            const Object& exported = drawing_.records[shape.record];
            const Object moved = layout_.placed(exported, cells);
            const QPointF shift = grid.pointOf(moved.position) - grid.pointOf(exported.position);
            return shift.manhattanLength() < grid.cellSize * 1e-3 ? exported : moved;
        }
        Object object = layout_.placed(meant, cells);
        if (isExact(shape)) {
            const auto [width, height] = sidesOf(shape.figure.place);
            Vec3 scale{typedValue(width.length() / layout_.units), 1, 1};
            scale[grid.vAxis()] = typedValue(height.length() / layout_.units);
            object.fields = object.fields.withScale(scale);
            // A rectangle looks the same after half a turn, so the smaller turn is taken.
            const double counterclockwise = std::round(std::remainder(width.angle(), 180) * 1e3) / 1e3;
            float& angle = object.rotation[grid.heightAxis()];
            angle = wrappedDegrees(angle + (grid.plane == Plane::XY ? counterclockwise : -counterclockwise));
        }
        return object;
    }

    const Drawing& drawing_;
    const Legend& legend_;
    const SketchLayout& layout_;
    QTransform toCells_;
    std::vector<LabelChoice> labelChoices_;
    /// What each shape stands for.
    std::vector<const Object*> meanings_;
    std::vector<qint64> counts_;
    std::vector<Fill> fills_;
    std::vector<int> singles_;
    qint64 guides_ = 0;
};

} // namespace

Result<RecipeOutput> objectsOf(const Drawing& drawing, const Legend& legend, const SketchLayout& layout,
                               const Progress& progress) {
    return Converter(drawing, legend, layout).convert(progress);
}

} // namespace levelweft::svg
