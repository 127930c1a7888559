#include "population/kerbside/steering.hpp"

#include <algorithm>

#include "animation/animator.hpp"
#include "characters/character.hpp"
#include "population/kerbside/avoidance.hpp"
#include "population/traffic.hpp"
#include "scene/scene.hpp"
#include "scene/spawner.hpp"
#include "vehicles/handling.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl::kerbside {
namespace {

/// Metres and seconds.
struct SteeringSettings {
  float look_ahead = 1.4F;
  float notice = 4.5F;
  float berth = 0.68F;
  float tight_berth = 0.42F;  ///< Where there is no room for more.
  float least_room = 0.22F;
  float acceleration = 4.5F;
  float turn_rate = 7.0F;  ///< Radians a second.
  float patience = 3.5F;   ///< With a blocked way, before it turns back.

  float rest_rate = 0.004F;  ///< Each second, on a wide pavement.
  float resting_room = 0.7F;
  float longest_rest = 14.0F;

  float kerb_patience = 80.0F;     ///< More than the longest round of lights.
  float hurry = 1.2F;              ///< Times its pace, on the road.
  float zebra_gap = 1.8F;          ///< That a vehicle must be from a zebra crossing,
  float unmarked_gap = 4.0F;       ///< and from an unmarked one.
  float traffic_reach = 20.0F;     ///< With vehicles this near a zebra crossing with no lights,
  std::uint64_t group_every = 18;  ///< people gather for so long,
  std::uint64_t group_for = 4;     ///< and then go together.

