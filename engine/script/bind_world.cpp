// Binds the players, and what scripts ask of the world: rays, neighbours and roads.
#include <algorithm>
#include <ranges>

#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "effects/waves.hpp"
#include "physics/body_systems.hpp"
#include "physics/body_trees.hpp"
#include "physics/water.hpp"
#include "scene/foreign.hpp"
#include "script/game_class.hpp"
#include "simulation/open_ground.hpp"
#include "simulation/placement.hpp"
#include "vehicles/vehicle_parts.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

using Self = const ScriptedGame&;
using Place = std::tuple<DVec3, Vec3>;  ///< A position and a direction.

constexpr double road_reach = 300.0;  ///< Metres from a route's start.

std::vector<StableId> near(Self game, const DVec3& point, double radius, std::uint32_t bits) {
  accept(check_place(point));
  const Scene& scene = game.scene();
  const auto& lists = scene.resource<SectorLists>();
  const Vec3 centre(point - scene.origin());
  Kinds kinds;
  kinds.bits = bits & all_kinds.bits;
  std::vector<Listing> listings;
  lists.within_radius(centre, static_cast<float>(within(radius, 0, 2000, "radius")), kinds,
                      listings);
  std::set<std::pair<float, StableId>> found;
  for (const Listing listing : listings) {
    if (const Entity entity = lists.thing(listing).entity; scene.alive(entity)) {
      found.emplace(glm::distance(pose_within(scene, entity).position, centre),
                    scene.id_of(entity));
    }
  }
  return {std::from_range, std::views::values(found)};
}

nb::object ray(Self game, const DVec3& start, const DVec3& end, StableId ignored, bool moving,
               bool water) {
  accept(check_place(start));
  accept(check_place(end));
  const Scene& scene = game.scene();
  HitFilter filter{water, moving};
  if (const Entity entity = scene.find(ignored); entity != no_entity) {
    const Entity owner = body_owner(scene, entity);
    filter.except = scene.has<Vehicle>(owner) ? vehicle_body(scene, owner) : body_of(scene, owner);
    if (const BodyId capsule = capsule_of(scene, entity); capsule != BodyId::none) {
      filter.except = capsule;
    }
  }
  const auto& physics = scene.resource<PhysicsWorld>();
  const std::optional<SurfaceHit> hit =
      start == end ? std::nullopt : physics.cast_ray(physics.to_local(start), end - start, filter);
  if (!hit) {
    return nb::none();
  }
  const Entity owner = hit->body == BodyId::none ? no_entity : Entity{physics.owner(hit->body)};
  return nb::make_tuple(physics.to_world(hit->position), hit->normal, static_cast<int>(hit->kind),
                        scene.id_of(owner), hit->distance);
}

std::optional<float> water_height(Self game, const DVec3& place) {
  constexpr float any_height = 10'000.0F;  // Metres.
  accept(check_place(place));
  const Scene& scene = game.scene();
  const auto& physics = scene.resource<PhysicsWorld>();
  const Vec3 local = at_height(from_above(physics.to_local(place)), 0.0F);
  // The first ray is too long to be precise.
  return still_water_level(physics, local, any_height)
      .and_then([&](float rough) {
        return still_water_level(physics, at_height(from_above(local), rough));
      })
      .transform([&](float level) {
        return level + wave_at(from_above(place), scene.clock().seconds()).height;
      });
}

RoadGraph& roads_of(Self game) {
  return game.scene().resource<RoadGraph>();
}

std::optional<Place> place_of(Self game, const std::optional<LanePlace>& place) {
  take(roads_of(game).status());
  return place.transform([](const LanePlace& at) { return Place{at.position, at.direction}; });
}

