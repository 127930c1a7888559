// Lights and decals on entities. The simulation only keeps them. See docs/lights.md.
#pragma once

#include <cstdint>
#include <string_view>

#include "assets/mesh.hpp"

namespace sprawl {

class Scene;

/// "sprawl.light". A point or a spot that shines from its entity, unless that is switched off or
/// unseen. Lengths go with the entity's scale.
struct Light {
  enum class When : std::uint8_t { always, night };

  Colour colour;
  float strength = 20.0F;  ///< White paper that faces it shows this over distance² + `size`².
  float radius = 15.0F;    ///< Metres at which it has faded to nothing.
  float size = 1.0F;       ///< Metres within which it grows little brighter.
  float angle = 360.0F;    ///< Degrees across its cone.
  float softness = 0.5F;   ///< The share of the cone over which it fades to the rim.
  Vec3 offset{};           ///< In the entity's space.
  Vec3 direction{0.0F, 0.0F, -1.0F};  ///< Likewise, of any length.
  float glare = 0.0F;                 ///< Metres across the bright spot that is drawn for it.
  float flicker = 0.0F;               ///< The share by which it wavers.
  When when = When::always;
  bool on = true;
};

/// Twins of those in render/shaders/decals.glsl.
enum class DecalShape : std::uint8_t { scorch, blot, tyre, track, disc, ring, rectangle, arrow };

inline constexpr std::array<std::string_view, 8> decal_shape_names{
    "scorch", "blot", "tyre", "track", "disc", "ring", "rectangle", "arrow"};

/// "sprawl.decal". Marks the map's surfaces that lie in a box round its entity and face its +Y.
struct Decal {
  DecalShape shape = DecalShape::disc;
  Colour colour;
  float width = 2.0F;   ///< Metres along X.
  float length = 2.0F;  ///< Metres along Z.
  float depth = 1.0F;   ///< Metres along Y.
  float opacity = 1.0F;
  float glow = 0.0F;  ///< It shines in its own colour, this brightly.
};

struct PlacedDecal {
  Decal decal;
  DVec3 position{};  ///< World metres.
  Quat rotation = no_rotation;
  Vec2 ends{1.0F};    ///< Factors on its opacity, at its -Z and its +Z end.
  float seed = 0.0F;  ///< Picks its pattern.
};

/// Registers both components.
void add_lights(Scene& scene);

}  // namespace sprawl
