#include "tests/bench/bench.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/workloads.h"
#include "tests/support/fixtures.h"

#include <QFile>

namespace levelweft {
namespace {

constexpr std::array sizes = {100, 10'000, 1'000'000, 10'000'000};

struct Row {
    QString work;
    std::vector<ProcessCost> costs;
};

void print(const QString& input, const Row& row) {
    QStringList cells = {input, row.work};
    for (const ProcessCost& cost : row.costs) {
        cells += QString::number(cost.milliseconds, 'f', 0);
    }
    const ProcessCost& million = row.costs[2];
    const ProcessCost& tenMillion = row.costs[3];
    const auto growth = [](double from, double to) {
        const QString text = QString::number(to / from, 'f', 1) + 'x';
        return from == 0 ? QString() : (to <= from * 12 ? text : "**" + text + "**");
    };
    printRow(cells << growth(million.milliseconds, tenMillion.milliseconds)
                   << growth(million.mebibytes, tenMillion.mebibytes));
}

/// `check` ends with status 1 when it finds an error, which is as good a run as any.
ProcessCost measureCli(const QStringList& arguments, int runs) {
    return measureProgram(
        "sh", QStringList{"-c", R"("$0" "$@"; [ $? -le 1 ])", programPath("levelweft-cli")} + arguments,
        runs);
}

void measureScale() {
    BenchWindow window;
    for (int kind = 0; kind < workloadNames().size(); ++kind) {
        std::array<Row, 5> rows = {{{"`convert --tidy`"},
                                    {"`render`"},
                                    {"`check`"},
                                    {"Open in the window"},
                                    {"Select all, move, undo"}}};
        for (const int size : sizes) {
            const QString file = workloadFile(static_cast<Workload>(kind), size);
            const int runs = size == sizes.back() ? 1 : 3;
            rows[0].costs.push_back(measureCli({"convert", file, scratchPath("out.txt"), "--tidy"}, runs));
            rows[1].costs.push_back(measureCli({"render", file, scratchPath("out.png")}, runs));
            rows[2].costs.push_back(measureCli({"check", file}, runs));
            rows[3].costs.push_back({window.open(file)});
            rows[4].costs.push_back({millisecondsOf([&] {
                window.command("edit.selectAll");
                window.command("edit.nudgeRight");
                BenchWindow::waitUntil([&] { return window.shell().session().history().canUndo(); });
                window.command("edit.undo");
            })});
            window.open(workloadFile(Workload::Dense, 900));
            QFile::remove(file);
        }
        for (const Row& row : rows) {
            print(&row == rows.data() ? workloadNames()[kind] : QString(), row);
        }
    }
}

const Registration<Benchmark> registration([] {
    return Benchmark{
        90,
        "scale",
        measureScale,
        {"Input", "Work, in ms", "100", "10,000", "1M", "10M", "Time, 1M to 10M", "Memory, 1M to 10M"}};
});

} // namespace
} // namespace levelweft
