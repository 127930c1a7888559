// Flat shapes, glyphs and images drawn over the finished picture. `engine/ui` makes them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "assets/mesh.hpp"

namespace sprawl {

/// In pixels, or texels, from the top left.
using PixelBox = Bounds<Vec2>;

struct Bitmap {
  IVec2 size{};
  int channels = 4;                    ///< Either coverage alone, or sRGB times alpha, and alpha.
  std::vector<std::uint8_t> texels;    ///< In rows from the top.
  std::shared_ptr<const Bitmap> half;  ///< At half the size, rounded up; or null.
  std::uint64_t version = 0;           ///< Rises when the texels change.
};

/// The twin of the constants in shaders/overlay.glsl. Each names what `OverlayQuad::form` holds.
enum class OverlayShape : std::uint32_t {
  box,       ///< The corners' radius, the border's width, the width of the shadow's blur.
  arc,       ///< Half the thickness, and the sine and cosine of half the angle. Its middle is up.
  arrow,     ///< The depth of the notch, the border's width. Its tip is up.
  glyph,     ///< Nothing.
  image,     ///< The corners' radius, and 1 if texels are drawn as squares.
  mosaic,    ///< An image with hard edges. Third: the texels round it that filtering may read.
  triangle,  ///< See `OverlayQuad::triangle`.
};

struct OverlayCorner {
  Vec2 pixel{};
  Vec2 texel{};  ///< Of a bitmap with four channels, which `colour` multiplies.
  Colour colour;
};

/// The twin of `Quad` in shaders/overlay.glsl.
struct OverlayQuad {
  Vec2 centre{};  ///< Pixels from the top left.
  Vec2 size{};
  Vec2 right{1.0F, 0.0F};  ///< Where its own X axis points.
  PixelBox texels{{}, {}};
  Vec3 form{};
  Colour colour;
  Colour border_colour;
  Colour shadow_colour;
  OverlayShape shape = OverlayShape::box;

  /// A triangle with hard edges, packed into the same fields.
  [[nodiscard]] static OverlayQuad triangle(const OverlayCorner& first, const OverlayCorner& second,
                                            const OverlayCorner& third) {
    return {first.pixel,
            second.pixel,
            third.pixel,
            {first.texel, second.texel},
            Vec3(third.texel, 0.0F),
            first.colour,
            second.colour,
            third.colour,
            OverlayShape::triangle};
  }
};
static_assert(sizeof(OverlayQuad) == 68);

struct OverlayClip {
  PixelBox box{Vec2(0.0F), Vec2(1e6F)};  ///< Whole pixels.
  PixelBox rounded{{}, {}};              ///< A second clip, with smooth edges, if it has a radius.
  float radius = 0.0F;
};

/// A run of quads that is one draw call.
struct OverlayBatch {
  std::uint32_t quads = 0;
  std::shared_ptr<const Bitmap> bitmap;  ///< Null if none of them has texels.
  OverlayClip clip;
};

struct Overlay {
  std::vector<OverlayQuad> quads;  ///< Later ones cover earlier ones.
  std::vector<OverlayBatch> batches;
};

}  // namespace sprawl
