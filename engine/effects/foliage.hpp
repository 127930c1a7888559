// The layers of small plants that cover a world's terrain, as the files foliage.xml give them. They
// are only drawn. See docs/foliage.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/math.hpp"

namespace sprawl {

class Scene;

inline constexpr std::size_t most_foliage_layers = 32;
inline constexpr int most_leaves = 256;  ///< Of a plant.

enum class PlantShape : std::uint32_t { grass, flowers, crop, fern, shrub };

/// The twin of `Layer` in render/shaders/foliage.glsl. Lengths are in metres.
struct FoliageLayer {
  PlantShape shape = PlantShape::grass;
  std::uint32_t covers = 0;  ///< A bit for each `Cover` that it grows on.
  std::uint32_t seed = 0;
  std::uint32_t leaves = 8;
  std::uint32_t shadow = 0;  ///< Whether it casts one.
  float density = 1.0F;      ///< Plants a square metre.
  float patches = 1.0F;      ///< The share of the ground that it grows on.
  float patch_size = 10.0F;
  Vec2 altitude{-1e4F, 1900.0F};
  Vec2 height{0.3F, 0.5F};
  float spread = 0.2F;  ///< The radius of a plant.
  float leaf = 0.02F;   ///< The width of one.
  float stiffness = 1.0F;
  float reach = 1.0F;              ///< A factor on the quality level's distance.
  float detail = 0.2F;             ///< The share of that within which all its plants are drawn.
  Vec3 colour{0.1F, 0.2F, 0.04F};  ///< Linear.
  Vec3 tip{0.2F, 0.3F, 0.08F};
  float blend = 0.0F;  ///< The share of the ground's colour in its own.
};

/// No foliage grows in a box round its node.
struct Clearing {
  Vec3 size{4.0F};  ///< Metres.
};

/// A game lends one to its scene, as a resource. Without that, no foliage is drawn.
class Foliage {
 public:
  /// After the built-in file, those in `folders` apply in turn. Empty paths are skipped.
  explicit Foliage(const std::vector<Path>& folders = {});

  /// Reads the files if they are new or edited. A broken one is an error, once, and changes
  /// nothing.
  [[nodiscard]] Result<> refresh();
  [[nodiscard]] const std::vector<FoliageLayer>& layers() const { return layers_; }

 private:
  std::vector<Path> files_;
  std::uint64_t revision_ = 0;
  std::vector<FoliageLayer> layers_;
};

/// Registers the component.
void add_clearings(Scene& scene);

}  // namespace sprawl
