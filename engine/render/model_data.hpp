// What the shaders of an imported mesh read besides its vertices: materials, skin and morphs.
#pragma once

#include <functional>
#include <span>

#include "assets/mesh.hpp"
#include "core/bytes.hpp"
#include "core/error.hpp"

namespace sprawl {

/// Meshes that one pipeline draws. Twin of the constants in shaders/records.glsl.
enum class DrawGroup : std::uint8_t { patterned, solid, two_sided, masked, leafy, blended };
inline constexpr int draw_group_count = 6;

[[nodiscard]] DrawGroup draw_group_of(const Mesh& mesh);

/// Refuses a mesh that would make a shader read outside it.
[[nodiscard]] Result<> check_mesh(const Mesh& mesh, std::string_view name);

/// A pose as shaders read it: the counts of bones and of morph weights, three rows for each bone,
/// then the weights in fours. Appends it to `rows`.
void append_palette(std::vector<Vec4>& rows, std::span<const Mat4> bones,
                    std::span<const float> morph_weights);

/// Where the parts lie, in bytes from the first material. Twin of its namesake in records.glsl.
struct ModelLayout {
  std::uint32_t skin = 0;           ///< Zero if there is none.
  std::uint32_t morph_weights = 0;  ///< For each target, which of the palette's weights drives it.
  std::uint32_t morph_deltas = 0;
  std::uint32_t morph_count = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t padding = 0;
};

struct ModelData {
  ModelLayout layout;
  Bytes bytes;
};

/// `entry_of` gives a texture's place in the table. A patterned mesh has no data.
[[nodiscard]] ModelData model_data(const Mesh& mesh,
                                   const std::function<std::int32_t(const TextureUse&)>& entry_of);

}  // namespace sprawl
