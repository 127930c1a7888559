#include "render/model_data.hpp"

#include <algorithm>

#include "assets/leaves.hpp"
namespace sprawl {
namespace {

/// Twin of `Material` in shaders/model.glsl.
struct MaterialRecord {
  struct Map {
    std::int32_t entry = -1;
    std::array<Vec3, 2> transform{};
  };

  Vec4 base_colour{};
  Vec3 emissive{};
  float metallic = 0.0F;
  float roughness = 0.0F;
  float normal_scale = 0.0F;
  float occlusion_strength = 0.0F;
  float alpha_cutoff = 0.0F;
  std::uint32_t two_sided = 0;
  std::uint32_t unlit = 0;
  std::array<Map, texture_slot_count> maps{};
};
static_assert(sizeof(MaterialRecord) == 196);

/// What blends casts a shadow where it is at least this opaque.
constexpr float shadow_opacity = 0.5F;

MaterialRecord record_of(const ModelMaterial& material,
                         const std::function<std::int32_t(const TextureUse&)>& entry_of) {
  MaterialRecord record{material.base_colour,
                        material.emissive,
                        material.metallic,
                        material.roughness,
                        material.normal_scale,
                        material.occlusion_strength,
                        material.alpha == AlphaMode::blend ? shadow_opacity : material.alpha_cutoff,
                        material.two_sided,
                        material.unlit};
  for (int slot = 0; slot < texture_slot_count; ++slot) {
    if (const TextureUse& use = material.textures[slot]; !use.texture.empty()) {
      record.maps[slot] = {entry_of(use), use.transform};
    }
  }
  return record;
}

/// Returns where the values start, which is on a multiple of 16 bytes.
template <class Values>
std::uint32_t append_aligned(Bytes& bytes, const Values& values) {
  const std::size_t start = (bytes.size() + 15) / 16 * 16;
  bytes.resize(start);
  bytes.append_range(std::as_bytes(std::span(values)));
  return start;
}

}  // namespace

DrawGroup draw_group_of(const Mesh& mesh) {
  if (mesh.materials.empty() && !mesh.skin.empty()) {
    return DrawGroup::solid;
  }
  if (mesh.materials.empty()) {
    return std::ranges::any_of(mesh.vertices, is_leaf_card) ? DrawGroup::leafy
                                                            : DrawGroup::patterned;
  }
  const ModelMaterial& material = mesh.materials.front();
  if (material.alpha == AlphaMode::opaque) {
    return material.two_sided ? DrawGroup::two_sided : DrawGroup::solid;
  }
  return material.alpha == AlphaMode::mask ? DrawGroup::masked : DrawGroup::blended;
}

Result<> check_mesh(const Mesh& mesh, std::string_view name) {
  const std::size_t count = mesh.vertices.size();
  const auto is_vertex = [&](std::uint32_t index) { return index < count; };
  const auto is_inside = [&](const MeshLevel& level) {
    return std::size_t{level.first_index} + level.index_count <= mesh.indices.size();
  };
  const auto has_material = [&](const Vertex& vertex) {
    const auto& [colour, surface, detail] = vertex.material;
    return surface != Surface::imported || detail[0] + 256U * detail[1] < mesh.materials.size();
  };
  const auto is_whole = [&](const MorphTarget& morph) { return morph.deltas.size() == count; };
  if (!std::ranges::all_of(mesh.indices, is_vertex) ||
      !std::ranges::all_of(mesh.levels, is_inside) ||
      !std::ranges::all_of(mesh.vertices, has_material)) {
    return fail("the mesh '{}' uses a vertex, an index or a material that it lacks", name);
  }
  if ((!mesh.skin.empty() && mesh.skin.size() != count) ||
      !std::ranges::all_of(mesh.morphs, is_whole)) {
    return fail("the skin or a morph target of the mesh '{}' does not match its vertices", name);
  }
  return {};
}

void append_palette(std::vector<Vec4>& rows, std::span<const Mat4> bones,
                    std::span<const float> morph_weights) {
  rows.emplace_back(bones.size(), morph_weights.size(), 0, 0);
  for (const Mat4& bone : bones) {
    const Mat4 by_row = glm::transpose(bone);
    rows.insert(rows.end(), {by_row[0], by_row[1], by_row[2]});
  }
  for (int index = 0; const float weight : morph_weights) {
    if (index % 4 == 0) {
      rows.emplace_back(0.0F);
    }
    rows.back()[index++ % 4] = weight;
  }
}

ModelData model_data(const Mesh& mesh,
                     const std::function<std::int32_t(const TextureUse&)>& entry_of) {
  if (mesh.materials.empty() && mesh.skin.empty()) {
    return {};
  }
  std::vector<MaterialRecord> materials;
  materials.reserve(mesh.materials.size());
  for (const ModelMaterial& material : mesh.materials) {
    materials.push_back(record_of(material, entry_of));
  }
  if (materials.empty()) {
    materials.push_back(record_of({}, entry_of));
  }
  ModelData data;
  append_aligned(data.bytes, materials);
  if (mesh.skin.empty()) {
    return data;
  }
  std::vector<std::uint32_t> weights;
  std::vector<MorphDelta> deltas;
  for (const MorphTarget& morph : mesh.morphs) {
    weights.push_back(morph.weight);
    deltas.append_range(morph.deltas);
  }
  data.layout = {append_aligned(data.bytes, mesh.skin),

                 append_aligned(data.bytes, weights), append_aligned(data.bytes, deltas),
                 static_cast<std::uint32_t>(weights.size()),
                 static_cast<std::uint32_t>(mesh.vertices.size())};
  return data;
}

}  // namespace sprawl