  float flight = 3.1F;  ///< Times its pace.
  float shortest_fright = 8.0F;
  float longest_fright = 14.0F;
};
constexpr SteeringSettings settings;

Vec3 local(const Scene& scene, const DVec3& point) {
  return {point - scene.origin()};
}

Vec2 velocity_of(const Scene& scene, Entity entity) {
  if (const auto* guided = scene.registry().try_get<Guided>(entity)) {
    return from_above(guided->velocity);
  }
  if (const auto* vehicle = scene.registry().try_get<Vehicle>(entity)) {
    return from_above(vehicle->velocity);
  }
  const auto* character = scene.registry().try_get<Character>(entity);
  return character != nullptr ? from_above(character->velocity) : Vec2();
}

std::optional<Hindrance> hindrance_of(Scene& scene, const Thing& thing, const Vec3& foot) {
  constexpr float largest_object = 12.0F;  // A larger one's bounds say little of its shape.
  if (!scene.alive(thing.entity) || thing.bounds.min.y > foot.y + 1.6F ||
      thing.bounds.max.y < foot.y + (thing.kind == Kind::pedestrian ? 0.0F : 0.3F)) {
    return std::nullopt;
  }
  const Pose& pose = scene.transforms().world(thing.entity);
  Hindrance found{from_above(pose.position - foot), velocity_of(scene, thing.entity)};
  if (thing.kind == Kind::pedestrian) {
    return found;
  }
  if (const std::optional<VehicleFacts> facts = vehicle_facts(scene, thing.entity)) {
    const Pose chassis = compose(pose, facts->mount);
    found.centre = from_above(chassis.apply(facts->bounds.centre()) - foot);
    found.half_size = Vec2(facts->bounds.size().z, facts->bounds.size().x) / 2.0F;
    found.axis = glm::normalize(from_above(chassis.forward()) + 1e-4F);
    return found;
  }
  found.centre = from_above(thing.bounds.centre() - foot);
  found.half_size = glm::max(from_above(thing.bounds.size()) / 2.0F, 0.05F);
  return glm::length(found.half_size) < largest_object / 2.0F ? std::optional(found) : std::nullopt;
}

std::vector<Hindrance> hindrances_of(Scene& scene, const Pedestrian& person,
                                     std::vector<Listing>& nearby) {
  const auto& lists = scene.resource<SectorLists>();
  const Vec3 foot = local(scene, person.foot);
  lists.within_radius(foot, settings.notice, Kind::pedestrian | Kind::vehicle | Kind::object,
                      nearby);
  std::vector<Thing> things;
  for (const Listing listing : nearby) {
    // The map's own posts are outside the way already.
    if (const Thing thing = lists.thing(listing);
        thing.entity != no_entity && thing.entity != person.entity) {
      things.push_back(thing);
    }
  }
  std::ranges::sort(things, {}, &Thing::id);
  std::vector<Hindrance> found;
  for (const Thing& thing : things) {
    if (const std::optional<Hindrance> hindrance = hindrance_of(scene, thing, foot)) {
      found.push_back(*hindrance);
    }
  }
  return found;
}

/// Metres along a crossing at which it leaves the kerb that it starts from, or reaches the other.
float kerb_of(const Walker& walker, bool first) {
  const std::span<const WalkPoint> points = walker.way.points();
  const float along = (first == walker.forward ? points[1] : points[points.size() - 2]).along;
  return walker.forward ? along : walker.way->length - along;
}

struct Approach {
  bool busy = false;       ///< A vehicle is near, with its engine running.
  bool dangerous = false;  ///< One would be there too soon.
};

Approach approach_to(Scene& scene, const Way& crossing, std::vector<Listing>& nearby) {
  const WayPlace middle = crossing.at(crossing->length / 2.0F);
  const Vec3 centre = local(scene, middle.position);
  const float gap =
      crossing->kind == WalkwayKind::zebra ? settings.zebra_gap : settings.unmarked_gap;
  const auto& lists = scene.resource<SectorLists>();
  lists.within_radius(centre, gap * settings.traffic_reach, Kind::vehicle, nearby);
  Approach approach;
  for (const Listing listing : nearby) {
    const Thing thing = lists.thing(listing);
    const Vec3 offset = centre - thing.bounds.centre();
    if (!scene.alive(thing.entity) || std::abs(offset.y) > 3.0F + 0.15F * glm::length(offset)) {
      continue;
    }
    const auto* state = scene.registry().try_get<VehicleState>(thing.entity);
    approach.busy |= glm::length(offset) < settings.traffic_reach && state != nullptr &&
                     state->engine == VehicleState::Engine::running;
    const Vec2 velocity = velocity_of(scene, thing.entity);
    if (const float speed = glm::length(velocity); speed > 1.0F) {
      const float ahead = glm::dot(from_above(offset), velocity) / speed;
      const float aside = std::abs(cross(from_above(offset), velocity)) / speed;
      const float half_length = glm::length(from_above(thing.bounds.size())) / 2.0F;
      approach.dangerous |= ahead > -half_length && ahead < half_length + 2.0F + speed * gap &&
                            aside < crossing->length / 2.0F;
    }
  }
  return approach;
}

bool may_step_out(Scene& scene, const Way& crossing, std::vector<Listing>& nearby) {
  const Approach approach = approach_to(scene, crossing, nearby);
  if (crossing->kind == WalkwayKind::unmarked) {
    return !approach.dangerous;
  }
  const std::uint64_t second = scene.clock().ticks / ticks_per_second + crossing->key % 64;
  const bool gathers = approach.busy && !has_lights(scene, crossing.id()) &&
                       second % settings.group_every >= settings.group_for;
  return !gathers && may_cross(scene, crossing.id()) && !approach.dangerous;
}

void turn_back(Pedestrian& person) {
  person.forward = !person.forward;
  person.next = {};
  person.stuck = person.waited = 0.0F;
  person.crosses = person.way->kind != WalkwayKind::pavement;
}

/// Keeps `along` at its feet, and takes the next way at the end.
void follow_way(const Streets& streets, Pedestrian& person) {
  constexpr float choosing = 3.0F;  // Metres before the end.
  person.along = person.way.locate(person.foot, person.along, 2.0F);
  if (person.ahead() < choosing && !person.next) {
    person.next = choose_way(streets, person, person.afraid > 0.0F ? &person.threat : nullptr);
  }
  const bool at_end = person.ahead() < (person.afraid > 0.0F ? 0.9F : 0.45F);
  if (!person.next) {
    if (at_end && person.afraid <= 0.0F) {
      turn_back(person);
    }
    return;
  }
  // A zebra crossing starts a little before the end of its street.
  const bool abreast = person.next->kind == WalkwayKind::zebra &&
                       std::min(glm::distance(person.foot, person.next.end(false)),
                                glm::distance(person.foot, person.next.end(true))) < 1.3;
  if (at_end || abreast) {
    person.turn_onto(std::exchange(person.next, {}));
    person.along = person.way.locate(person.foot, person.along, 2.0F);
    person.crosses = false;
    person.waited = 0.0F;
  }
}

/// Metres that it may still go before it has to stand.
float wait_at_kerb(Scene& scene, Pedestrian& person, float seconds, std::vector<Listing>& nearby) {
  constexpr float asking_every = 0.5F;  // Seconds.
  const float to_kerb = kerb_of(person, true) - person.behind();
  if (person.way->kind == WalkwayKind::pavement || person.crosses) {
    return std::numeric_limits<float>::max();
  }
  const bool asks = std::fmod(person.waited, asking_every) < seconds;
  person.waited += seconds;
  person.crosses =
      person.afraid > 0.0F || to_kerb < -0.6F || (asks && may_step_out(scene, person.way, nearby));
  if (person.waited > settings.kerb_patience) {
    turn_back(person);
  }
  const float standing_back = Random(hash_pair(person.id, 0)).between(0.15F, 0.9F);
  return person.crosses ? std::numeric_limits<float>::max() : to_kerb - standing_back;
}

/// Now and then, it stops to look at what is beside the pavement.
void rest(Pedestrian& person, float seconds) {
  person.resting = std::max(person.resting - seconds, 0.0F);
  Random random = person.draw();
  if (person.way->kind == WalkwayKind::pavement && person.afraid <= 0.0F &&
      random.chance(settings.rest_rate * seconds) && person.place().room > settings.resting_room &&
      std::min(person.ahead(), person.behind()) > 5.0F) {
    person.resting = random.between(0.3F, 1.0F) * settings.longest_rest;
  }
}

/// Half of the built-in people run with their arms over their heads.
void show_fear(Scene& scene, const Pedestrian& person) {
  constexpr std::string_view fleeing = "run=flee";
  const auto* animator = scene.registry().try_get<Animator>(person.entity);
  auto* character = scene.registry().try_get<Character>(person.entity);
  if (animator != nullptr && animator->rig == "person" && character != nullptr &&
      (character->clips.empty() || character->clips == fleeing)) {
    character->clips = person.afraid > 0.0F && person.id % 4 < 2 ? fleeing : "";
  }
}

Vec2 preferred_velocity(const Pedestrian& person, float free_metres) {
  float speed = person.pace * (is_crossing(person) ? settings.hurry : 1.0F);
  if (person.afraid > 0.0F) {
    speed = person.pace * settings.flight;
    free_metres = person.next ? free_metres : person.ahead() - 0.5F;
  }
  if (person.resting > 0.0F || free_metres < 0.1F) {
    return {};
  }
  const float reach = std::min(settings.look_ahead * std::max(speed / 2.0F, 1.0F), free_metres);
  Vec2 to_goal(from_above(person.position(reach) - person.foot));
  to_goal += person.place(reach).direction * (std::max(reach - person.ahead(), 0.0F) + 0.01F);
  return to_goal * (std::min(speed, 0.3F + 2.0F * free_metres) / (glm::length(to_goal) + 1e-4F));
}

}  // namespace

