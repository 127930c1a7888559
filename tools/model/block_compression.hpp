// Encodes images in the GPU's formats of 4 x 4 blocks.
#pragma once

#include "assets/texture.hpp"
#include "model/image.hpp"

namespace sprawl {

/// One level of a texture. Sides need not be multiples of four.
[[nodiscard]] Bytes encode_level(const Image& image, TextureFormat format);

}  // namespace sprawl
