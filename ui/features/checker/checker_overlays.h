#pragma once

namespace levelweft {

class LiveChecker;
class Shell;

/// Adds the commands and overlays that draw the checker's findings: the route with its key order, unreachable
/// areas, the heat map, marks on problems, and how far a jump from the selected tile reaches.
void addCheckerOverlays(Shell& shell, LiveChecker& checker);

} // namespace levelweft
