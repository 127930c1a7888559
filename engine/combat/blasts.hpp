// The blasts of one tick, which act together. Each thing asks which of them reach it, so that it is
// found once however many there are.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "combat/victims.hpp"
#include "core/hash.hpp"
#include "physics/queries.hpp"
#include "scene/entity.hpp"

namespace sprawl {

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

/// What they may hurt, push or light. Call it before their charges go off.
[[nodiscard]] std::vector<Target> targets_of(Scene& scene, const Blasts& blasts);

/// Does that to those that they reach and no wall shields.
void strike_victims(Scene& scene, const Blasts& blasts, std::span<const Target> targets);

/// Breaks what they reach and no wall shields. Other threads find that out while `reading` runs,
/// which must leave the scene as it is, and then `changing`, which may do anything but to fixed
/// bodies.
void strike_props(Scene& scene, const Blasts& blasts, const std::function<void()>& reading,
                  const std::function<void()>& changing);

}  // namespace sprawl
