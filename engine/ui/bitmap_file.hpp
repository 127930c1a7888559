// Reads PNG and JPEG files for the overlay, and writes JPEG.
#pragma once

#include "core/files.hpp"
#include "core/png.hpp"
#include "render/overlay.hpp"

namespace sprawl {

/// The contents tell the format, whatever the name. It comes with its halves, down to one texel.
[[nodiscard]] Result<std::shared_ptr<const Bitmap>> read_bitmap(const Path& path);

/// The contents of a file.
[[nodiscard]] Result<Bytes> jpeg_of(const Picture& picture);

}  // namespace sprawl
