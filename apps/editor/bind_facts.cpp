// Binds what the editors read of sources and of cooked art.
#include <set>

#include "animation/sampling.hpp"
#include "assets/material_facts.hpp"
#include "assets/model_summary.hpp"
#include "core/png.hpp"
#include "editor_module.hpp"
#include "effects/definition.hpp"
#include "script/scripted_game.hpp"
#include "ui/bitmap_file.hpp"
#include "world/cooked_world.hpp"
#include "world/derived_id.hpp"

namespace sprawl {
namespace {

/// Each node's name, parent, position, rotation, scale, mesh and components.
nb::list prefab_nodes(const ScriptedGame& game, const std::string& name) {
  nb::list nodes;
  for (const PrefabNode& node : take(game.game().world()->prefab(name)).nodes) {
    const nb::dict components;
    for (const PrefabComponent& component : node.components) {
      const nb::dict fields;
      for (const PrefabField& field : component.fields) {
        fields[field.name.c_str()] =
            field.numbers.empty() ? nb::cast(field.text) : nb::cast(field.numbers);
      }
      components[component.type.c_str()] = fields;
    }
    const Quat& turn = node.rotation;
    nodes.append(nb::make_tuple(node.name, node.parent, node.position,
                                Vec4(turn.x, turn.y, turn.z, turn.w), node.scale, node.mesh,
                                components));
  }
  return nodes;
}

/// Each level's triangles, and the distance up to which it is drawn.
std::vector<std::pair<std::uint32_t, float>> mesh_levels(const ScriptedGame& game,
                                                         const std::string& name) {
  std::vector<std::pair<std::uint32_t, float>> levels;
  for (const MeshLevel& level : take(game.game().world()->mesh(name)).levels) {
    levels.emplace_back(level.index_count / 3, level.farthest);
  }
  return levels;
}

/// Its materials, its warnings, and the corners of its bounds at rest.
nb::tuple model_facts(const ScriptedGame& game, const std::string& name) {
  const Pack pack = take(Pack::open(art_pack(game.game().world_folder(), name)));
  nb::list materials;
  for (const auto& [called, made] :
       take(pack.read<std::vector<MaterialFacts>>(material_facts_piece))) {
    std::vector<std::string> textures;
    std::ranges::transform(made.textures, std::back_inserter(textures), &TextureUse::texture);
    materials.append(nb::make_tuple(called, made.base_colour, made.emissive, made.metallic,
                                    made.roughness, static_cast<int>(made.alpha), made.two_sided,
                                    textures));
  }
  const ModelSummary summary = take(pack.read<ModelSummary>(model_summary_piece));
  return nb::make_tuple(materials, summary.warnings, summary.bounds.min, summary.bounds.max);
}

/// Each joint's place in the entity's space.
std::vector<Vec3> joint_places(const Rig& rig, const std::string& clip, float seconds) {
  const auto found = std::ranges::find(rig.clips, clip, &Clip::name);
  RigPose pose;
  sample_clip(rig, found == rig.clips.end() ? nullptr : &*found, seconds, pose);
  std::vector<Mat4> matrices;
  joint_matrices(rig, pose, matrices);
  std::vector<Vec3> places;
  std::ranges::transform(matrices, std::back_inserter(places),
                         [](const Mat4& matrix) { return Vec3(matrix[3]); });
  return places;
}

void bind_rig(nb::module_& module) {
  nb::class_<Rig>(module, "Rig")
      .def("__init__",
           [](Rig* self, const ScriptedGame& game, const std::string& name) {
             Rig rig = take(game.game().world()->rig(name));
             take(check_playable(rig));
             new (self) Rig(std::move(rig));
           })
      .def("places", joint_places)
      .def("joints",
           [](const Rig& rig) {
             nb::list joints;
             for (const Joint& joint : rig.joints) {
               joints.append(nb::make_tuple(joint.name, joint.parent));
             }
             return joints;
           })
      .def("clips", [](const Rig& rig) {
        const nb::dict clips;
        for (const Clip& clip : rig.clips) {
          std::set<float> keys;
          for (const Track& track : clip.tracks) {
            keys.insert_range(track.times);
          }
          clips[clip.name.c_str()] = std::pair(clip.seconds, std::vector(std::from_range, keys));
        }
        return clips;
      });
}

}  // namespace

void bind_facts(nb::module_& module) {
  module.def("prefab_nodes", prefab_nodes);
  module.def("mesh_levels", mesh_levels);
  module.def("model_facts", model_facts);
  module.def("prefab_names",
             [](const ScriptedGame& game) { return game.game().world()->manifest().prefabs; });
  module.def("check_effect", [](const Path& file) { take(read_effect(file)); });
  module.def("read_image", [](const Path& file) { return GuiImage{take(read_bitmap(file))}; });
  module.def("read_samples", [](const Path& file) {
    const GreyImage image = take(read_grey_png(file, tile_size + 1));
    return nb::bytes(image.samples.data(), image.samples.size() * sizeof(std::uint16_t));
  });
  module.def("derived_id",
             [](const std::string& name, int x, int z, std::uint64_t namesakes, bool in_game) {
               return derived_id(name, {x, z}, namesakes, in_game);
             });
  module.def("cook", [](const ScriptedGame& game) {
    const nb::gil_scoped_release others_may_run;
    game.game().catch_up();
  });
  bind_rig(module);
}

}  // namespace sprawl
