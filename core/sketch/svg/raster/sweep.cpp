#include "core/sketch/svg/raster/sweep.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"

#include <queue>

#include <span>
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

struct OpenFill {
    const Fill* fill = nullptr;
    Coverage coverage;
};

/// Hands out the fills from the bottom up. Working out their coverage is most of a sweep, so that is done on
/// all threads, for as many at a time as take little memory.
class FillQueue {
public:
    FillQueue(const Drawing& drawing, std::vector<Fill> fills, const QTransform& toCells)
        : drawing_(drawing), toCells_(toCells), fills_(std::move(fills)) {
        std::ranges::sort(fills_, {}, [](const Fill& fill) { return fill.window.top(); });
    }

    bool hasOneBy(int row) const { return next_ < fills_.size() && fills_[next_].window.top() <= row; }

    OpenFill take() {
        if (next_ == firstReady_ + ready_.size()) {
            prepare();
        }
        const std::size_t at = next_++;
        return {&fills_[at], std::move(ready_[at - firstReady_])};
    }

private:
    void prepare() {
        constexpr std::int64_t batchSides = 20'000;
        constexpr std::size_t perTask = grainOf(32);
        firstReady_ = next_;
        ready_.clear();
        for (std::int64_t sides = 0; sides < batchSides && next_ + ready_.size() < fills_.size();
             ready_.emplace_back()) {
            const QRect& window = fills_[next_ + ready_.size()].window;
            sides += std::int64_t{window.width()} + window.height();
        }
        parallelFor((ready_.size() + perTask - 1) / perTask, [&](std::size_t task) {
            const std::size_t first = task * perTask;
            const auto fills =
                std::span(fills_).subspan(firstReady_ + first, std::min(perTask, ready_.size() - first));
            std::ranges::transform(fills, &ready_[first], [&](const Fill& fill) {
                return Coverage(drawing_.shapes[fill.shape].figure, toCells_, fill.window, fill.thinParts);
            });
        });
    }

    const Drawing& drawing_;
    const QTransform& toCells_;
    std::vector<Fill> fills_;
    std::vector<Coverage> ready_;
    std::size_t firstReady_ = 0;
    std::size_t next_ = 0;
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
    const Spans allRows = rowsOf(fills, wantedRows);
    FillQueue waiting(drawing, std::move(fills), toCells);
    Clipper clipper(drawing, toCells);
    std::vector<OpenFill> open;
    std::vector<Run> runs;
    std::vector<Piece> pieces;
    Spans spans;
    std::int64_t filled = 0;
    for (const Span rows : allRows) {
        for (int row = rows.first; row < rows.end; ++row) {
            while (waiting.hasOneBy(row)) {
                if (open.emplace_back(waiting.take()).coverage.isTooLarge()) {
                    return fail(limits::tooManyObjects);
                }
            }
            std::erase_if(open, [&](const OpenFill& entry) { return entry.fill->window.bottom() < row; });
            pieces.clear();
            for (auto& [fill, coverage] : open) {
                spans.clear();
                coverage.addRow(row, spans);
                clipper.cut(spans, fill->clip, row);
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
