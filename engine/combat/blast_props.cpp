// Which breakables a tick's blasts break. Threads judge them, and they then break in the blasts'
// order.
#include <algorithm>

#include "combat/blasts.hpp"
#include "combat/breakables.hpp"
#include "combat/breaking.hpp"
#include "scene/scene.hpp"
#include "world/sector_lists.hpp"

namespace sprawl {
namespace {

constexpr float blast_speed = 14.0F;  ///< Metres a second, of what is at the centre.
constexpr std::size_t cleared_a_tick = 300;

/// A breakable near the blasts.
struct Prop {
  StableId id = 0;
  Box bounds;
  float strength = 0.0F;  ///< The damage that breaks it.
  Entity entity = no_entity;
  const Fixture* fixture = nullptr;  ///< If it is no entity.
  std::optional<std::uint32_t> broken_by;
  Vec3 push{};
};

/// Those in the last of the areas, less most of what the others have too.
std::vector<Prop> entities_within(const Scene& scene, std::span<const Box> areas) {
  const auto& lists = scene.resource<SectorLists>();
  std::vector<Listing> listings;
  lists.within_box(areas.back(), Kind::object, listings);
  std::vector<Prop> props;
  props.reserve(listings.size());
  for (const Listing listing : listings) {
    const Thing thing = lists.thing(listing);
    const auto has_it = [&](const Box& area) { return area.overlaps(thing.bounds.grown(-0.01F)); };
    if (std::ranges::any_of(areas.first(areas.size() - 1), has_it)) {
      continue;
    }
    if (const Entity entity = breakable_of(scene, thing.entity);
        entity != no_entity && !scene.has<Shattered>(entity)) {
      props.push_back({thing.id, thing.bounds, scene.get<Breakable>(entity).blast, entity});
    }
  }
  return props;
}

std::vector<Prop> props_within(Scene& scene, std::span<const Box> areas,
                               std::span<const Fixture> fixtures) {
  std::vector<std::vector<Prop>> found(areas.size());
  scene.resource<Jobs>().for_each(areas.size(), [&](std::size_t index) {
    found[index] = entities_within(scene, areas.first(index + 1));
  });
  std::vector<Prop> props;
  for (const std::vector<Prop>& some : found) {
    props.append_range(some);
  }
  for (const Fixture& fixture : fixtures) {
    if (const Breakable* breakable = breakable_of(scene, fixture)) {
      props.push_back(
          {fixture.placement.id, fixture.bounds, breakable->blast, no_entity, &fixture});
    }
  }
  return props;
}

/// One thing that has blown up, or that the blast breaks too, is no shield.
bool is_shielded(const Scene& scene, const PhysicsWorld& physics, const Prop& prop,
                 const Blast& blast, const Vec3& from) {
  constexpr float own = 0.1F;  // Metres round its bounds, within which a ray has reached it.
  const Vec3 path = prop.bounds.centre() - from;
  const Vec3 half_size = prop.bounds.size() / 2.0F + own;
  const Vec3 inside = half_size / glm::max(glm::abs(path), Vec3(1e-6F));
  const float outside = 1.0F - std::min({inside.x, inside.y, inside.z});  // A share of the path.
  const auto wall = outside > 0.0F ? physics.cast_ray(from, path * outside,
                                                      {.moving = false, .except = blast.body})
                                   : std::nullopt;
  if (!wall) {
    return false;
  }
  const Entity owner{physics.owner(wall->body)};
  const bool gives_way =
      owner != no_entity &&
      (!scene.alive(owner) || scene.has<Shattered>(owner) ||
       (scene.has<Breakable>(owner) &&
        scene.get<Breakable>(owner).blast <= blast.damage * blast.share_at(wall->position)));
  return !gives_way || physics.cast_ray(wall->position, from + path * outside - wall->position,
                                        {.moving = false, .except = wall->body});
}

/// Finds for each the strongest blast that breaks it.
void judge(const Scene& scene, const Blasts& blasts, std::span<Prop> props) {
  const auto& physics = scene.resource<PhysicsWorld>();
  std::vector<std::uint32_t> near;
  std::vector<std::pair<float, std::uint32_t>> blows;
  for (Prop& prop : props) {
    const auto share_of = [&](const Blast& blast) {
      return blast.share_at(prop.bounds.nearest(blast.centre));
    };
    blasts.reaching(prop.bounds, near);
    blows.clear();
    for (const std::uint32_t index : near) {
      const float points = blasts[index].damage * share_of(blasts[index]);
      if (points > 0.0F && points >= prop.strength) {
        blows.emplace_back(points, index);
      }
    }
    while (!blows.empty() && !prop.broken_by) {
      const auto strongest = std::ranges::max_element(blows);
      const Blast& blast = blasts[strongest->second];
      const Vec3 from = blast.centre + Vec3(0.0F, 0.3F, 0.0F);
      if (!is_shielded(scene, physics, prop, blast, from)) {
        const Vec3 path = prop.bounds.centre() - from;
        prop.broken_by = strongest->second;
        prop.push = path / (glm::length(path) + 0.01F) * (blast_speed * share_of(blast));
      }
      blows.erase(strongest);
    }
  }
}

}  // namespace

void strike_props(Scene& scene, const Blasts& blasts) {
  std::vector<Fixture> fixtures;
  for (const Box& area : blasts.areas()) {
    fixtures.append_range(fixtures_within(scene.resource<PhysicsWorld>(), area));
  }
  std::vector<Prop> props = props_within(scene, blasts.areas(), fixtures);
  in_runs(scene, props.size(), [&](std::size_t first, std::size_t end) {
    judge(scene, blasts, std::span(props).subspan(first, end - first));
  });
  std::vector<std::tuple<std::uint32_t, StableId, const Prop*>> broken;
  for (const Prop& prop : props) {
    if (prop.broken_by) {
      broken.emplace_back(*prop.broken_by, prop.id, &prop);
    }
  }
  std::ranges::sort(broken);
  std::size_t count = 0;
  for (const auto& [blast, id, prop] : broken) {  // One may be there twice, or go with its parent.
    if (prop->fixture != nullptr) {
      uproot(scene, *prop->fixture, prop->push);
    } else if (scene.alive(prop->entity) && scene.has<Breakable>(prop->entity) &&
               !scene.has<Shattered>(prop->entity)) {
      break_entity(scene, prop->entity, prop->bounds, prop->push,
                   static_cast<int>(count++ / cleared_a_tick));
    }
  }
}

}  // namespace sprawl
