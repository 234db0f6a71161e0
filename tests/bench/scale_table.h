#pragma once

#include "tests/bench/bench.h"
#include "tests/bench/workloads.h"

#include <optional>

namespace levelweft {

/// One operation at every size of every workload.
struct ScaleRow {
    QString work;
    /// By workload, then size. Null where the input was refused.
    std::vector<std::optional<ProcessCost>> costs;
};

QStringList scaleColumns();

/// Calls `measure` with a level file of each workload and size, for which it adds a cost to every row. Then
/// prints the rows.
void measureAtEverySize(std::vector<ScaleRow>& rows, const std::function<void(const QString& file)>& measure);

/// The middle of several runs: as many as fit into about three seconds, from one to five.
std::optional<ProcessCost> typicalCost(const std::function<std::optional<ProcessCost>()>& run);

} // namespace levelweft
