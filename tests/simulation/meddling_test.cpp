// Does to a game, between ticks, whatever a script might. `--gtest_random_seed=N` tries other
// seeds.
#include <gtest/gtest.h>

#include "animation/made_rigs.hpp"
#include "core/random.hpp"
#include "physics/collision_lines.hpp"
#include "scene/hierarchy.hpp"
#include "scene/render_feed.hpp"
#include "simulation/placement.hpp"
#include "support/made_meshes.hpp"
#include "support/made_world.hpp"

namespace sprawl {
namespace {

struct ArtWithMeshes final : MadeRigs {
  ArtWithMeshes() {
    meshes.add("rock", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
               {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
    meshes.add_bounds("flat", {Vec3(-1), Vec3(1)});
  }
  [[nodiscard]] Result<Mesh> mesh(std::string_view name) const override {
    return meshes.mesh(name);
  }

  MadeMeshes meshes;
};

MadeWorld playground() {
  MadeWorld world{.tiles = {{0, 0}, {0, 0}}, .ring = RingRoad{}};
  world.art = std::make_shared<ArtWithMeshes>();
  const PrefabComponent rock{"collider", {{"shape", {}, "hull"}, {"mesh", {}, "rock"}}};
  world.prefabs["lorry"] = bare_car();
  world.prefabs["lorry"].nodes[0].components[1].fields.push_back({"shape", {}, "colliders"});
  world.prefabs["lorry"].nodes.push_back({"cab", 0, {0, 1, 0}, no_rotation, 1, "rock", {rock}});
  world.prefabs["crate"] = {{{.name = "crate", .components = {{"body"}, {"collider"}}},
                             {.name = "lid", .parent = 0, .components = {rock}},
                             {.name = "mat", .parent = 1, .components = {{"trigger"}}}}};
  world.prefabs["gate"] = {
      {{.name = "gate", .components = {{"switch", {{"state", {}, "shut"}}}, {"lod"}}},
       {"bars", 0, {}, no_rotation, 1, "flat", {{"switch_case", {{"states", {}, "shut"}}}, rock}},
       {.name = "mat",
        .parent = 0,
        .components = {{"trigger", {{"size", {30, 9, 30}}}},
                       {"action", {{"on", {}, "enter"}, {"do", {}, "set_switch"}}}}}}};
  world.prefabs["robot"] = {
      {{.name = "robot", .components = {{"animator", {{"rig", {}, "arm"}, {"clip", {}, "bend"}}}}},
       {"hand", 0, {}, no_rotation, 1, "rock", {{"attachment", {{"joint", {}, "elbow"}}}, rock}}}};
  SectorEntities yard;
  for (auto [name, prefab] : world.prefabs) {
    prefab.nodes[0].position = {5.0F + 6.0F * static_cast<float>(yard.placed.size()), 1, 9};
    yard.placed.push_back({yard.placed.size() + 1, prefab});
  }
  world.entities = [yard](Sector sector) {
    return sector == Sector{4, 2} ? yard : SectorEntities{};
  };
  return world;
}

/// An end of the range, a number of any size, or one near `usual`.
double any_number(const Field& field, double usual, Random& random) {
  const bool whole = field.type == FieldType::integer;
  const double most = whole ? 2147483647.0 : std::numeric_limits<float>::max();
  const std::array choices{-most,
                           most,
                           0.0,
                           random.between(-1, 1) * std::pow(10.0, random.between(-9, 12)),
                           usual * random.between(0.3F, 3),
                           usual + random.between(-2, 2)};
  const double number = std::clamp(random.pick(choices), std::max(field.rules.min, -most),
                                   std::min(field.rules.max, most));
  return whole ? std::trunc(number) : number;
}

Quat any_rotation(Random& random) {
  return {Vec3(random.unit(), random.unit(), random.unit()) * 7.0F};
}

FieldValue any_value(const Field& field, Random& random) {
  constexpr std::array texts{"",
                             "rock",
                             "flat",
                             "arm",
                             "bend",
                             "lift",
                             "elbow",
                             "elbow=shoulder",
                             "shut",
                             "/",
                             "lid",
                             "cab",
                             "1 3 x 99999999999999999999",
                             "wheel_rear_left"};
  FieldValue value = field.default_value;
  switch (field.type) {
    case FieldType::text:
      return {.text = random.pick(texts)};
    case FieldType::choice:
      return {.text = random.pick(field.rules.choices)};
    case FieldType::id:
      return {.text = std::to_string(random.next() >> random.below(64))};
    case FieldType::flag:
      return {{static_cast<double>(random.below(2))}};
    case FieldType::colour:
      return {{0, 255, static_cast<double>(random.below(256))}};
    case FieldType::rotation: {
      const Quat turn = any_rotation(random);
      return {{turn.x, turn.y, turn.z, turn.w}};
    }
    case FieldType::list:
      value.numbers.resize(random.chance(0.5F) ? random.below(7) : value.numbers.size());
      [[fallthrough]];
    default:
      for (double& number : value.numbers) {
        number = any_number(field, number, random);
      }
      return value;
  }
}

class Meddler {
 public:
  explicit Meddler(std::uint64_t seed) : random_(seed) {
    EXPECT_TRUE(simulation_.add_driver(DVec2(home_.x, home_.z)));
  }

  void meddle() {
    Scene& scene = simulation_.scene();
    const Entity entity = any_entity();
    const Vec3 offset(random_.between(-20, 20), random_.between(0, 5), random_.between(-20, 20));
    const std::uint32_t deed = entity == no_entity ? 0 : random_.below(40);
    Player& player = scene.players().all()[0];
    if (deed < 3) {
      const char* prefab = random_.pick(std::array{"sedan", "lorry", "crate", "gate", "robot"});
      EXPECT_TRUE(simulation_.spawn(prefab, player.focus + DVec3(offset), any_rotation(random_)));
    } else if (deed < 4) {
      scene.create({{offset}, random_.chance(0.7F) ? entity : no_entity});
    } else if (deed < 6) {
      scene.destroy(entity);
    } else if (deed < 10) {
      std::ignore = reparent(scene, entity, random_.chance(0.7F) ? any_entity() : no_entity);
    } else if (deed < 12) {
      const float scale = random_.chance(0.7F) ? 1.0F : std::pow(10.0F, random_.between(-6, 6));
      const Vec3 place = scene.transforms().local(entity).position + offset;
      std::ignore =
          set_local_pose(scene, entity, {place, any_rotation(random_), scale}, deed == 10);
      std::ignore = set_velocity(scene, entity, offset * random_.between(0, 50));
    } else if (deed < 13) {
      player.body = random_.chance(0.5F) ? entity : no_entity;
      player.focus = home_ + DVec3(offset) * (random_.chance(0.5F) ? 1.0 : 20.0);
      simulation_.set_autopilot(player.id, random_.chance(0.5F));
    } else {
      change_component(entity, deed < 17);
    }
  }

  void tick() {
    Scene& scene = simulation_.scene();
    scene.players().all()[0].input = PlayerInput::from_axes(1, 0, random_.between(-1, 1));
    ASSERT_TRUE(simulation_.tick());
    std::ignore = take_render_changes(scene);
    update_postures(scene, {});
    std::ignore = collision_lines(scene, {}, 1.0F);
  }

  /// Every tree that comes back has all its nodes, each with its parent and its components.
  void save_and_load() {
    Simulation next(jobs_, settings_, world_.source());
    const Result<> resumed =
        next.resume(from_bytes<SavedGame>(to_bytes(simulation_.save())).value());
    ASSERT_TRUE(resumed) << resumed.error().message;
    const Scene& before = simulation_.scene();
    const Scene& after = next.scene();
    EXPECT_EQ(after.id_of(after.players().all()[0].body),
              before.id_of(before.players().all()[0].body));
    for (const auto [entity] : before.registry().storage<Entity>()->each()) {
      const Entity twin = after.find(before.id_of(entity));
      if (twin == no_entity || before.transforms().parent(entity) != no_entity) {
        continue;
      }
      const TreeChanges lost =
          changes_between(after, record_tree(before, entity), record_tree(after, twin));
      EXPECT_TRUE(lost.destroyed.empty());
      for (const EntityChange& change : lost.entities) {
        EXPECT_TRUE(change.parent == 0 && change.added.empty() && change.changed.empty() &&
                    change.removed.empty());
      }
    }
    std::swap(simulation_, next);
  }

 private:
  Entity any_entity() {
    std::vector<Entity> all;
    for (const auto [entity] : simulation_.scene().registry().storage<Entity>().each()) {
      all.push_back(entity);
    }
    return all.empty() ? no_entity : random_.pick(all);
  }

  /// More often than not, one that it has, or one that matters to physics.
  void change_component(Entity entity, bool removing) {
    Scene& scene = simulation_.scene();
    std::vector<const ComponentType*> types;
    for (const ComponentType& type : scene.component_types()) {
      const bool solid = type.schema.name == "body" || type.schema.name == "collider";
      types.insert(types.end(), type.storage->contains(entity) ? 10 : solid ? 4 : 1, &type);
    }
    const Schema& schema = random_.pick(types)->schema;
    if (removing) {
      remove_component(scene, entity, schema.name);
      return;
    }
    do {
      const Field field = random_.pick(schema.fields);
      const Result<> written =
          write_field(scene, entity, schema.name, field.name, any_value(field, random_));
      EXPECT_TRUE(written) << written.error().message;
    } while (random_.chance(0.5F));
  }

  Random random_;
  DVec3 home_{520, 0, 300};
  MadeWorld world_ = playground();
  SimulationSettings settings_{
      .physics = {.most_bodies = 1024, .most_body_pairs = 4096, .most_contacts = 4096},
      .world = {
          .stream =
              {.needed_radius = 20, .active_radius = 60, .lead = 1, .lag = 1, .nodes_a_tick = 4},
          .origin_reach = 200}};
  Jobs jobs_{1};
  Simulation simulation_{jobs_, settings_, world_.source()};
};

TEST(Meddling, WithAnyComponentOrParentLeavesAGameThatTicksSavesAndLoads) {
  constexpr std::uint64_t games = 12;
  const std::uint64_t first = GTEST_FLAG_GET(random_seed) * games;
  for (std::uint64_t seed = first; seed < first + games; ++seed) {
    SCOPED_TRACE(seed);
    Meddler meddler(seed);
    for (int tick = 1; tick <= 200 && !HasFailure(); ++tick) {
      for (std::uint64_t deed = 0; deed <= seed % 4; ++deed) {
        meddler.meddle();
      }
      if (tick % 45 == 0) {
        meddler.save_and_load();
      }
      meddler.tick();
    }
  }
}

}  // namespace
}  // namespace sprawl
