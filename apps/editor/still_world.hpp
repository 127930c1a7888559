// A world as an editor shows it: streamed round one place, with its entities where their files put
// them. Nothing moves but particles, trees and clips.
#pragma once

#include <map>

#include "effects/library.hpp"
#include "effects/particles.hpp"
#include "game/game.hpp"
#include "scene/pose.hpp"

namespace sprawl {

class StillWorld {
 public:
  /// `game` must outlive it.
  [[nodiscard]] static Result<std::unique_ptr<StillWorld>> open(Game& game, const DVec3& focus);
  StillWorld(const Game& game, Simulation simulation);

  /// Makes the entities anew from a world whose map is the same.
  void take_entities(std::shared_ptr<const CookedWorld> world);
  /// Streams, and runs one tick. `eye` is for the particles.
  [[nodiscard]] Result<> advance(const DVec3& focus, const DVec3& eye);

  /// These two show an edit before it is cooked. An unknown id is ignored.
  /// Moves a root from one pose to another. Their positions are relative to `base`.
  void shift(StableId root, const DVec3& base, const Pose& from, const Pose& to);
  void erase(StableId root);

  /// Of the meshes at and under a root, in its own space. Empty if it has none.
  [[nodiscard]] Box bounds_of(Entity root);
  /// The root whose meshes' boxes the ray meets first, and how far along it; or else zero.
  [[nodiscard]] std::pair<StableId, float> pick(const DVec3& start, const Vec3& direction);
  /// Entities count only if `solid_entities`, and then not those in `ignored`.
  [[nodiscard]] std::optional<SurfaceHit> cast(const DVec3& start, const Vec3& path,
                                               bool solid_entities,
                                               std::span<const StableId> ignored) const;

  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] Scene& scene() { return simulation_.scene(); }
  [[nodiscard]] const std::shared_ptr<const CookedWorld>& world() const { return world_; }
  [[nodiscard]] const Particles& particles() const { return particles_; }

 private:
  [[nodiscard]] Result<> follow_sectors();
  void drop_entities(const std::vector<StableId>& roots);
  [[nodiscard]] const Box& mesh_bounds(const std::string& mesh);

  std::shared_ptr<const CookedWorld> world_;
  Simulation simulation_;
  EffectLibrary effects_;
  Particles particles_;
  std::map<Sector, std::vector<StableId>> roots_;
  std::map<std::string, Box> mesh_bounds_;
};

}  // namespace sprawl
