// For a scene that is one cell of a larger world: what is its own, and what it only mirrors.
#pragma once

#include "scene/scene.hpp"

namespace sprawl {

/// Marks each node of a tree that another cell simulates. Here it is seen, met and hit, but does
/// nothing itself, and what is done to it becomes an `Errand`.
struct Foreign {};

/// A resource, in a cell.
struct Territory {
  Rect area;  ///< World metres.
  std::uint64_t salt = 0;
};

/// An event: something for the cell that owns an entity to do to it.
struct Errand {
  enum class Kind : std::uint8_t {
    damage,
    push,
    fell,
    light,
    shatter,
    board,  ///< Send the vehicle over, since the person in `owner` wants to get in.
  };

  Kind kind = Kind::damage;
  std::uint8_t cause = 0;  ///< Of damage: a `Harm`.
  std::array<std::uint8_t, 2> unused{};
  float amount = 0.0F;  ///< Points of damage, or seconds of a fuse.
  StableId entity = 0;
  StableId owner = 0;  ///< Who is credited.
  Vec3 push{};         ///< A velocity, or the impulse that fells a person.
  Vec3 spin{};
};

/// Stand-ins for other cells' players have ids from here up. They have a focus and nothing else.
inline constexpr PlayerId first_stand_in{1U << 31U};

[[nodiscard]] inline bool is_in_territory(const Scene& scene, const DVec2& place) {
  if (!scene.has_resource<Territory>()) {
    return true;
  }
  const Rect& area = scene.resource<Territory>().area;
  return glm::all(glm::greaterThanEqual(place, area.min) && glm::lessThan(place, area.max));
}

/// To mix into ids that are drawn from a seed, so that no two cells draw the same. Zero for no
/// cell.
[[nodiscard]] inline std::uint64_t salt_of_territory(const Scene& scene) {
  return scene.has_resource<Territory>() ? scene.resource<Territory>().salt : 0;
}

/// Sends the errand if the entity is `Foreign`, and says whether it is.
inline bool leave_to_owner(Scene& scene, Entity entity, Errand errand) {
  if (!scene.has<Foreign>(entity)) {
    return false;
  }
  errand.entity = scene.id_of(entity);
  scene.events<Errand>().push(errand);
  return true;
}

}  // namespace sprawl
