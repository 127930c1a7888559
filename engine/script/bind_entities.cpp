// Binds the making and destroying of entities, their hierarchy and their poses.
#include <algorithm>

#include "animation/animator.hpp"
#include "physics/body_trees.hpp"
#include "scene/actions.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/properties.hpp"
#include "scene/render_feed.hpp"
#include "scene/spawner.hpp"
#include "script/game_class.hpp"
#include "simulation/placement.hpp"

namespace sprawl {
namespace {

constexpr std::size_t most_scripted_entities = 4'000'000;

Scene& with_room(const ScriptedGame& game) {
  if (game.scene().entity_count() >= most_scripted_entities) {
    throw ScriptFailure(fmt::format("scripts may make up to {} entities", most_scripted_entities));
  }
  return game.changing();
}

/// Hands a new root to its parent, or destroys it if that cannot be.
StableId settle_under(Scene& scene, Entity made, Entity parent) {
  if (parent != no_entity) {
    if (const Result<> given = give_parent(scene, made, parent); !given) {
      scene.destroy(made);
      accept(given);
    }
  }
  return scene.id_of(made);
}

Entity entity_or_none(const ScriptedGame& game, StableId id) {
  return id == 0 ? no_entity : game.entity(id);
}

StableId create(const ScriptedGame& game, const DVec3& position, const Vec4& rotation,
                StableId parent, const std::string& name) {
  Scene& scene = with_room(game);
  const Entity above = entity_or_none(game, parent);
  accept(check_place(position));
  const Entity made = scene.create({{position - scene.origin(), quat_from(rotation)}});
  if (!name.empty()) {
    scene.add(made, NodeName{name});
  }
  return settle_under(scene, made, above);
}

StableId spawn(const ScriptedGame& game, const std::string& prefab, const DVec3& position,
               const Vec4& rotation, StableId parent) {
  Scene& scene = with_room(game);
  std::ignore = game.world();
  const Entity above = entity_or_none(game, parent);
  accept(check_place(position));
  return settle_under(
      scene, take(game.game().simulation().spawn(prefab, position, quat_from(rotation))), above);
}

void destroy(const ScriptedGame& game, StableId id) {
  Scene& scene = game.changing();
  scene.destroy(scene.find(id));
  if (scene.has_resource<WorldMemory>()) {
    scene.resource<WorldMemory>().forget(id);
  }
}

/// The entity, its parent, and so on. Empty if it is gone.
std::vector<StableId> lineage(const ScriptedGame& game, StableId id) {
  const Scene& scene = game.scene();
  std::vector<StableId> ids;
  for (Entity above = scene.find(id); above != no_entity;
       above = scene.transforms().parent(above)) {
    ids.push_back(scene.id_of(above));
  }
  return ids;
}

std::vector<StableId> children(const ScriptedGame& game, StableId id) {
  const Scene& scene = game.scene();
  const Entity parent = game.entity(id);
  std::vector<StableId> ids;
  for (const Entity entity : scene.transforms().subtree(parent)) {
    if (scene.transforms().parent(entity) == parent) {
      ids.push_back(scene.id_of(entity));
    }
  }
  std::ranges::sort(ids);
  return ids;
}

std::optional<glm::ivec4> tint(const ScriptedGame& game, StableId id) {
  const Scene& scene = game.scene();
  for (const Entity entity : scene.transforms().subtree(game.entity(id))) {
    if (scene.has<Render>(entity)) {
      return std::bit_cast<glm::u8vec4>(scene.get<Render>(entity).tint);
    }
  }
  return std::nullopt;
}

void set_tint(const ScriptedGame& game, StableId id, const glm::u8vec4& colour) {
  Scene& scene = game.changing();
  for (const Entity entity : scene.transforms().subtree(game.entity(id))) {
    if (scene.has<Render>(entity)) {
      scene.edit<Render>(entity,
                         [&](Render& render) { render.tint = std::bit_cast<Colour>(colour); });
    }
  }
}

void play(const ScriptedGame& game, StableId id, std::string_view clip, double fade, bool loop,
          double speed) {
  Scene& scene = game.changing();
  const Entity animator = find_target(scene, game.entity(id), "",
                                      [&](Entity node) { return scene.has<Animator>(node); });
  if (animator == no_entity) {
    throw ScriptFailure("the entity has no animator to play a clip");
  }
  play_clip(scene, animator, clip,
            {static_cast<float>(within(fade, 0, 60, "fade")), loop,
             static_cast<float>(within(speed, -100, 100, "speed"))});
}

void bind_poses(GameClass& game) {
  using Self = const ScriptedGame&;
  game.def("position",
           [](Self self, StableId id) {
             return self.scene().origin() +
                    DVec3(pose_within(self.scene(), self.entity(id)).position);
           })
      .def("rotation",
           [](Self self, StableId id) {
             return parts_of(pose_within(self.scene(), self.entity(id)).rotation);
           })
      .def(
          "place",
          [](Self self, StableId id, const DVec3& position, std::optional<Vec4> turn, bool jump) {
            Scene& scene = self.changing();
            const Entity entity = self.entity(id);
            const Quat rotation = turn ? quat_from(*turn) : pose_within(scene, entity).rotation;
            accept(set_world_pose(scene, entity, position, rotation, jump));
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("local_pose",
           [](Self self, StableId id) {
             const Transforms& transforms = self.scene().transforms();
             const Entity entity = self.entity(id);
             const Pose& pose = transforms.local(entity);
             const DVec3 from =
                 transforms.parent(entity) == no_entity ? self.scene().origin() : DVec3();
             return std::tuple(from + DVec3(pose.position), parts_of(pose.rotation), pose.scale);
           })
      .def("set_local_pose",
           [](Self self, StableId id, const DVec3& position, const Vec4& rotation, float scale) {
             Scene& scene = self.changing();
             const Entity entity = self.entity(id);
             const DVec3 from =
                 scene.transforms().parent(entity) == no_entity ? scene.origin() : DVec3();
             accept(set_local_pose(scene, entity, {position - from, quat_from(rotation), scale},
                                   false));
           })
      .def("velocity",
           [](Self self, StableId id) { return velocity_of(self.scene(), self.entity(id)); })
      .def("set_velocity", [](Self self, StableId id, const Vec3& velocity) {
        accept(set_velocity(self.changing(), self.entity(id), velocity));
      });
}

}  // namespace

void bind_entities(GameClass& game) {
  using Self = const ScriptedGame&;
  game.def("create", create)
      .def("spawn", spawn)
      .def("destroy", destroy)
      .def("alive", [](Self self, StableId id) { return self.scene().find(id) != no_entity; })
      .def("keep", [](Self self, StableId id) { keep(self.changing(), self.entity(id)); })
      .def("is_transient",
           [](Self self, StableId id) {
             const Scene& scene = self.scene();
             return scene.find(id) != no_entity &&
                    scene.has<Transient>(root_of(scene, scene.find(id)));
           })
      .def("sleeps",
           [](Self self, StableId id) {
             return self.scene().has_resource<WorldMemory>() &&
                    self.scene().resource<WorldMemory>().sleeps(id);
           })
      .def("require", [](Self self, StableId id) { std::ignore = self.entity(id); })
      .def("lineage", lineage)
      .def("children", children)
      .def("find_node",
           [](Self self, StableId id, std::string_view name) {
             return self.scene().id_of(find_node(self.scene(), self.entity(id), name));
           })
      .def("set_parent",
           [](Self self, StableId id, StableId parent) {
             accept(give_parent(self.changing(), self.entity(id), entity_or_none(self, parent)));
           })
      .def("tint", tint)
      .def("set_tint", set_tint)
      .def("play", play)
      .def("properties",
           [](Self self, StableId id) {
             nb::dict found;
             for (const auto& [key, value] : properties_of(self.scene(), self.entity(id))) {
               found[nb::cast(key)] = value;
             }
             return found;
           })
      .def("set_properties", [](Self self, StableId id,
                                const std::vector<std::tuple<std::string, std::string>>& pairs) {
        PropertyMap all;
        for (const auto& [key, value] : pairs) {
          all[key] = value;
        }
        set_properties(self.changing(), self.entity(id), all);
      });
  bind_poses(game);
}

}  // namespace sprawl
