// The components that make an entity solid, and the event that tells of a collision.
#pragma once

#include <optional>
#include <vector>

#include "physics/collision_shapes.hpp"
#include "scene/entity.hpp"
#include "world/sector_lists.hpp"

namespace sprawl {

class Scene;

/// The colliders at and under its entity, down to the next body, are its shape. A change through
/// `Scene::edit` makes the body anew in the next tick, from these fields and the entity's pose.
struct Body {
  /// A dynamic body moves its entity. A kinematic one follows its entity and pushes dynamic ones.
  BodyKind kind = BodyKind::dynamic;
  float mass = 100.0F;  ///< Kilograms.
  float friction = 0.5F;
  float bounce = 0.0F;  ///< The share of its speed that it keeps after a blow.
  std::int32_t layer = 0;
  std::vector<float> ignores;  ///< The layers that it passes through.
  bool contacts = false;       ///< Whether its collisions send a `Contact`.
  bool may_sleep = true;

  // A dynamic body keeps these up to date. A kinematic one moves its entity by the first two.
  Vec3 velocity{};     ///< Metres a second, on the world's axes.
  Vec3 spin{};         ///< Radians a second, likewise.
  bool awake = false;  ///< If not, and with no motion, it stays put until something touches it.
};

/// With no `Body` at or above it, it is a static body by itself.
struct Collider {
  ShapeKind shape = ShapeKind::box;  ///< In a dynamic body, a mesh counts as its hull.
  Vec3 size{1.0F};                   ///< As in `ShapePart`.
  Vec3 centre{};
  std::string mesh;
  /// What rays and tyres take a static body for. Its first collider decides.
  enum class Surface : std::uint8_t { object, road, terrain, building } surface = Surface::object;
};

/// Two things have begun to touch. Sent through `Events<Contact>` after the step, in an order that
/// threads do not change, if either is a vehicle or has `Body::contacts`.
struct Contact {
  Entity first = no_entity;
  Entity second = no_entity;  ///< None for the ground, roads and buildings of the map.
  Hit surface = Hit::object;  ///< Of the second.
  Vec3 position{};
  Vec3 normal{};       ///< From the first towards the second.
  float speed = 0.0F;  ///< Metres a second at which they met.
};

/// Marks an entity that has a body from elsewhere, such as a vehicle, and so owns the colliders
/// under it.
struct OwnBody {};

/// The room that an entity takes in the sector lists. Systems give these two, and nothing is saved
/// of them.
struct Extent {
  Kind kind = Kind::object;
  Vec3 centre{};     ///< In the entity's space.
  Vec3 half_size{};  ///< Metres, on the world's axes.
  std::optional<Listing> listing;
};
struct BodyExtent : Extent {};
struct TriggerExtent : Extent {};

/// Registers `Body` and `Collider`.
void add_body_components(Scene& scene);

}  // namespace sprawl
