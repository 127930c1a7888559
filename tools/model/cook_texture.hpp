// Makes a cooked texture from a model's images.
#pragma once

#include <span>

#include "assets/texture.hpp"
#include "model/source_model.hpp"

namespace sprawl {

/// Halves the image until no side is above `largest_side`. An image that is missing or cannot be
/// read adds to `warnings`, and is replaced: a colour by a magenta chequer, and others by nothing.
[[nodiscard]] Texture cook_texture(const TextureRecipe& recipe, std::span<const SourceImage> images,
                                   int largest_side, std::vector<std::string>& warnings);

}  // namespace sprawl
