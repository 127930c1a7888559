// What is within reach of a blast, a fire or a cloud, and how it is pushed.
#pragma once

#include <vector>

#include "physics/queries.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// Places are relative to the scene's origin.
struct Victim {
  Entity entity = no_entity;
  BodyId body = BodyId::none;
  Vec3 centre{};
  Vec3 nearest{};
  float top = 0.0F;  ///< A height.
};

/// Bodies, vehicles, people in the open, explosive projectiles and listed entities: each once, in
/// order of stable id.
[[nodiscard]] std::vector<Victim> victims_near(Scene& scene, const Vec3& point, float radius);

/// 1 if nothing fixed hides its centre, a half if only an edge shows, and otherwise 0.
[[nodiscard]] float exposure_of(const Scene& scene, const Victim& victim, const Vec3& eye,
                                BodyId except);

/// Kilograms. Infinite for what cannot be pushed.
[[nodiscard]] float mass_of(Scene& scene, Entity entity);

/// Adds to its velocity, with the spin of a blow at its nearest point. A push too slight to show
/// leaves a person standing, and what is `Guided` as it is.
void shove(Scene& scene, const Victim& victim, const Vec3& velocity);

/// The same, by an impulse in newton seconds.
void jolt(Scene& scene, Entity entity, BodyId body, const Vec3& impulse, const Vec3& point);

}  // namespace sprawl
