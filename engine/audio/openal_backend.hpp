// The built-in back end: OpenAL Soft, fed by a thread that decodes.
#pragma once

#include "audio/backend.hpp"

namespace sprawl {

/// A `SoundBackendFactory`.
[[nodiscard]] std::unique_ptr<SoundBackend> open_openal(const SoundBackendOptions& options);

}  // namespace sprawl
