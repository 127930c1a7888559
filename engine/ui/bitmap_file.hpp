// Reads PNG and JPEG files for the overlay.
#pragma once

#include "core/files.hpp"
#include "render/overlay.hpp"

namespace sprawl {

/// The contents tell the format, whatever the name. It comes with its halves, down to one texel.
[[nodiscard]] Result<std::shared_ptr<const Bitmap>> read_bitmap(const Path& path);

}  // namespace sprawl
