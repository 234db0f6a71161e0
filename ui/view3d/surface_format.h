#pragma once

namespace levelweft {

/// Asks for desktop OpenGL 3.3 in every window. Call it before the application is made: macOS shares no
/// context of another version, and NVIDIA's driver on Wayland would choose OpenGL ES.
void setDefaultSurfaceFormat();

} // namespace levelweft
