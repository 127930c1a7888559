// The cooked mesh: triangles whose vertices carry their own material, so that a whole sector is
// one draw. Front faces are counter-clockwise.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "assets/model_material.hpp"
#include "core/math.hpp"

namespace sprawl {

/// How a triangle is shaded. `uv` is in metres unless stated.
enum class Surface : std::uint8_t {
  matte,       ///< The vertex colour alone.
  paint,       ///< Glossy, and multiplied by the instance's tint.
  metal,       ///< Bare and shiny.
  glass,       ///< Opaque and reflective.
  lamp,        ///< Glows.
  foliage,     ///< Leaves, multiplied by the instance's tint.
  water,       ///< Ripples and reflects the sky.
  asphalt,     ///< Patterned by world position only, so that overlapping pieces look alike.
  lanes,       ///< Asphalt with lines. u: lanes from the left edge; v: along the road.
               ///< `detail`: lanes left of the centre line, lanes right of it, lane width in dm.
  crossing,    ///< Asphalt with zebra stripes. u: across the road; v: 0 to 1 along the stripes.
  paving,      ///< Slabs with a kerb stone. u: from the kerb; v: along it.
  concrete,    ///< Kerb faces, retaining walls and bridges. u: along; v: up.
  facade,      ///< A wall with windows. u: bays; v: storeys above the ground floor's threshold,
               ///< with no windows below 0. `detail`: a `Facade`, a `GroundFloor`, a random seed.
  roof_tiles,  ///< u: along the eaves; v: up the slope.
  roof_flat,   ///< Felt or gravel.
  imported,    ///< `detail`: the low and the high byte of an index into the mesh's `materials`.
};

enum class Facade : std::uint8_t { house, apartments, ribbon_windows, curtain_wall, shed };
enum class GroundFloor : std::uint8_t { windows, shopfronts, loading_doors };

/// sRGB.
struct Colour {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;
  std::uint8_t alpha = 255;

  /// From 0xRRGGBB.
  static constexpr Colour hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }
  bool operator==(const Colour&) const = default;
};

struct Material {
  Colour colour;
  Surface surface = Surface::matte;
  std::array<std::uint8_t, 3> detail{};  ///< See `Surface`.
};

struct Vertex {
  Vec3 position{};
  std::array<std::int8_t, 4> normal{};  ///< x, y and z times 127, then zero.
  Vec2 uv{};
  Material material;
};
static_assert(sizeof(Vertex) == 32);

inline constexpr int most_mesh_levels = 4;

/// One level of detail: a run of the mesh's indices.
struct MeshLevel {
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  float farthest = std::numeric_limits<float>::max();  ///< Metres, before zoom and quality.
};

struct VertexWeights {
  std::array<std::uint16_t, 4> bones{};    ///< Of the model's rig.
  std::array<std::uint16_t, 4> weights{};  ///< They sum to 65,535.
};

/// What a morph target adds to a vertex at full weight.
struct MorphDelta {
  Vec3 position{};
  Vec3 normal{};
};

struct MorphTarget {
  std::uint32_t weight = 0;        ///< Which of the rig's morph weights drives it.
  std::vector<MorphDelta> deltas;  ///< One for each vertex.

  void members(this auto& self, auto& visit) { visit(self.weight, self.deltas); }
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<MeshLevel> levels;  ///< Finest first. Beyond the last, nothing is drawn.
  Box bounds;                     ///< Holds every pose of a rig's own clips.
  /// Either all of them blend or none does, and likewise for masking and for having two sides.
  std::vector<ModelMaterial> materials;
  std::vector<VertexWeights> skin;  ///< One for each vertex, or none if no rig moves the mesh.
  std::vector<MorphTarget> morphs;  ///< Applied before the skin, which the mesh must have.

  void members(this auto& self, auto& visit) {
    visit(self.vertices, self.indices, self.levels, self.bounds, self.materials, self.skin,
          self.morphs);
  }
};

}  // namespace sprawl
