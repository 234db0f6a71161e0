#include "core/generate/pattern/windows.h"

#include "core/base/words.h"

#include <unordered_map>

namespace levelweft {

Result<Windows> Windows::of(const Example& example, int side) {
    constexpr int mostWindows = 16'384;
    const QSize size = example.sheets[0].size;
    if (std::min(size.width(), size.height()) < side) {
        return fail(QString("the example is %1 x %2 cells, which is smaller than a window of %3 x %3")
                        .arg(size.width())
                        .arg(size.height())
                        .arg(side));
    }
    Windows windows(side);
    std::unordered_map<std::u32string, int> numbers;
    std::u32string cells;
    for (std::size_t at = 0; at < example.sheets.size() && windows.count() <= mostWindows; ++at) {
        const Sheet& sheet = example.sheets[at];
        forCellsIn(sheet.cells().adjusted(0, 0, 1 - side, 1 - side), [&](Cell corner) {
            cells.clear();
            forCellsIn({corner.u, corner.v, side, side},
                       [&](Cell cell) { cells += static_cast<char32_t>(sheet[cell]); });
            const auto [known, isNew] = numbers.try_emplace(cells, windows.count());
            if (isNew) {
                windows.cells_ += cells;
                windows.weights_.push_back(0);
                windows.sources_.emplace_back(corner, at);
            }
            ++windows.weights_[known->second];
        });
    }
    if (windows.count() > mostWindows) {
        return fail("the example passes the limit of " + counted(mostWindows, "different window") +
                    "; take a part of it, or a smaller window");
    }
    windows.findOverlaps();
    return windows;
}

void Windows::findOverlaps() {
    overlaps_.resize(count());
    for (int heading = 0; heading < 4; ++heading) {
        const QRect whole(0, 0, side_, side_);
        const QPoint step(headings[heading].u, headings[heading].v);
        std::unordered_map<std::u32string, int> numbers;
        const auto numberOf = [&](int window, const QRect& part) {
            std::u32string cells;
            forCellsIn(part, [&](Cell cell) { cells += static_cast<char32_t>(contentAt(window, cell)); });
            const int number = numbers.try_emplace(cells, overlapCount()).first->second;
            followers_.resize(std::max(overlapCount(), number + 1));
            return number;
        };
        for (int window = 0; window < count(); ++window) {
            overlaps_[window][heading] = numberOf(window, whole & whole.translated(step));
            const int behind = numberOf(window, whole & whole.translated(-step));
            followers_[behind].push_back(window);
        }
    }
}

QString Windows::explainTilingFailure(const Example& example) const {
    // The dead ends of the example as it was given come first, and of those the commonest.
    std::optional<std::pair<int, int>> shown;
    int deadEnds = 0;
    for (int window = 0; window < count(); ++window) {
        const auto end =
            std::ranges::find_if(overlaps_[window], [&](int overlap) { return followers_[overlap].empty(); });
        if (end != overlaps_[window].end()) {
            ++deadEnds;
            if (!shown || (sources_[window].second == 0 && weights_[window] > weights_[shown->first])) {
                shown = {window, static_cast<int>(end - overlaps_[window].begin())};
            }
        }
    }
    const QString advice = "Paint more of it so that what is at its edges also occurs inside it, or take a "
                           "smaller window or more symmetry";
    if (!shown) {
        return "its windows fit in pairs, but contradict each other over a larger area. " + advice;
    }
    const auto [window, heading] = *shown;
    QStringList rows;
    QStringList legend;
    std::vector<int> lettered;
    for (int v = side_ - 1; v >= 0; --v) {
        rows += "   ";
        for (int u = 0; u < side_; ++u) {
            const int content = contentAt(window, {u, v});
            const auto place = std::ranges::find(lettered, content) - lettered.begin();
            const QChar letter = QLatin1String("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij").at(place);
            if (place == std::ssize(lettered)) {
                lettered.push_back(content);
                QStringList names;
                for (const Object& object : example.contents[content].objects) {
                    names += object.prefab.text();
                }
                legend += letter + QString(" is ") + (names.isEmpty() ? "empty" : listed(names));
            }
            rows.last() += QString(' ') + letter;
        }
    }
    const Cell corner = example.corner + sources_[window].first;
    return QString("nothing in it continues %1 this window, whose bottom left cell is %2,%3:\n%4\n%5. Of its "
                   "%6, %7 like that. %8")
        .arg(QStringList{"above", "to the right of", "below", "to the left of"}[heading],
             QString::number(corner.u), QString::number(corner.v), rows.join('\n'), legend.join("; "),
             counted(count(), "window"), counted(deadEnds, "ends", "end"), advice);
}

} // namespace levelweft