/// A lane's points from `start` to `end` metres along it.
void trace(const LaneView& lane, float start, float end, std::vector<DVec3>& points) {
  constexpr double least_step = 0.05;  // Metres.
  const auto add = [&](const DVec3& point) {
    if (points.empty() || glm::distance(points.back(), point) > least_step) {
      points.push_back(point);
    }
  };
  add(lane.position_at(start));
  double along = 0.0;
  for (std::size_t index = 1; index < lane.point_count(); ++index) {
    along += glm::distance(lane.point(index - 1), lane.point(index));
    if (along > start && along < end) {
      add(lane.point(index));
    }
  }
  add(lane.position_at(end));
}

std::vector<DVec3> route(Self game, const DVec3& start, const Vec3& facing, const DVec3& goal) {
  accept(check_place(start));
  accept(check_place(goal));
  RoadGraph& roads = roads_of(game);
  std::vector<DVec3> points;
  if (const std::optional<LanePlace> from = road_near(roads, start, facing, road_reach)) {
    const Passage passage = find_passage(roads, from->lane, from->along, goal);
    for (std::size_t index = 0; index < passage.lanes.size(); ++index) {
      if (const std::optional<LaneView> lane = roads.lane(passage.lanes[index])) {
        trace(*lane, index == 0 ? from->along : 0.0F,
              index + 1 == passage.lanes.size() ? passage.end : (*lane)->length, points);
      }
    }
  }
  take(roads.status());
  return points;
}

