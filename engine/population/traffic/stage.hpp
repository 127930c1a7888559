// The traffic's nearest tier: cars as entities, their drivers, and what becomes of both once the
// world has taken them over.
#pragma once

#include "population/traffic/flow.hpp"

namespace sprawl::traffic {

/// Marks an entity that the traffic guides.
struct InTraffic {};

class Stage {
 public:
  // Metres from a player.
  static constexpr float shown_within = 350.0F;
  static constexpr float gone_beyond = 370.0F;

  Stage(Scene& scene, Flow& flow) : scene_(scene), flow_(flow) {}

  /// Before the flow advances: takes out of it the cars that have been hit, entered or destroyed.
  void notice();
  /// After it has: makes, poses and destroys entities. `at_once` makes all that are due.
  void update(bool at_once);
  /// See `take_from_traffic`.
  bool give_away(Entity entity);

  /// Null, with a warning the first time, unless the prefab is a vehicle for roads.
  [[nodiscard]] const Model* model_of(const std::string& prefab);
  /// Whether nothing but traffic stands there.
  [[nodiscard]] bool is_vacant(const DVec3& place, const Model& model) const;

 private:
  struct Actor {
    Entity entity = no_entity;
    const Model* model = nullptr;  ///< Null for a person.
    Entity rider = no_entity;      ///< Made only for an open seat, where it shows.
    bool has_driver = true;
    std::uint64_t since = 0;  ///< For a leftover, the tick at which it was last seen to move.
    DVec3 last_seen{};
  };

  void show(Motorist& car);
  void pose(const Motorist& car, const Actor& actor);
  [[nodiscard]] Pose pose_of(const Motorist& car) const;
  [[nodiscard]] Entity make_person(const Actor& actor, const Pose& pose, Entity parent);
  /// Returns the driver, if there was one.
  Entity put_driver_out(Actor& actor);
  [[nodiscard]] bool can_drive(const Actor& actor) const;
  /// Whether it is a leftover no longer.
  [[nodiscard]] bool settle(StableId id, Actor& actor);
  [[nodiscard]] bool drive_on(StableId id, const Actor& actor);

  Scene& scene_;
  Flow& flow_;
  std::map<std::string, std::optional<Model>> models_;
  std::map<StableId, Actor> shown_;
  std::map<StableId, Actor> leftovers_;  ///< The world's now, but not kept by anyone.
  std::uint64_t boardings_seen_ = 0;
};

/// The box that a vehicle's entity takes, as a `Model` with no prefab. Nothing for a boat.
[[nodiscard]] std::optional<Model> measure(Scene& scene, Entity vehicle);

}  // namespace sprawl::traffic
