#include "core/sketch/svg/sweep.h"

#include "core/base/limits.h"

#include <queue>

#include <unordered_map>

namespace levelweft::svg {
namespace {

/// Cuts rows to the drawing's clips. Each clip's row is worked out once, however many shapes share it.
class Clipper {
public:
    Clipper(const Drawing& drawing, const QTransform& toCells) : drawing_(drawing), toCells_(toCells) {}

    void cut(Spans& spans, int clip, int row) {
        mergeSpans(spans);
        if (clip != none && !spans.empty()) {
            spans = sharedSpans(spans, rowOf(clip, row));
        }
    }

private:
    struct Open {
        std::vector<Coverage> parts;
        std::optional<int> row;
        Spans spans;
    };

    const Spans& rowOf(int number, int row) {
        const Clip& clip = drawing_.clips[number];
        Open& open = open_[number];
        for (std::size_t at = open.parts.size(); at < clip.figures.size(); ++at) {
            const Figure& figure = clip.figures[at];
            open.parts.emplace_back(figure, toCells_, cellsTouching(toCells_.mapRect(figure.bounds())),
                                    ThinParts::Vanish);
        }
        if (std::exchange(open.row, row) != row) {
            open.spans.clear();
            for (std::size_t at = 0; at < open.parts.size(); ++at) {
                Spans part;
                open.parts[at].addRow(row, part);
                cut(part, clip.figures[at].clip, row);
                std::ranges::copy(part, std::back_inserter(open.spans));
            }
            cut(open.spans, clip.outer, row);
        }
        return open.spans;
    }

    const Drawing& drawing_;
    QTransform toCells_;
    std::unordered_map<int, Open> open_;
};

/// A fill's span in the current row.
struct Piece {
    Span span;
    int shape = 0;
    bool carves = false;

    bool operator<(const Piece& other) const { return shape < other.shape; }
};

/// Adds the parts of `pieces` that no later shape covers, and returns how many cells they fill.
std::int64_t addTopmost(std::vector<Piece>& pieces, int row, std::vector<Run>& runs) {
    std::ranges::sort(pieces, {}, [](const Piece& piece) { return piece.span.first; });
    std::priority_queue<Piece> stack;
    std::int64_t filled = 0;
    int at = 0;
    for (auto next = pieces.begin(); next != pieces.end() || !stack.empty();) {
        at = stack.empty() ? next->span.first : at;
        for (; next != pieces.end() && next->span.first <= at; ++next) {
            stack.push(*next);
        }
        const Piece top = stack.top();
        const int end = next == pieces.end() ? top.span.end : std::min(top.span.end, next->span.first);
        if (!runs.empty() && runs.back().row == row && runs.back().shape == top.shape &&
            runs.back().span.end == at) {
            runs.back().span.end = end;
        } else {
            runs.push_back({row, {at, end}, top.shape});
        }
        filled += top.carves ? 0 : end - at;
        at = end;
        while (!stack.empty() && stack.top().span.end <= at) {
            stack.pop();
        }
    }
    return filled;
}

/// The rows to visit, merged.
Spans rowsOf(const std::vector<Fill>& fills, const std::vector<int>& wantedRows) {
    Spans rows;
    for (const Fill& fill : fills) {
        if (!fill.carves) {
            rows.push_back({fill.window.top(), fill.window.bottom() + 1});
        }
    }
    for (const int row : wantedRows) {
        rows.push_back({row, row + 1});
    }
    mergeSpans(rows);
    return rows;
}

} // namespace

Result<std::vector<Run>> sweep(const Drawing& drawing, std::vector<Fill> fills,
                               const std::vector<int>& wantedRows, const QTransform& toCells,
                               const Progress& progress) {
    std::ranges::sort(fills, {}, [](const Fill& fill) { return fill.window.top(); });
    Clipper clipper(drawing, toCells);
    std::vector<std::pair<const Fill*, Coverage>> open;
    std::vector<Run> runs;
    std::vector<Piece> pieces;
    Spans spans;
    std::int64_t filled = 0;
    auto next = fills.begin();
    for (const Span rows : rowsOf(fills, wantedRows)) {
        for (int row = rows.first; row < rows.end; ++row) {
            for (; next != fills.end() && next->window.top() <= row; ++next) {
                open.emplace_back(&*next, Coverage(drawing.shapes[next->shape].figure, toCells, next->window,
                                                   next->thinParts));
                if (open.back().second.isTooLarge()) {
                    return fail(limits::tooManyObjects);
                }
            }
            std::erase_if(open, [&](const auto& entry) { return entry.first->window.bottom() < row; });
            pieces.clear();
            for (auto& [fill, coverage] : open) {
                spans.clear();
                coverage.addRow(row, spans);
                clipper.cut(spans, drawing.shapes[fill->shape].figure.clip, row);
                for (const Span span : spans) {
                    pieces.push_back({span, fill->shape, fill->carves});
                }
            }
            filled += addTopmost(pieces, row, runs);
            if (filled > limits::objects || runs.size() > 2 * limits::objects) {
                return fail(limits::tooManyObjects);
            }
            if (progress.cancelled()) {
                return cancellation();
            }
        }
    }
    return runs;
}

} // namespace levelweft::svg
