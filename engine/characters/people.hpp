// What this room keeps for each person, and the steps of its tick. Other rooms do not need it.
#pragma once

#include <optional>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "physics/ragdoll.hpp"
#include "physics/walker.hpp"
#include "scene/scene.hpp"

namespace sprawl {

inline constexpr Vec3 upwards{0.0F, 1.0F, 0.0F};
inline constexpr std::int32_t rising_ticks = 80;  ///< In which one who is down gets up.
inline constexpr std::int32_t most_stance_ticks = 1'000'000;

[[nodiscard]] inline Vec3 level_part(const Vec3& vector) {
  return {vector.x, 0.0F, vector.z};
}

/// Radians to the left of north.
[[nodiscard]] inline float yaw_of(const Vec3& direction) {
  return std::atan2(-direction.x, -direction.z);
}

/// All of it can be made again from the entity's components.
struct Person {
  Entity entity = no_entity;
  StableId id = 0;
  Entity animator = no_entity;  ///< At or under the entity.
  WalkerSettings build;         ///< That the next two were made with.
  BodyId capsule = BodyId::none;
  std::optional<Walker> walker;
  std::optional<Ragdoll> ragdoll;
  DVec3 lies_at{};  ///< Where the ragdoll last put the entity, in the world.
  bool resting = false;
  float pace = 0.0F;     ///< Metres a second over what it stands on, smoothed.
  float stepped = 0.0F;  ///< Metres since a footstep was heard.
  std::optional<Footing> shown;
  /// Seated, or guided and far off: while it stays so, it is seen to only now and then.
  std::optional<Footing> idles;

  /// Spreads work that is done only now and then over the ticks.
  [[nodiscard]] bool has_turn(const Scene& scene, std::uint64_t every) const {
    return (scene.clock().ticks + id) % every == 0;
  }
};

/// A resource.
struct People {
  std::vector<Person> all;      ///< In order of id.
  std::vector<Entity> changed;  ///< Those that have gained or lost a `Character`.
  std::uint64_t contacts_seen = 0;
  bool mirrored = false;  ///< Whether the scene is.

  /// Null before the entity's first tick.
  [[nodiscard]] Person* find(const Scene& scene, Entity entity);
  [[nodiscard]] const Person* find(const Scene& scene, Entity entity) const;
  void note(const Registry& /*registry*/, Entity entity) { changed.push_back(entity); }
};

[[nodiscard]] inline Character& character_in(Scene& scene, Entity entity) {
  return scene.registry().get<Character>(entity);
}

inline void take_stance(Character& character, Footing stance) {
  if (std::exchange(character.stance, stance) != stance) {
    character.ticks = 0;
  }
}

/// Whether a player is within some metres of a point of the scene.
[[nodiscard]] bool is_near_a_player(const Scene& scene, const Vec3& point, float reach);

/// As `character_of`, but among many players a driver who presses nothing has a turn only at times.
[[nodiscard]] Entity character_to_heed(const Scene& scene, const Player& player);

// walking.cpp

void read_players_intents(Scene& scene);
/// For one who is neither seated, guided nor limp.
void walk(Scene& scene, Person& person);

// falling.cpp

/// Before the step: makes or drops the ragdoll of one who is limp.
void prepare_ragdoll(Scene& scene, People& people, Person& person);
/// After the step.
void follow_ragdoll(Scene& scene, Person& person);
void strike_people(Scene& scene, People& people);
/// Has one who is down get up, if it is time.
void recover(Scene& scene, Person& person);

// clips.cpp

void choose_clips(Scene& scene, Person& person);
/// What the person's model calls one of the engine's clips.
[[nodiscard]] std::string clip_name(const Character& character, std::string_view clip);

// boarding.cpp

/// Takes a person off its seat, where it is, with the vehicle's velocity.
void unseat(Scene& scene, Entity person);
void board_at_players_word(Scene& scene);
void throw_riders_in_crashes(Scene& scene, People& people);

// seats.cpp

/// The vehicle that a seat is part of, or else the root of its tree.
[[nodiscard]] Entity owner_of_seat(const Scene& scene, Entity seat);
[[nodiscard]] Entity occupant_of(const Scene& scene, Entity seat);
[[nodiscard]] Vec3 vehicle_velocity(const Scene& scene, Entity vehicle);

}  // namespace sprawl