Pedestrian pedestrian_from(const Walker& walker, Entity entity, const DVec3& foot) {
  const Vec2 direction = walker.place().direction;
  return {{walker},  entity,   {}, foot, foot.y, direction * walker.pace, direction * walker.pace,
          direction, direction};
}

void think(Scene& scene, const Streets& streets, Pedestrian& person, float seconds,
           std::vector<Listing>& nearby) {
  person.afraid = std::max(person.afraid - seconds, 0.0F);
  show_fear(scene, person);
  follow_way(streets, person);
  rest(person, seconds);
  const float free_metres = wait_at_kerb(scene, person, seconds, nearby);
  const Vec2 preferred = preferred_velocity(person, free_metres);

  const WayPlace here = person.place();
  const WayPlace soon = person.place(0.5F);
  const Passage passage{soon.direction,
                        cross(soon.direction, Vec2(from_above(person.foot - soon.position))),
                        std::max(std::min(here.room, soon.room), settings.least_room)};
  const float berth = person.stuck > 0.6F
                          ? settings.tight_berth
                          : std::clamp(2.0F * passage.room, settings.tight_berth, settings.berth);
  person.wanted =
      avoid(preferred, person.velocity, passage, hindrances_of(scene, person, nearby), berth);
  if (const float onward = glm::dot(person.wanted, here.direction);
      free_metres < 0.0F && onward > 0.0F) {  // Nobody is jostled off the kerb.
    person.wanted -= here.direction * onward;
  }
  person.ground = person.place(glm::length(person.velocity) * seconds).position.y;
  person.gaze = person.resting > 0.0F ? right_of(here.direction) : here.direction;

  const bool waits = !person.crosses && person.way->kind != WalkwayKind::pavement;
  const bool held_up =
      !waits && glm::dot(person.wanted, preferred) < 0.25F * glm::dot(preferred, preferred);
  person.stuck = std::max(person.stuck + (held_up ? seconds : -0.5F * seconds), 0.0F);
  if (person.stuck > settings.patience * Random(person.id).between(0.7F, 1.3F)) {
    turn_back(person);
  }
}

