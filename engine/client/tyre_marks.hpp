// The marks that vehicles near one viewer leave: rubber where tyres slide, ruts in soft ground, and
// the prints of tracks.
#pragma once

#include <optional>

#include "core/hash.hpp"
#include "effects/marks.hpp"

namespace sprawl {

class Simulation;

class TyreMarks {
 public:
  static constexpr std::size_t most = 4096;

  /// Call it once after each tick, always with the same simulation. `eye` is in world metres.
  void tick(const Simulation& simulation, const DVec3& eye);
  void show(std::vector<PlacedDecal>& decals) const;

  /// Where a tyre or a track meets the ground.
  struct Print {
    DVec3 position{};  ///< World metres.
    Vec3 normal{};
    DecalShape shape = DecalShape::tyre;
    bool soft = false;
    float width = 0.0F;  ///< Metres.
    float opacity = 0.0F;
  };

  /// A straight piece of a trail, which grows until the wheel strays from its line.
  struct Stretch {
    Print first;
    Print last;
    Vec3 heading{};  ///< Zero until it has a length.
  };

 private:
  struct Trails {
    std::vector<float> wheel_angles;
    std::array<std::optional<Stretch>, 4> stretches;
  };

  void follow(std::optional<Stretch>& stretch, const std::optional<Print>& print);

  Marks marks_{most};
  std::map<StableId, Trails> vehicles_;
};

}  // namespace sprawl
