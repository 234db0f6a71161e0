#pragma once

#include "core/base/registry.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace levelweft {

/// A group of measurements, run by `./dev bench [NAME...]`. Register one with `Registration<Benchmark>`.
struct Benchmark {
    int order = 0;
    QString name;
    std::function<void()> run;
    /// The headings of its table. `reportRatio` and `reportLimit` fill these.
    QStringList columns = {"Work", "Levelweft", "Beside", "Ratio", "Target", "Met"};
};

/// A file name in a folder that is removed when the run ends.
QString scratchPath(const QString& name);

double millisecondsOf(const std::function<void()>& work);
double medianMilliseconds(const std::function<void()>& work, int runs = 5);
/// The value that `share` of the samples do not exceed.
double percentile(std::vector<double> samples, double share);

struct ProcessCost {
    double milliseconds = 0;
    double mebibytes = 0;
};

/// One run's wall time and peak memory. Null when it refuses input past a limit; another failure ends the
/// run.
std::optional<ProcessCost> tryProgram(const QString& program, const QStringList& arguments);
/// The median wall time and the peak memory of a program. One that fails ends the run.
ProcessCost measureProgram(const QString& program, const QStringList& arguments, int runs = 3);

void printRow(const QStringList& cells);
/// A row for a figure that should be at least `target` times smaller than a peer's. 0 is no target.
void reportRatio(const QString& work, double ours, const QString& peer, double theirs, double target,
                 const QString& unit = "ms");
/// A row for a figure that should stay under `limit`. With a limit of 0 it is only reported.
void reportLimit(const QString& work, double ours, double limit, const QString& unit = "ms");

} // namespace levelweft
