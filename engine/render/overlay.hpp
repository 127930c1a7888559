// Flat rectangles drawn over the finished picture. `engine/ui` makes them.
#pragma once

#include <cstdint>
#include <vector>

#include "assets/mesh.hpp"

namespace sprawl {

inline constexpr int overlay_atlas_side = 1024;  ///< Texels.

/// In pixels from the top left.
struct OverlayQuad {
  Vec2 corner{};
  Vec2 size{};
  Vec2 texel{-1.0F};  ///< Where its coverage starts in the atlas; negative for a solid one.
  Colour colour;
};

struct Overlay {
  std::vector<OverlayQuad> quads;   ///< Later ones cover earlier ones.
  std::vector<std::uint8_t> atlas;  ///< Coverage, in rows. Only the rows in use are held.
  std::uint64_t atlas_version = 0;  ///< Differs whenever the atlas does.
};

}  // namespace sprawl
