#pragma once

#include <functional>

#include "game/text.hpp"
#include "play/match.hpp"

namespace moulin::tools {

/// Waits for that event of poll(2), and calls `tick` ten times a second meanwhile. Throws a
/// Concession once the clock has run out, or Stopped.
void wait_for(int descriptor, short event, const Clock& clock,
              const std::function<void()>& tick = {});

/// The bytes of a terminal or a pipe. Each read waits so, by what `clock` is at that time.
[[nodiscard]] ByteSource timed_input(int descriptor, const Clock& clock,
                                     const std::function<void()>& tick = {});

}  // namespace moulin::tools
