#include "still_world.hpp"

#include "physics/body_trees.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "scene/scene.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

constexpr auto showing_systems = std::to_array<std::string_view>(
    {"streaming", "switches", "make cars", "make bodies", "transforms", "list bodies",
     "list triggers", "sector lists", "lod", "lod cases", "render feed", "animators", "attachments",
     "wind"});

/// How far along the ray it enters the box, or infinity.
float entry_into(const Box& box, const Vec3& start, const Vec3& direction) {
  const Vec3 first = (box.min - start) / direction;
  const Vec3 second = (box.max - start) / direction;
  const Vec3 near = glm::min(first, second);
  const Vec3 far = glm::max(first, second);
  const float enters = std::max({near.x, near.y, near.z});
  return enters >= 0.0F && enters <= std::min({far.x, far.y, far.z}) ? enters : INFINITY;
}

}  // namespace

StillWorld::StillWorld(const Game& game, Simulation simulation)
    : world_(game.world()),
      simulation_(std::move(simulation)),
      effects_({game.world_folder(), game.folder()}) {
  scene().schedule().keep_only(showing_systems);
}

Result<std::unique_ptr<StillWorld>> StillWorld::open(Game& game, const DVec3& focus) {
  Result<Simulation> twin = game.make_twin({.mirrored = true});
  SPRAWL_TRY(twin);
  SPRAWL_TRY(twin->add_player(focus));
  auto still = std::make_unique<StillWorld>(game, std::move(*twin));
  SPRAWL_TRY(still->advance(focus, focus));
  return still;
}

void StillWorld::drop_entities(const std::vector<StableId>& roots) {
  for (const StableId root : roots) {
    erase(root);
  }
}

void StillWorld::take_entities(std::shared_ptr<const CookedWorld> world) {
  world_ = std::move(world);
  for (const auto& [sector, roots] : std::exchange(roots_, {})) {
    drop_entities(roots);
  }
}

Result<> StillWorld::follow_sectors() {
  const PhysicsWorld& physics = simulation_.physics();
  std::erase_if(roots_, [&](const auto& entry) {
    if (!physics.has_sector(entry.first)) {
      drop_entities(entry.second);
    }
    return !physics.has_sector(entry.first);
  });
  Result<> outcome;
  for (const Sector sector : physics.sectors()) {
    const auto [roots, is_new] = roots_.try_emplace(sector);
    const Result<SectorEntities> entities = is_new ? world_->entities(sector) : SectorEntities();
    SPRAWL_TRY(entities);
    for (const PlacedEntity& placed : entities->placed) {
      erase(placed.id);  // It may have been moved here since the last cook.
      const Result<Entity> root = instantiate(
          scene(), placed.prefab,
          {.pose = {physics.to_local(at_height(sector.corner(), 0.0))}, .id = placed.id});
      outcome = root ? outcome : std::unexpected(root.error());
      roots->second.push_back(placed.id);
    }
  }
  return outcome;
}

Result<> StillWorld::advance(const DVec3& focus, const DVec3& eye) {
  scene().players().all().front().focus = focus;
  Result<> followed = follow_sectors();
  SPRAWL_TRY(simulation_.tick());
  const auto ground = [&](const Vec3& point) {
    constexpr Vec3 down{0.0F, -60.0F, 0.0F};
    return simulation_.physics()
        .cast_ray(point + Vec3(0.0F, 1.0F, 0.0F), down, {.moving = false})
        .transform([](const SurfaceHit& hit) { return EffectGround{hit.position, hit.normal}; });
  };
  particles_.tick(
      scene(), {eye, 1.0F, [&](const std::string& name) { return effects_.find(name); }, ground});
  return followed;
}

void StillWorld::shift(StableId root, const DVec3& base, const Pose& from, const Pose& to) {
  if (const Entity entity = scene().find(root); entity != no_entity) {
    const Vec3 offset(base - scene().origin());
    Pose pose = scene().transforms().local(entity);
    pose.position -= offset;
    pose = compose(to, compose(inverse(from), pose));
    pose.position += offset;
    scene().transforms().teleport(entity, pose);
  }
}

void StillWorld::erase(StableId root) {
  scene().destroy(scene().find(root));
}

const Box& StillWorld::mesh_bounds(const std::string& mesh) {
  const auto [entry, is_new] = mesh_bounds_.try_emplace(mesh);
  if (is_new) {
    entry->second = world_->mesh(mesh).value_or(Mesh()).bounds;
  }
  return entry->second;
}

Box StillWorld::bounds_of(Entity root) {
  Box all;
  for (const Entity node : scene().transforms().subtree(root)) {
    const Box own = scene().has<Render>(node) ? mesh_bounds(scene().get<Render>(node).mesh) : Box();
    const Pose pose = pose_within(scene(), node, root);
    for (int corner = 0; corner < 8 && !own.empty(); ++corner) {
      all.add(pose.apply(glm::mix(own.min, own.max, Vec3(corner % 2, corner / 2 % 2, corner / 4))));
    }
  }
  return all;
}

std::pair<StableId, float> StillWorld::pick(const DVec3& start, const Vec3& direction) {
  std::pair<StableId, float> best{0, INFINITY};
  for (const auto& [node, render] : scene().registry().storage<Render>().each()) {
    const Pose back = inverse(pose_within(scene(), node));
    const Box& box = mesh_bounds(render.mesh);
    const float distance = box.empty() ? INFINITY
                                       : entry_into(box, back.apply(Vec3(start - scene().origin())),
                                                    back.rotation * direction * back.scale);
    if (distance < best.second) {
      best = {scene().id_of(root_of(scene(), node)), distance};
    }
  }
  return best;
}

std::optional<SurfaceHit> StillWorld::cast(const DVec3& start, const Vec3& path,
                                           bool solid_entities,
                                           std::span<const StableId> ignored) const {
  const Scene& whole = simulation_.scene();
  const std::function<bool(std::uint64_t)> counts = [&](std::uint64_t owner) {
    const Entity entity{owner};
    return entity == no_entity ||
           (solid_entities && whole.alive(entity) &&
            !std::ranges::contains(ignored, whole.id_of(root_of(whole, entity))));
  };
  return simulation_.physics().cast_ray(simulation_.physics().to_local(start), path,
                                        {.water = true, .only = &counts});
}

}  // namespace sprawl
