#include "model/arrange.hpp"

#include <algorithm>
#include <map>

#include "model/model_limits.hpp"
#include "model/placing.hpp"

namespace sprawl {
namespace {

void append(Mesh& whole, Mesh part, const ModelMaterial& material, std::size_t slot) {
  if (slot == whole.materials.size()) {
    whole.materials.push_back(material);
  }
  for (const std::uint32_t index : part.indices) {
    whole.indices.push_back(index + static_cast<std::uint32_t>(whole.vertices.size()));
  }
  for (Vertex& vertex : part.vertices) {
    vertex.material.surface = Surface::imported;
    vertex.material.detail = {static_cast<std::uint8_t>(slot),
                              static_cast<std::uint8_t>(slot >> 8U)};
  }
  whole.vertices.append_range(part.vertices);
  whole.skin.append_range(part.skin);
  whole.morphs.append_range(std::move(part.morphs));
}

/// Where an entity is, in the model's space.
struct Frame {
  Vec3 position{};
  Quat rotation = no_rotation;
  float scale = 1.0F;
};

/// The meshes made for some parts under some stretch, and the size at which they were made.
struct Variant {
  std::vector<std::string> names;
  float size = 1.0F;
};
using VariantKey = std::pair<std::vector<std::uint32_t>, std::vector<long>>;

VariantKey key_of(const SourceModel& model, std::size_t node, const Mat3& shape) {
  VariantKey key{model.nodes[node].parts, {}};
  for (int entry = 0; entry < 9; ++entry) {
    key.second.push_back(std::lround(shape[entry / 3][entry % 3] * 1e5F));
  }
  for (const std::uint32_t part : key.first) {
    if (!model.parts[part].bones.empty() || !model.parts[part].mesh.morphs.empty()) {
      key.second.push_back(static_cast<long>(node));  // Its shape depends on more than its matrix.
    }
  }
  return key;
}

std::vector<SourcePart> parts_in(const Frame& frame, const SourceModel& model,
                                 std::span<const Mat4> worlds, std::size_t node) {
  const Mat4 into_frame = glm::inverse(matrix_of({frame.position, frame.rotation}));
  std::vector<SourcePart> parts;
  for (const std::uint32_t number : model.nodes[node].parts) {
    const SourcePart& part = model.parts[number];
    Mesh mesh = mesh_at_rest(model, worlds, node, part, into_frame);
    parts.push_back({std::move(mesh), part.material});
  }
  return parts;
}

/// Moves a part to where it is at rest, and gives it bones of the rig that start from there.
SourcePart bound_to_rig(SourcePart part, std::uint32_t node, std::span<const Mat4> worlds,
                        std::vector<Bone>& bones) {
  Mesh& mesh = part.mesh;
  mesh.skin.resize(mesh.vertices.size());
  const auto is_loose = [](const VertexWeights& skin) { return skin.weights[0] == 0; };
  const auto own_bone = static_cast<std::uint16_t>(part.bones.size());
  if (std::ranges::any_of(mesh.skin, is_loose)) {
    part.bones.push_back({node});
    std::ranges::replace_if(mesh.skin, is_loose, VertexWeights{{own_bone}, {65'535}});
  }
  Mat4 rest = worlds[part.bones[0].joint] * part.bones[0].inverse_bind;
  rest = is_invertible(rest) ? rest : Mat4(1.0F);
  transform_mesh(mesh, rest);
  std::vector<std::uint16_t> places;
  for (Bone bone : part.bones) {
    bone.inverse_bind *= glm::inverse(rest);
    const auto known = std::ranges::find_if(bones, [&](const Bone& other) {
      return other.joint == bone.joint && other.inverse_bind == bone.inverse_bind;
    });
    places.push_back(static_cast<std::uint16_t>(known - bones.begin()));
    if (known == bones.end()) {
      bones.push_back(bone);
    }
  }
  for (VertexWeights& skin : mesh.skin) {
    std::ranges::transform(skin.bones, skin.bones.begin(), [&](auto bone) { return places[bone]; });
  }
  return part;
}

}  // namespace

std::string Arrangement::mesh_name(std::size_t index) const {
  return fmt::format("{}#{}", name, index);
}

std::vector<std::string> Arrangement::add_meshes(std::vector<SourcePart> parts,
                                                 std::span<const SourceMaterial> materials) {
  struct Group {
    std::size_t mesh = 0;
    std::map<std::uint32_t, std::size_t> slots;
  };
  std::map<std::tuple<AlphaMode, bool, std::size_t>, Group> groups;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    SourcePart& part = parts[index];
    const ModelMaterial& material = materials[part.material].material;
    const std::size_t alone = part.mesh.morphs.empty() ? 0 : index + 1;
    const auto [entry, fresh] =
        groups.try_emplace({material.alpha, material.two_sided, alone}, meshes.size());
    if (fresh) {
      names.push_back(mesh_name(meshes.size()));
      meshes.emplace_back();
    }
    Group& group = entry->second;
    const std::size_t slot =
        group.slots.try_emplace(part.material, group.slots.size()).first->second;
    append(meshes[group.mesh], std::move(part.mesh), material, slot);
  }
  return names;
}

void Arrangement::hang(std::span<const std::string> names, std::size_t node) {
  prefab.nodes[node].mesh = names[0];
  for (const std::string& other : names.subspan(1)) {
    prefab.nodes.push_back({.parent = static_cast<std::int32_t>(node), .mesh = other});
  }
}

Arrangement arrange_nodes(const SourceModel& model, std::string name) {
  Arrangement made{std::move(name)};
  made.prefab.nodes.resize(model.nodes.size());
  const std::vector<Mat4> worlds = world_matrices(model);
  // Taken out of every node, so that one that is not turned in the file is not turned here.
  const Quat axes_undone = glm::inverse(model.nodes[0].pose.rotation);
  std::vector<Frame> frames(model.nodes.size());
  std::map<VariantKey, Variant> variants;
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const ModelNode& node = model.nodes[index];
    Frame& frame = frames[index];
    if (index > 0) {
      frame = {Vec3(worlds[index][3]), pose_of(worlds[index]).rotation * axes_undone};
    }
    const Mat3 rest = glm::mat3_cast(glm::inverse(frame.rotation)) * Mat3(worlds[index]);
    const float size = glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]);
    if (!node.parts.empty() && std::isnormal(size)) {
      const auto [entry, fresh] = variants.try_emplace(key_of(model, index, rest / size));
      if (fresh) {
        entry->second = {made.add_meshes(parts_in(frame, model, worlds, index), model.materials),
                         size};
      }
      const float ratio = size / entry->second.size;
      frame.scale = std::abs(ratio - 1.0F) < 1e-5F ? 1.0F : ratio;
      made.hang(entry->second.names, index);
    }
    const Frame& above = frames[std::max(node.parent, 0)];
    PrefabNode& entity = made.prefab.nodes[index];
    entity.name = node.name;
    entity.parent = node.parent;
    entity.position =
        glm::inverse(above.rotation) * (frame.position - above.position) / above.scale;
    entity.rotation = glm::normalize(glm::inverse(above.rotation) * frame.rotation);
    entity.scale = frame.scale / above.scale;
  }
  return made;
}