std::vector<DVec3> tour(Self game, const DVec3& start, const Vec3& facing, double metres,
                        std::uint64_t seed) {
  accept(check_place(start));
  auto left = static_cast<float>(within(metres, 0, 200'000, "metres"));
  RoadGraph& roads = roads_of(game);
  Random random(seed);
  std::vector<DVec3> points;
  const std::optional<LanePlace> from = road_near(roads, start, facing, road_reach);
  std::deque<LaneId> lanes(from ? 1 : 0, from ? from->lane : LaneId());
  for (float along = from ? from->along : 0.0F; !lanes.empty() && left > 0.0F; along = 0.0F) {
    if (lanes.size() == 1) {
      lanes.assign_range(tour_leg(roads, lanes.front(), random));
    }
    if (const std::optional<LaneView> lane = roads.lane(lanes.front())) {
      trace(*lane, along, std::min((*lane)->length, along + left), points);
      left -= std::max((*lane)->length - along, 0.01F);
    }
    lanes.pop_front();
  }
  take(roads.status());
  return points;
}

Orders& orders_of(Self game, std::uint32_t number) {
  return game.scene().resource<PlayerOrders>()[game.player(number).id];
}

std::uint32_t join(Self game) {
  const auto& world = game.game().world();
  const DVec2 focus = world ? likely_land(world->manifest()) : DVec2();
  return std::to_underlying(game.changing().players().add(at_height(focus, 0.0)));
}

void set_focus(Self game, std::uint32_t number, const DVec3& focus) {
  Scene& scene = game.changing();
  accept(check_place(focus));
  game.player(number).focus = focus;
  take(game.game().world() ? settle_sectors(scene) : Result<>());
}

void respawn(Self game, std::uint32_t number, const std::string& vehicle,
             std::optional<DVec3> position, std::optional<Vec3> facing) {
  std::ignore = game.changing();
  std::ignore = game.world();
  Respawn how{vehicle};
  if (position) {
    accept(check_place(*position));
    how.near = from_above(*position);
    how.exactly = facing.transform([&](const Vec3& way) { return Stance{*position, way}; });
  }
  take(game.game().simulation().respawn(game.player(number).id, how));
}

void bind_controls(GameClass& game) {
  game.def("input",
           [](Self self, std::uint32_t number) {
             const Player& player = self.player(number);
             const PlayerInput& input = player.input;
             return std::tuple(input.throttle(), input.brake(), input.steer(), input.buttons,
                               player.last_input.buttons);
           })
      .def("set_input",
           [](Self self, std::uint32_t number, const Vec3& axes, std::uint32_t buttons) {
             std::ignore = self.changing();
             PlayerInput& input = self.player(number).input;
             const PlayerInput moved = PlayerInput::from_axes(axes.x, axes.y, axes.z);
             input = {moved.throttle_steps, moved.brake_steps, moved.steer_steps, buttons,
                      input.yaw_steps,      input.pitch_steps};
           })
      .def("autopilot",
           [](Self self, std::uint32_t number) {
             return self.game().simulation().autopilot(self.player(number).id) != nullptr;
           })
      .def("set_autopilot",
           [](Self self, std::uint32_t number, bool on) {
             std::ignore = self.changing();
             self.game().simulation().set_autopilot(self.player(number).id, on);
           })
      .def("orders",
           [](Self self, std::uint32_t number) {
             const Orders& orders = orders_of(self, number);
             return std::tuple(orders.frozen, std::vector(std::from_range, orders.waypoints));
           })
      .def("set_orders", [](Self self, std::uint32_t number, bool frozen,
                            const std::vector<DVec3>& waypoints) {
        Scene& scene = self.changing();
        std::ranges::for_each(waypoints, [](const DVec3& point) { accept(check_place(point)); });
        Orders& orders = orders_of(self, number);
        orders.frozen = frozen;
        if (!std::ranges::equal(orders.waypoints, waypoints)) {
          orders.waypoints.assign_range(waypoints);
          forget_course(scene, PlayerId{number});
        }
      });
}

void bind_players(GameClass& game) {
  game.def("join", join)
      .def("leave",
           [](Self self, std::uint32_t number) {
             Scene& scene = self.changing();
             destroy_body(scene, self.player(number));
             scene.players().remove(PlayerId{number});
             scene.resource<PlayerOrders>().erase(PlayerId{number});
           })
      .def("players",
           [](Self self) {
             nb::list numbers;
             for (const Player& player : self.scene().players().all()) {
               numbers.append(std::to_underlying(player.id));
             }
             return numbers;
           })
      .def("players_with_new_buttons",
           [](Self self) {
             nb::list numbers;
             for (const Player& player : self.scene().players().all()) {
               if (player.input.buttons != player.last_input.buttons) {
                 numbers.append(std::to_underlying(player.id));
               }
             }
             return numbers;
           })
      .def("players_near",
           [](Self self, const DVec3& point, double radius) {
             nb::list numbers;
             for (const Player& player : self.scene().players().all()) {
               if (player.id < first_stand_in && glm::distance(player.focus, point) <= radius) {
                 numbers.append(std::to_underlying(player.id));
               }
             }
             return numbers;
           })
      .def("bodies",
           [](Self self) {
             nb::dict numbers;
             for (const Player& player : self.scene().players().all()) {
               if (const StableId body = self.scene().id_of(player.body); body != 0) {
                 numbers[nb::cast(body)] = std::to_underlying(player.id);
               }
             }
             return numbers;
           })
      .def("body",
           [](Self self, std::uint32_t number) {
             return self.scene().id_of(self.player(number).body);
           })
      .def("focus", [](Self self, std::uint32_t number) { return self.player(number).focus; })
      .def("set_focus", set_focus)
      .def("respawn", respawn, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none());
  bind_controls(game);
}

}  // namespace

void bind_world(GameClass& game) {
  game.def("near", near)
      .def("ray", ray)
      .def("water_height", water_height)
      .def("route", route)
      .def("tour", tour)
      .def(
          "nearest_road",
          [](Self self, const DVec3& point, std::optional<Vec3> facing, double radius) {
            accept(check_place(point));
            within(radius, 0, 5000, "radius");
            RoadGraph& roads = roads_of(self);
            return place_of(self, road_near(roads, point, facing.value_or(Vec3()), radius));
          },
          nb::arg(), nb::arg().none(), nb::arg())
      .def("road_start", [](Self self, std::uint64_t seed) -> std::optional<Place> {
        Random random(seed);
        const auto& world = self.game().world();
        return world ? place_of(self, pick_start(roads_of(self), world->manifest(), random))
                     : std::nullopt;
      });
  bind_players(game);
}

}  // namespace sprawl
