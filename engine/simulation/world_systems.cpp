#include "simulation/world_systems.hpp"

#include "physics/physics_world.hpp"
#include "physics/triggers.hpp"
#include "scene/mirrored.hpp"
#include "scene/outposts.hpp"
#include "scene/system.hpp"
#include "simulation/read_ahead.hpp"

namespace sprawl {
namespace {

constexpr std::size_t all_nodes = std::numeric_limits<std::size_t>::max();

void follow_lone_player(Scene& scene, const ActiveSectors& active) {
  const std::span<const Player> players = scene.players().all();
  if (players.size() != 1) {
    return;
  }
  const DVec2 place = active.area.grown(-1.0).nearest(from_above(players[0].focus));
  if (glm::distance(place, from_above(scene.origin())) > active.settings.origin_reach) {
    move_origin(scene, Sector::containing(place));
  }
}

void apply(const SectorChanges& changes, ActiveSectors& active, PhysicsWorld& physics,
           SectorLists& lists) {
  for (const Sector sector : changes.deactivated) {
    physics.remove_sector(sector);
    for (const Listing listing : active.listings[sector]) {
      lists.remove(listing);
    }
    active.listings.erase(sector);
  }
  for (const SectorContents* contents : changes.activated) {
    const Sector sector = contents->shapes.sector();
    physics.add_sector(contents->shapes);
    const Vec3 corner = physics.to_local(at_height(sector.corner(), 0.0));
    std::vector<Listing>& listings = active.listings[sector];
    listings.reserve(contents->things.size());
    for (Thing thing : contents->things) {
      thing.bounds = {thing.bounds.min + corner, thing.bounds.max + corner};
      listings.push_back(lists.add(thing));
    }
  }
}

/// Triggers wait while their sector is half there, or what they hold would seem to come and go.
Result<> exchange_entities(Scene& scene, const SectorChanges& changes, std::span<const DVec2> foci,
                           std::size_t nodes) {
  auto& active = scene.resource<ActiveSectors>();
  auto& memory = scene.resource<WorldMemory>();
  std::set<Sector>& unsettled = scene.resource<UnsettledSectors>().sectors;
  for (const Sector sector : changes.deactivated) {
    std::erase_if(active.waking, [&](const SectorWaking& one) { return one.sector == sector; });
    unsettled.insert(sector);
    memory.look_for_strays();
  }
  const auto is_active = [&](Sector sector) { return active.stream.is_active(sector); };
  if (memory.store_strays(scene, is_active, nodes)) {
    std::erase_if(unsettled, std::not_fn(is_active));
  }
  for (const SectorContents* contents : changes.activated) {
    active.waking.push_back({contents->shapes.sector(), &contents->entities});
    unsettled.insert(contents->shapes.sector());
  }
  for (auto waking = active.waking.begin(); waking != active.waking.end();) {
    const bool needed = std::ranges::any_of(foci, [&](const DVec2& focus) {
      return glm::distance(focus, waking->sector.area().nearest(focus)) <=
             active.settings.stream.needed_radius;
    });
    const Result<bool> done = memory.wake_sector(scene, *waking, needed ? all_nodes : nodes);
    SPRAWL_TRY(done);
    if (*done) {
      unsettled.erase(waking->sector);
    }
    waking = *done ? active.waking.erase(waking) : std::next(waking);
  }
  return {};
}

void stream(Scene& scene, decltype(&SectorStream::update) update, std::size_t nodes) {
  auto& active = scene.resource<ActiveSectors>();
  if (!active.status) {
    return;
  }
  follow_lone_player(scene, active);
  std::vector<DVec2> foci = scene.resource<Outposts>().places;
  for (const Player& player : scene.players().all()) {
    if (active.area.grown(farthest_body).contains(from_above(player.focus))) {
      foci.push_back(from_above(player.focus));
    }
  }
  active.status = (active.stream.*update)(foci).and_then([&](const SectorChanges& changes) {
    apply(changes, active, scene.resource<PhysicsWorld>(), scene.resource<SectorLists>());
    return scene.has_resource<Mirrored>() ? Result<>()
                                          : exchange_entities(scene, changes, foci, nodes);
  });
}

/// Slows bodies that near the world's edge, and stops those that have no active ground under them.
void keep_bodies_on_ground(PhysicsWorld& physics, const ActiveSectors& active) {
  constexpr double braking_zone = 150.0;  // Metres.
  constexpr float abyss = 15'000.0F;  // Metres. An endless fall would leave what a save can hold.
  const Rect bounds = active.area.grown(-active.settings.edge_margin);
  const Rect interior = bounds.grown(-braking_zone);
  for (const MovedBody& body : physics.moved()) {
    const DVec2 place = from_above(physics.to_world(body.pose.position));
    if (!physics.has_sector(Sector::containing(place)) || body.pose.position.y < -abyss) {
      physics.put_to_sleep(body.body);
    } else if (!interior.contains(place)) {
      // Past the bounds this is negative, and pushes back against an engine that keeps trying.
      const auto fastest = [&](const DVec2& room) {
        return Vec2(glm::sqrt(2.0 * active.settings.edge_braking * glm::max(room, 0.0)) +
                    glm::min(room, 0.0));
      };
      const BodyVelocity velocity = physics.velocity(body.body);
      const Vec2 allowed = glm::clamp(from_above(velocity.linear), -fastest(place - bounds.min),
                                      fastest(bounds.max - place));
      if (allowed != from_above(velocity.linear)) {
        physics.set_velocity(body.body, {at_height(allowed, velocity.linear.y), velocity.angular});
      }
    }
  }
}

}  // namespace

void move_origin(Scene& scene, Sector origin) {
  scene.move_origin(at_height(origin.corner(), 0.0));
  scene.resource<PhysicsWorld>().move_origin(origin);
  scene.resource<SectorLists>().move_origin(origin);
}

ActiveSectors& add_streaming(Scene& scene, TileRange tiles, SectorSource source,
                             const WorldSettings& settings, std::vector<std::string> users) {
  auto& active =
      scene.add_resource<ActiveSectors>(tiles, reading_ahead(std::move(source), scene), settings);
  add_system(scene, {.name = "streaming", .phase = Phase::input, .before = std::move(users)},
             [nodes = settings.stream.nodes_a_tick](Scene& whole) {
               stream(whole, &SectorStream::update, nodes);
             });
  add_system(scene, {.name = "ground limits", .phase = Phase::physics, .after = {"triggers"}},
             keep_bodies_on_ground);
  return active;
}

Result<> settle_sectors(Scene& scene) {
  stream(scene, &SectorStream::settle, all_nodes);
  return scene.resource<ActiveSectors>().status;
}

}  // namespace sprawl