Result<Arrangement> arrange_rig(const SourceModel& model, std::string name) {
  Arrangement made{std::move(name)};
  made.prefab.nodes.push_back({.components = {{"animator", {{.name = "rig", .text = made.name}}}}});
  Rig rig{.morph_weights = model.morph_weights, .clips = model.clips};
  const std::vector<Mat4> worlds = world_matrices(model);
  for (std::uint32_t index = 0; index < model.nodes.size(); ++index) {
    const ModelNode& node = model.nodes[index];
    rig.joints.push_back({node.name, node.parent, node.pose});
    std::vector<SourcePart> parts;
    for (const std::uint32_t part : node.parts) {
      parts.push_back(bound_to_rig(model.parts[part], index, worlds, rig.bones));
      for (MorphTarget& morph : parts.back().mesh.morphs) {
        morph.weight += node.first_morph_weight;
      }
      if (rig.bones.size() > model_limits::bones) {
        return fail("its skins have more than {} bones", model_limits::bones);
      }
    }
    if (!parts.empty()) {
      made.prefab.nodes.push_back({node.name, 0});
      made.hang(made.add_meshes(std::move(parts), model.materials), made.prefab.nodes.size() - 1);
    }
  }
  made.rig = std::move(rig);
  return made;
}

}  // namespace sprawl
