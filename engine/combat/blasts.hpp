// The blasts of one tick, which act together. Each thing asks which of them reach it, so that it is
// found once however many there are.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "combat/victims.hpp"
#include "core/hash.hpp"
#include "physics/queries.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Jobs;
class Scene;

/// As an `Explosion`, with a radius above zero.
struct Blast {
  Vec3 centre{};  ///< Relative to the scene's origin.
  float radius = 0.0F;
  float damage = 0.0F;
  float push = 0.0F;
  StableId owner = 0;
  Entity source = no_entity;
  BodyId body = BodyId::none;  ///< The source's, which gives no cover from it.
  bool raised = false;         ///< Its source's size keeps it well off the ground.

  /// From 1 at the centre to 0 at the radius, and below that beyond.
  [[nodiscard]] float share_at(const Vec3& point) const {
    return 1.0F - glm::distance(centre, point) / radius;
  }
};

/// Any number of threads may ask.
class Blasts {
 public:
  explicit Blasts(std::vector<Blast> blasts);

  [[nodiscard]] const Blast& operator[](std::size_t index) const { return blasts_[index]; }
  [[nodiscard]] std::size_t size() const { return blasts_.size(); }
  /// A few boxes, which may overlap, that hold all that the blasts reach.
  [[nodiscard]] std::span<const Box> areas() const { return areas_; }
  /// Replaces `found` with the index of each blast that reaches the box.
  void reaching(const Box& box, std::vector<std::uint32_t>& found) const;

 private:
  struct Entry {
    Vec3 centre{};
    float radius = 0.0F;
    std::uint32_t index = 0;
  };

  std::vector<Blast> blasts_;
  std::vector<Box> areas_;
  float largest_radius_ = 0.0F;
  std::vector<std::uint32_t> starts_;  ///< Of each cell's entries.
  std::vector<Entry> entries_;
};

/// Shares the indices below `count` among the threads, in runs from `first` up to `end`.
void in_runs(Scene& scene, std::size_t count, std::size_t run,
             const std::function<void(std::size_t first, std::size_t end)>& work);

/// The people, vehicles and bodies that the blasts may hurt, push or light.
class BlastVictims {
 public:
  static constexpr std::size_t shares = 32;

  /// Reads the scene, before the charges go off.
  BlastVictims(Scene& scene, const Blasts& blasts);
  ~BlastVictims();

  /// Works out the blows for one of the `shares`, on any thread. It reads only the fixed bodies.
  void judge(std::size_t share);
  void strike(Scene& scene) const;

 private:
  struct Case;
  std::unique_ptr<Case> case_;
};

/// The breakables that the blasts may break.
class BlastProps {
 public:
  /// Finds those that are fixtures. It may read prefabs, so nothing else may run meanwhile.
  BlastProps(Scene& scene, const Blasts& blasts);
  ~BlastProps();

  /// Finds those that are entities, before the charges go off.
  void survey(const Scene& scene);
  /// Finds those that a blast reaches and no wall shields. It reads only the fixed bodies.
  void judge(Jobs& jobs);
  void strike(Scene& scene) const;

 private:
  struct Case;
  std::unique_ptr<Case> case_;
};

}  // namespace sprawl
