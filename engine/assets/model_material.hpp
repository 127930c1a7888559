// The metal-roughness material of an imported model. Its parts mean what they mean in glTF.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/math.hpp"

namespace sprawl {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
enum class AlphaMode : std::uint8_t { opaque, mask, blend };
enum class TextureSlot : std::uint8_t { base_colour, metal_roughness, normal, occlusion, emissive };
inline constexpr int texture_slot_count = 5;

struct TextureUse {
  std::string texture;  ///< The name of a cooked texture; empty for none.
  /// Its u and v are these two rows times the vertex's (u, v, 1).
  std::array<Vec3, 2> transform{Vec3(1.0F, 0.0F, 0.0F), Vec3(0.0F, 1.0F, 0.0F)};
  std::array<Wrap, 2> wrap{};
  bool nearest = false;  ///< Texels show as squares when magnified.

  void members(this auto& self, auto& visit) {
    visit(self.texture, self.transform, self.wrap, self.nearest);
  }
};

/// Colours are linear. The base colour is also multiplied by the vertex's and by the tint.
struct ModelMaterial {
  Vec4 base_colour{1.0F};
  Vec3 emissive{};
  float metallic = 0.0F;
  float roughness = 1.0F;
  float normal_scale = 1.0F;
  float occlusion_strength = 1.0F;
  float alpha_cutoff = 0.5F;
  AlphaMode alpha = AlphaMode::opaque;
  bool two_sided = false;
  bool unlit = false;
  std::array<TextureUse, texture_slot_count> textures;  ///< By `TextureSlot`.

  void members(this auto& self, auto& visit) {
    visit(self.base_colour, self.emissive, self.metallic, self.roughness, self.normal_scale,
          self.occlusion_strength, self.alpha_cutoff, self.alpha, self.two_sided, self.unlit);
    for (auto& use : self.textures) {
      visit(use);
    }
  }
};

}  // namespace sprawl
