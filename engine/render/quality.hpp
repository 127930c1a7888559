// What a picture may cost. Quality never affects the simulation.
#pragma once

#include <array>
#include <cstdint>

#include "core/math.hpp"

namespace sprawl {

enum class Quality { software, minimal, medium, ultra };
enum class QualityTier : std::uint8_t;

inline constexpr int most_cascades = 4;

struct ShadowSettings {
  int cascades = 3;              ///< Up to `most_cascades`. Zero casts no shadows.
  int resolution = 2048;         ///< Texels along a cascade's side.
  float first_distance = 25.0F;  ///< Metres that the finest cascade reaches.
  float last_distance = 400.0F;  ///< Metres that the coarsest reaches. Both grow with altitude.
  bool cast_by_terrain = true;
  bool soft = true;  ///< Edges are three texels wide instead of one, for four times the reads.
};

struct TerrainSettings {
  float pixel_error = 2.0F;  ///< The most that the drawn ground may be off by, on the screen.
  /// A node is split only within this many of its sides from the camera, which bounds both the
  /// triangles and the patches held.
  float detail_reach = 8.0F;
  std::uint32_t memory = 8'000'000;  ///< Bytes.
};

struct ScenerySettings {
  float look_distance = 450.0F;      ///< Metres within which sectors are drawn in full.
  float outline_distance = 1500.0F;  ///< Metres within which tiles are drawn sector by sector.
  float horizon = 6000.0F;           ///< Metres at which haze hides everything.
  std::uint32_t mesh_memory = 128'000'000;  ///< Bytes.
  std::uint32_t texture_memory =
      256'000'000;  ///< Bytes. Near it, new textures lose their finest levels.
  std::uint32_t frame_upload = 2'000'000;  ///< Bytes after which a frame takes no more pieces.
};

struct LightSettings {
  std::uint32_t most = 1024;  ///< Point and spot lights in a frame. The faintest are left out.
  float distance = 400.0F;    ///< Metres within which they light their surroundings.
};

struct DecalSettings {
  std::uint32_t most = 512;  ///< In a frame. The farthest are left out.
  float distance = 120.0F;   ///< Metres.
};

struct WaterSettings {
  float wave_distance = 120.0F;  ///< Metres within which waves have their shape.
  bool reflects_scene = false;   ///< Or else only the sky.
};

struct VegetationSettings {
  float tree_distance = 160.0F;       ///< Metres beyond which a tree is an impostor.
  float impostor_distance = 3000.0F;  ///< Metres within which impostors are drawn.
  float foliage_distance = 40.0F;     ///< Metres within which grass and shrubs are. Zero for none.
  float foliage_density = 0.5F;       ///< Multiplies that of every layer.
};

struct OcclusionSettings {
  bool baked = true;  ///< Whether a world's baked table is used.
  bool depth_pyramid = true;
};

struct SpriteSettings {
  float overdraw = 20.0F;          ///< Pictures' worth of pixels that sprites may cover.
  float shadow_distance = 120.0F;  ///< Metres within which smoke casts a shadow.
};

/// What a GPU is, or the least that a level asks of one.
struct DeviceClass {
  bool discrete = false;           ///< Or else it shares the processor's memory.
  std::uint32_t video_memory = 0;  ///< Megabytes.
};

struct FrameBudget {
  /// Shadows and terrain included. Distances shrink to hold it. Zero for no limit.
  std::uint32_t triangles = 0;
  /// A picture is shaded with this many pixels and stretched. Zero shades all of them.
  std::uint32_t fewest_pixels = 0;
  float milliseconds = 0.0F;  ///< A window gets more pixels for as long as frames take less.
};

/// The levels that ship are in content/quality.xml.
struct QualitySettings {
  int samples = 4;  ///< A pixel, for anti-aliasing. With one, edges are found and blurred instead.
  float anisotropy = 4.0F;
  float lod_scale = 0.8F;  ///< Multiplies the distances at which meshes change level.
  /// From 0 to 3: how much work shaders put into a pixel. They know it as `shading_level`.
  int shading = 1;
  bool ambient_occlusion = false;
  bool bloom = true;
  ShadowSettings shadows;
  TerrainSettings terrain;
  ScenerySettings stream;
  LightSettings lights;
  DecalSettings decals;
  WaterSettings water;
  VegetationSettings vegetation;
  OcclusionSettings occlusion;
  SpriteSettings particles;
  FrameBudget budget;
  DeviceClass needs;  ///< For the level to be chosen unasked.
};

using QualityLevels = std::array<QualitySettings, 4>;  ///< By `Quality`.

/// The highest level whose needs a GPU meets, and at least `minimal`.
[[nodiscard]] Quality quality_for(const DeviceClass& device, const QualityLevels& levels);
/// The level as a scene's `quality` components know it.
[[nodiscard]] QualityTier tier_of(Quality quality);

}  // namespace sprawl
