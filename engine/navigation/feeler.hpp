// Feels the real collision shapes for where a person, a vehicle or a boat can go. Nothing is baked,
// so it knows bridges, a game's own walls and the latest wreck alike. Positions are the world's.
#pragma once

#include "physics/blockers.hpp"

namespace sprawl::navigation {

/// What navigation needs to know of a traveller's body. Lengths are metres.
struct Build {
  enum class Gait : std::uint8_t { feet, wheels, tracks, hull };

  Gait gait = Gait::feet;
  float half_width = 0.3F;
  float half_length = 0.3F;
  float height = 1.75F;
  float step = 0.35F;           ///< The highest kerb that it mounts.
  float grade = 0.85F;          ///< The steepest slope, as rise over run.
  float turning_radius = 0.0F;  ///< Zero if it turns on the spot.
  float shoves = 3.0F;          ///< Kilograms. It pushes anything lighter aside.

  [[nodiscard]] bool walks() const { return gait == Gait::feet; }
};

struct Foothold {
  DVec3 position{};
  Vec3 normal{0.0F, 1.0F, 0.0F};
  bool afloat = false;
};

/// It is made for a moment's use, and counts the work that it does.
class Feeler {
 public:
  /// `work` goes up by one for each sweep, with the rays that go with it.
  Feeler(const PhysicsWorld& physics, const Build& build, BlockerTest counts, int& work)
      : physics_(physics), build_(build), counts_(std::move(counts)), work_(work) {}

  [[nodiscard]] const Build& build() const { return build_; }
  /// Whether the sector there is active.
  [[nodiscard]] bool knows(const DVec2& place) const;

  /// The highest surface within `reach` metres above or below. Shallow water is waded.
  [[nodiscard]] std::optional<Foothold> ground(const DVec3& near, float reach) const;
  /// Where a short, straight move ends, unless the ground or an obstacle forbids it. `margin` is
  /// the metres to be kept free on each side.
  [[nodiscard]] std::optional<Foothold> step(const Foothold& from, const DVec2& to,
                                             float margin) const;
  /// The same for a move of any length, which must end at about the height of `to`.
  [[nodiscard]] bool is_straight(Foothold from, const DVec3& to, float margin) const;
  /// What the traveller's cross-section meets between two points on the ground.
  [[nodiscard]] std::optional<Blocker> sweep(const DVec3& from, const DVec3& to, float margin,
                                             const Vec3& up = {0.0F, 1.0F, 0.0F}) const;
  /// What its whole body meets on the way from `from` to `to`, facing that way.
  [[nodiscard]] std::optional<Blocker> sweep_body(const DVec3& from, const DVec3& to,
                                                  const Quat& facing) const;
  /// Whether there is the width there to shunt round in.
  [[nodiscard]] bool has_room_to_turn(const DVec3& position, const Vec2& heading) const;

 private:
  [[nodiscard]] std::optional<Foothold> ground_beside(const Foothold& from, const DVec2& to) const;
  [[nodiscard]] bool suits(const Foothold& from, const Foothold& to) const;
  [[nodiscard]] bool has_ledge(const Foothold& from, const Foothold& to) const;

  const PhysicsWorld& physics_;
  const Build& build_;
  BlockerTest counts_;
  int& work_;
};

/// Seen from above.
[[nodiscard]] inline float flat_distance(const DVec3& from, const DVec3& to) {
  return static_cast<float>(glm::distance(from_above(from), from_above(to)));
}

/// Of length one, seen from above; north for a vector that has no heading.
[[nodiscard]] inline Vec2 heading_of(const Vec3& vector) {
  const float length = glm::length(from_above(vector));
  return length > 1e-4F ? from_above(vector) / length : Vec2(0.0F, -1.0F);
}

}  // namespace sprawl::navigation