void walk(Scene& scene, Pedestrian& person) {
  const Vec2 change = person.wanted - person.velocity;
  const float most = settings.acceleration * tick_seconds * (person.afraid > 0.0F ? 2.5F : 1.0F);
  person.velocity += change * (most / std::max(glm::length(change), most));
  person.foot += DVec3(at_height(person.velocity * tick_seconds, 0.0F));
  person.foot.y += (person.ground - person.foot.y) * 0.2;

  const Vec2 goal = person.velocity + person.gaze * 0.3F;
  const float angle = std::atan2(cross(person.facing, goal), glm::dot(person.facing, goal));
  const float turn = std::clamp(angle * 0.2F, -settings.turn_rate * tick_seconds,
                                settings.turn_rate * tick_seconds);
  person.facing = glm::normalize(person.facing + right_of(person.facing) * turn);

  Pose pose = scene.transforms().local(person.entity);
  pose.position = local(scene, person.foot);
  pose.rotation = glm::angleAxis(std::atan2(-person.facing.x, -person.facing.y), Vec3(0, 1, 0));
  scene.transforms().set_local(person.entity, pose);
  scene.registry().get<Guided>(person.entity).velocity = at_height(person.velocity, 0.0F);
}

void frighten(Pedestrian& person, const DVec3& threat) {
  const bool was_calm = person.afraid <= 0.0F;
  const bool is_elsewhere = glm::distance(person.threat, threat) > 10.0;
  person.afraid = person.draw().between(settings.shortest_fright, settings.longest_fright);
  person.resting = 0.0F;
  if (!was_calm && !is_elsewhere) {
    return;
  }
  person.threat = threat;
  person.next = {};
  if (glm::dot(person.place().direction, Vec2(from_above(threat - person.foot))) > 0.0F) {
    turn_back(person);
  }
}

bool is_crossing(const Pedestrian& person) {
  return person.crosses && person.way->kind != WalkwayKind::pavement &&
         person.behind() < kerb_of(person, false);
}

}  // namespace sprawl::kerbside
