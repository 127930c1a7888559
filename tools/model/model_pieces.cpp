#include "model/model_pieces.hpp"

#include <algorithm>

#include "animation/humanoid.hpp"
#include "model/arrange.hpp"
#include "model/clip_bounds.hpp"
#include "model/cook_texture.hpp"
#include "model/finish_mesh.hpp"
#include "model/model_limits.hpp"
#include "model/placing.hpp"
#include "world/cache_layout.hpp"

namespace sprawl {
namespace {

bool moves(const SourceModel& model) {
  return !model.morph_weights.empty() ||
         std::ranges::any_of(model.clips, [](const Clip& clip) { return !clip.tracks.empty(); }) ||
         std::ranges::any_of(model.parts, [](const auto& part) { return !part.bones.empty(); });
}

/// All of a model's triangles at rest, in its own space.
struct RestShape {
  std::vector<Vec3> points;
  std::vector<std::uint32_t> indices;
  Box bounds;
};

Result<RestShape> rest_shape(const SourceModel& model) {
  const std::vector<Mat4> worlds = world_matrices(model);
  const auto in_reach = [](const Vec3& point) {
    return glm::length(point) <= model_limits::metres;
  };
  RestShape shape;
  Box joints;
  bool sound = true;
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    joints.add(Vec3(worlds[node][3]));
    sound &= is_finite(worlds[node]);
    for (const std::uint32_t part : model.nodes[node].parts) {
      const Mesh mesh = mesh_at_rest(model, worlds, node, model.parts[part]);
      for (const std::uint32_t index : mesh.indices) {
        shape.indices.push_back(index + static_cast<std::uint32_t>(shape.points.size()));
        shape.bounds.add(mesh.vertices[index].position);
        sound &= in_reach(mesh.vertices[index].position);
      }
      for (const Vertex& vertex : mesh.vertices) {
        shape.points.push_back(vertex.position);
      }
    }
  }
  if (!sound) {
    return fail("it reaches more than {} km from its origin", model_limits::metres / 1000.0F);
  }
  shape.bounds = shape.bounds.empty() ? joints : shape.bounds;
  return shape;
}

void add_textures(SourceModel& model, const std::string& name, int largest_side, Jobs& jobs,
                  ModelPieces& pieces) {
  const auto name_of = [&](std::size_t index) { return fmt::format("{}#{}", name, index); };
  std::vector<TextureRecipe> recipes;
  for (SourceMaterial& source : model.materials) {
    for (std::size_t slot = 0; slot < source.recipes.size(); ++slot) {
      const TextureRecipe& recipe = source.recipes.at(slot);
      if (!recipe.empty()) {
        const std::size_t index = std::ranges::find(recipes, recipe) - recipes.begin();
        source.material.textures.at(slot).texture = name_of(index);
        recipes.resize(std::max(recipes.size(), index + 1), recipe);
      }
    }
  }
  std::vector<Texture> textures(recipes.size());
  std::vector<std::vector<std::string>> warnings(recipes.size());
  jobs.for_each(recipes.size(), [&](std::size_t index) {
    textures[index] = cook_texture(recipes[index], model.images, largest_side, warnings[index]);
  });
  for (std::size_t index = 0; index < recipes.size(); ++index) {
    pieces.pack.add(texture_piece(name_of(index)), textures[index]);
    for (const std::string& warning : warnings[index]) {
      if (!std::ranges::contains(pieces.summary.warnings, warning)) {
        pieces.summary.warnings.push_back(warning);
      }
    }
  }
  pieces.summary.textures = static_cast<std::uint32_t>(recipes.size());
}

void set_distances(std::span<MeshLevel> levels, std::span<const double> distances) {
  for (std::size_t index = 0; index + 1 < levels.size() && !distances.empty(); ++index) {
    levels[index].farthest = index < distances.size()
                                 ? static_cast<float>(distances[index])
                                 : std::max(levels[index].farthest, levels[index - 1].farthest);
  }
}

PrefabNode collider_node(Collision collision, const std::string& mesh, const Box& bounds) {
  PrefabNode node{.name = "collision", .parent = 0};
  if (collision == Collision::box) {
    constexpr float thinnest = 0.01F;
    const Vec3 size = glm::max(bounds.size(), thinnest);
    node.position = bounds.centre();
    node.components = {{"collider", {{"shape", {}, "box"}, {"size", {size.x, size.y, size.z}}}}};
  } else {
    const char* kind = collision == Collision::hull ? "hull" : "mesh";
    node.components = {{"collider", {{"shape", {}, kind}, {"mesh", {}, mesh}}}};
  }
  return node;
}

PrefabComponent as_pedestrian(const Box& bounds) {
  const DVec3 centre(bounds.centre());
  return {"listed",
          {{"kind", {}, "pedestrian"},
           {"centre", {centre.x, centre.y, centre.z}},
           {"radius", {bounds.size().y / 2.0}}}};
}

/// The mesh is there whatever the setting, for prefabs that make their own colliders.
void add_collision(RestShape shape, Collision wanted, Arrangement& made, PackWriter& pack) {
  if (shape.indices.empty()) {
    return;
  }
  const std::string name = made.name + "#collision";
  pack.add(mesh_piece(name), collision_mesh(shape.points, std::move(shape.indices)));
  if (wanted != Collision::none && !(wanted == Collision::automatic && made.rig)) {
    made.prefab.nodes.push_back(collider_node(wanted, name, shape.bounds));
  }
}

}  // namespace

Result<ModelPieces> make_pieces(SourceModel model, const std::string& name,
                                const AssetSettings& settings, Jobs& jobs) {
  convert_axes(model, static_cast<float>(settings.scale) * model.metres_per_unit, settings.turn());
  const bool rigged = settings.rig && moves(model);
  if (rigged) {
    for (ModelNode& node : model.nodes) {
      node.local = matrix_of(node.pose);  // A joint cannot shear.
    }
  }
  Result<RestShape> shape = rest_shape(model);
  SPRAWL_TRY(shape);
  ModelPieces pieces;
  ModelSummary& summary = pieces.summary;
  summary = {.triangles = shape->indices.size() / 3,
             .bounds = shape->bounds,
             .joints = rigged ? model.skin_joints : 0,
             .warnings = model.warnings};
  add_textures(model, name, settings.texture_size, jobs, pieces);
  Result<Arrangement> made = rigged ? arrange_rig(model, name) : arrange_nodes(model, name);
  SPRAWL_TRY(made);
  jobs.for_each(made->meshes.size(), [&](std::size_t index) {
    finish_mesh(made->meshes[index], settings.lods);
    set_distances(made->meshes[index].levels, settings.lod_distances);
  });
  if (made->rig) {
    cover_clips(*made->rig, made->meshes);
    if (is_humanoid(*made->rig)) {
      made->prefab.nodes[0].components.push_back(as_pedestrian(shape->bounds));
    }
    pieces.pack.add(rig_piece(name), *made->rig);
    for (const Clip& clip : made->rig->clips) {
      summary.clips.push_back(clip.name);
    }
  }
  for (std::size_t index = 0; index < made->meshes.size(); ++index) {
    pieces.pack.add(mesh_piece(made->mesh_name(index)), made->meshes[index]);
  }
  for (std::uint32_t index = 0; index < model.materials.size(); ++index) {
    summary.materials += std::ranges::contains(model.parts, index, &SourcePart::material) ? 1 : 0;
  }
  add_collision(std::move(*shape), settings.collision, *made, pieces.pack);
  pieces.prefab = std::move(made->prefab);
  pieces.pack.add(prefab_piece(name), pieces.prefab);
  return pieces;
}

}  // namespace sprawl
