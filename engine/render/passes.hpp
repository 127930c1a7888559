// Makes the passes of a frame, each of which has a file of its own.
#pragma once

#include <memory>
#include <vector>

namespace sprawl {

class Pass;
struct PassSetup;

/// In the order in which they run. Throws `gpu::Failure` if one reads what nothing before it
/// writes.
[[nodiscard]] std::vector<std::unique_ptr<Pass>> make_passes(const PassSetup& setup);

}  // namespace sprawl
