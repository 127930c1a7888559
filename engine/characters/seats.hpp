// Who sits where. A person is seated by being the child of a `Seat`, so that a rider and its
// vehicle stream and save as one. A prefab or `Instantiation::parent` may put it there too.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"
#include "scene/entity.hpp"
#include "scene/pose.hpp"

namespace sprawl {

class Scene;
struct Player;

/// A node of a vehicle. The rider's origin is at the node's, and it faces the node's -Z.
struct Seat {
  bool driver = false;
  bool open = false;    ///< As on a motorcycle: a blast or a crash throws the rider off.
  bool hidden = false;  ///< As in a tank: the rider is not drawn.
  std::string clip = "sit";
};

enum class SeatChoice : std::uint8_t {
  driver,     ///< Pulls out whoever is there.
  passenger,  ///< The first that is free.
};

/// Someone has got in.
struct Boarded {
  Entity person = no_entity;
  Entity vehicle = no_entity;
  bool driver = false;
  bool was_guided = false;  ///< The vehicle was, until now.
};

/// Someone has tried the door of a locked vehicle.
struct LockedOut {
  Entity person = no_entity;
  Entity vehicle = no_entity;
};

/// Someone has got out, or been pulled or thrown out.
struct Alighted {
  Entity person = no_entity;
  Entity vehicle = no_entity;
};

/// Seats a person, from any distance. Both lose `Guided` and are kept. A driver starts the engine,
/// and a driving player's body becomes the vehicle. A vehicle with no seats gets a hidden one.
/// An error gives the reason, such as a lock. An armed alarm goes off either way.
[[nodiscard]] Result<> enter(Scene& scene, Entity person, Entity vehicle,
                             SeatChoice choice = SeatChoice::driver);

/// Stands a person beside its vehicle, or lets it tumble if that is fast. False if it was not
/// seated.
bool leave(Scene& scene, Entity person);

/// Each gives `no_entity` if there is none.
[[nodiscard]] Entity driver_of(const Scene& scene, Entity vehicle);
[[nodiscard]] Entity vehicle_of(const Scene& scene, Entity person);
[[nodiscard]] Entity seat_of(const Scene& scene, Entity person);
/// The driver's first, and then by name.
[[nodiscard]] std::vector<Entity> seats_of(const Scene& scene, Entity vehicle);
/// In the order of their seats.
[[nodiscard]] std::vector<Entity> riders_of(const Scene& scene, Entity vehicle);

/// The nearest vehicle within the person's reach that is no wreck, or `no_entity`.
[[nodiscard]] Entity vehicle_in_reach(Scene& scene, Entity person);

/// Where there is room to stand beside a vehicle, relative to the scene's origin: on the side of
/// `seat` if possible, and on the roof if nowhere else. With no seat, the driver's is taken.
[[nodiscard]] Pose place_beside(Scene& scene, Entity vehicle, Entity seat = no_entity);

/// Destroys a player's body and character, and first lets any passengers out.
void destroy_body(Scene& scene, const Player& player);

}  // namespace sprawl
