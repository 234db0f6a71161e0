#include "tests/bench/scale_table.h"

#include <QFile>

#include <array>
#include <span>

namespace levelweft {
namespace {

constexpr std::array sizes = {100, 10'000, 1'000'000, 10'000'000};
constexpr double mostGrowth = 20;

QString growthText(double growth) {
    const QString text = QString::number(growth, 'f', 1) + 'x';
    return growth <= mostGrowth ? text : "**" + text + "**";
}

void print(const ScaleRow& row) {
    QStringList cells = {row.work};
    double memoryGrowth = 0;
    for (std::size_t first = 0; first < row.costs.size(); first += sizes.size()) {
        QStringList times;
        for (const auto& cost : std::span(row.costs).subspan(first, sizes.size())) {
            times += cost ? QString::number(cost->milliseconds, 'f', 0) : "refused";
        }
        const auto& million = row.costs[first + 2];
        const auto& tenMillion = row.costs[first + 3];
        cells += times.join(", ");
        if (million && tenMillion) {
            cells.last() += ": " + growthText(tenMillion->milliseconds / million->milliseconds);
            memoryGrowth = std::max(memoryGrowth, tenMillion->mebibytes / million->mebibytes);
        }
    }
    printRow(cells << (memoryGrowth > 0 ? growthText(memoryGrowth) : QString()));
}

} // namespace

QStringList scaleColumns() {
    QStringList columns = {"Work"};
    for (const int kind : chosenWorkloads()) {
        columns += workloadNames()[kind];
    }
    return columns << "Memory, at worst";
}

void measureAtEverySize(std::vector<ScaleRow>& rows, const std::function<void(const QString&)>& measure) {
    for (const int kind : chosenWorkloads()) {
        for (const int size : sizes) {
            const QString file = workloadFile(static_cast<Workload>(kind), size);
            measure(file);
            QFile::remove(file);
        }
    }
    std::ranges::for_each(rows, print);
}

std::optional<ProcessCost> typicalCost(const std::function<std::optional<ProcessCost>()>& run) {
    std::vector<ProcessCost> costs;
    for (double spent = 0;
         costs.size() % 2 == 0 || (costs.size() < 5 && spent + costs.back().milliseconds * 2 < 3000);) {
        const std::optional<ProcessCost> cost = run();
        if (!cost) {
            return std::nullopt;
        }
        spent += costs.emplace_back(*cost).milliseconds;
    }
    std::ranges::sort(costs, {}, &ProcessCost::milliseconds);
    return costs[costs.size() / 2];
}

} // namespace levelweft
