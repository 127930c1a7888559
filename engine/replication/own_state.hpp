// The exact state of a player's vehicle or person, from which the player's client predicts it.
#pragma once

#include <variant>

#include "characters/character.hpp"
#include "net/wire.hpp"
#include "vehicles/car.hpp"

namespace sprawl {

struct PersonState {
  BodyPose pose;
  Vec3 velocity{};
  Vec3 stride{};
  std::int32_t ticks = 0;
  std::int32_t stance = 0;  ///< A `Footing`.
};

/// Positions are relative to the origin of the scene that it is from.
struct OwnState {
  std::variant<CarState, PersonState> state;
  std::uint32_t body = 0;  ///< The low half of its id.
  int ticks_later = 0;     ///< Than the snapshot.
  bool frozen = false;

  [[nodiscard]] BodyPose& pose();
  [[nodiscard]] Vec3 velocity() const;

  /// Nothing for a body that its player's input does not move: a wreck, a passenger, one who is
  /// down, or one that the autopilot drives.
  [[nodiscard]] static std::optional<OwnState> of(const Scene& scene, const Player& player);
  /// Does nothing to a body of another kind, or to a vehicle that has had no tick.
  void give_to(Scene& scene, Entity entity) const;

  void write(Bytes& bytes) const;
  [[nodiscard]] static std::optional<OwnState> read(net::ByteSpan bytes);
};

}  // namespace sprawl
