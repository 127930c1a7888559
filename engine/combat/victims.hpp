// What is within reach of a blast, a fire or a cloud, and how it is pushed.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/hash.hpp"
#include "physics/queries.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class PhysicsWorld;
class Scene;

/// Places are relative to the scene's origin.
struct Victim {
  Entity entity = no_entity;
  BodyId body = BodyId::none;
  Vec3 centre{};
  Vec3 nearest{};
  float top = 0.0F;  ///< A height.
};

/// A box by which an entity is reached. A fallen person has several.
struct Target {
  StableId id = 0;
  Entity entity = no_entity;
  BodyId body = BodyId::none;
  Vec3 centre{};
  Mat3 axes{1.0F};
  Vec3 half_size{};
  float top = 0.0F;  ///< A height.

  [[nodiscard]] Vec3 nearest(const Vec3& point) const {
    return centre + axes * glm::clamp((point - centre) * axes, -half_size, half_size);
  }
  [[nodiscard]] Victim seen_from(const Vec3& point) const {
    return {entity, body, centre, nearest(point), top};
  }
  [[nodiscard]] Box bounds() const;
};

/// Bodies, vehicles, people in the open, explosive projectiles and listed entities that touch any
/// of the areas, in order of stable id. Threads call `wanted`; the riders of a vehicle that it
/// refuses are left out.
[[nodiscard]] std::vector<Target> targets_within(Scene& scene, std::span<const Box> areas,
                                                 const std::function<bool(Entity)>& wanted);

/// Those within the radius: each once, in order of stable id.
[[nodiscard]] std::vector<Victim> victims_near(Scene& scene, const Vec3& point, float radius);

/// 1 if nothing fixed hides its centre, a half if only an edge shows, and otherwise 0.
[[nodiscard]] float exposure_of(const PhysicsWorld& physics, const Victim& victim, const Vec3& eye,
                                BodyId except);

/// Kilograms. Infinite for what cannot be pushed.
[[nodiscard]] float mass_of(Scene& scene, Entity entity);

/// Adds to its velocity, with the spin of a blow at its nearest point. A push too slight to show
/// leaves a person standing, and what is `Guided` as it is.
void shove(Scene& scene, const Victim& victim, const Vec3& velocity);

/// The same, by an impulse in newton seconds.
void jolt(Scene& scene, Entity entity, BodyId body, const Vec3& impulse, const Vec3& point);

}  // namespace sprawl
