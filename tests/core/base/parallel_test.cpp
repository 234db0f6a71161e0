#include "core/base/parallel.h"
#include "tests/support/suite.h"

#include <numeric>

namespace levelweft {

class ParallelTest : public QObject {
    Q_OBJECT

private slots:
    void partsCoverEveryItemOnceAndInOrder() {
        for (const std::size_t count : {0, 1, 70'001, 1'000'003}) {
            std::size_t next = 0;
            for (const auto& [first, end] :
                 inParts(count, [](std::size_t first, std::size_t end) { return std::pair(first, end); })) {
                QCOMPARE(first, std::exchange(next, end));
            }
            QCOMPARE(next, count);
        }
    }

    void piecesAreTakenInOrderUntilTheTakerStops() {
        for (const std::size_t wanted : {1, 777, 5000}) {
            std::vector<std::size_t> taken;
            makeInOrder(
                5000, [](std::size_t piece, std::string& text) { text += std::to_string(piece); },
                [&](std::size_t piece, std::string_view text) {
                    taken.push_back(text == std::to_string(piece) ? piece : 0);
                    return taken.size() < wanted;
                });
            std::vector<std::size_t> expected(wanted);
            std::iota(expected.begin(), expected.end(), 0);
            QCOMPARE(taken, expected);
        }
    }

    void runningOutOfMemoryOnAnyThreadReachesTheCaller() {
        const auto append = [](std::size_t piece, std::string&) {
            if (piece == 300) {
                throw std::bad_alloc();
            }
        };
        QVERIFY_THROWS_EXCEPTION(
            std::bad_alloc, makeInOrder(5000, append, [](std::size_t, std::string_view) { return true; }));
    }
};

const Suite<ParallelTest> parallelSuite(__FILE__);

} // namespace levelweft

#include "parallel_test.moc"
