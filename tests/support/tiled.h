#pragma once

#include "tests/support/fixtures.h"

namespace levelweft {

/// Runs `tiled` or `tmxrasterizer` without a display.
inline ProgramRun runTiled(const QString& program, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    return runProgram(program, arguments, environment);
}

} // namespace levelweft
