#include "cook/building_model.hpp"

#include <algorithm>
#include <cstring>

#include "assets/pack.hpp"
#include "assets/texture.hpp"
#include "cook/content.hpp"
#include "prefab/prefab_edits.hpp"

namespace sprawl {
namespace {

constexpr std::uint32_t wanted_solid_triangles = 2000;  ///< Of a mesh, if it has such a level.
constexpr std::size_t most_solid_triangles = 20'000;
constexpr float gamma = 2.2F;  ///< Near enough to sRGB for a mean.

Vec3 linear(const Vec3& bytes) {
  return glm::pow(bytes / 255.0F, Vec3(gamma));
}

/// Of a compressed texture, the mean of the block's two end colours.
Vec3 texel(const Texture& texture, Vec2 uv) {
  const IVec2 size(texture.width, texture.height);
  const IVec2 at = glm::clamp(IVec2(glm::fract(uv) * Vec2(size)), IVec2(0), size - 1);
  const std::byte* bytes = texture.levels.front().data();
  if (texture.format == TextureFormat::rgba8) {
    glm::u8vec3 colour;
    std::memcpy(&colour, bytes + 4 * (at.y * size.x + at.x), sizeof colour);
    return linear(colour);
  }
  const int block = at.y / 4 * ((size.x + 3) / 4) + at.x / 4;
  std::array<std::uint16_t, 2> ends{};
  std::memcpy(ends.data(),
              bytes + (texture.format == TextureFormat::bc1 ? 8 * block : 16 * block + 8),
              sizeof ends);
  const auto unpacked = [](unsigned bits) {
    return Vec3(bits >> 11U, bits >> 5U & 63U, bits & 31U) * 255.0F / Vec3(31, 63, 31);
  };
  return linear((unpacked(ends[0]) + unpacked(ends[1])) / 2.0F);
}

class Gauge {
 public:
  explicit Gauge(const Content& content) : content_(content) {}

  void add(const Mesh& mesh, const Pose& pose) {
    const auto level = std::ranges::find_if(
        mesh.levels.begin(), mesh.levels.end() - 1,
        [](const auto& one) { return one.index_count <= 3 * wanted_solid_triangles; });
    for (std::uint32_t first = 0; first < level->index_count; first += 3) {
      std::array<Vec3, 3>& corners = model_.solid.emplace_back();
      Vec2 uv{};
      const std::uint32_t* indices = &mesh.indices[level->first_index + first];
      for (int corner = 0; corner < 3; ++corner) {
        corners[corner] = pose.apply(mesh.vertices[indices[corner]].position);
        model_.bounds.add(corners[corner]);
        uv += mesh.vertices[indices[corner]].uv / 3.0F;
      }
      colours_.push_back(colour_of(mesh, mesh.vertices[indices[0]].material, uv));
    }
  }

  [[nodiscard]] std::size_t triangles() const { return model_.solid.size(); }

  /// A base plate and what stands on it count for neither the walls nor the roof.
  BuildingModel finish() && {
    const float low = model_.bounds.min.y + 0.3F * model_.bounds.size().y;
    Vec4 wall(1e-9F);  // Sums of colours times areas, and of areas.
    Vec4 roof(1e-9F);
    float top = 1e-9F * model_.bounds.max.y;
    for (std::size_t index = 0; index < colours_.size(); ++index) {
      const auto& [first, second, third] = model_.solid[index];
      if (std::max({first.y, second.y, third.y}) >= low) {
        const Vec3 normal = glm::cross(second - first, third - first);
        wall += Vec4(colours_[index], 1.0F) * glm::length(from_above(normal));
        roof += Vec4(colours_[index], 1.0F) * std::max(normal.y, 0.0F);
        top += (first.y + second.y + third.y) / 3.0F * std::max(normal.y, 0.0F);
        std::ranges::for_each(model_.solid[index],
                              [&](const Vec3& corner) { model_.block.add(corner); });
      }
    }
    const auto mean = [](const Vec4& sum) {
      const glm::u8vec3 bytes(glm::pow(glm::min(Vec3(sum) / sum.w, 1.0F), Vec3(1.0F / gamma)) *
                              255.0F);
      return Colour{bytes.r, bytes.g, bytes.b};
    };
    model_.wall = mean(wall);
    model_.roof = mean(roof);
    model_.block.max.y = top / roof.w;
    return std::move(model_);
  }

 private:
  Vec3 colour_of(const Mesh& mesh, const Material& material, Vec2 uv) {
    const Vec3 own = linear(Vec3(material.colour.red, material.colour.green, material.colour.blue));
    if (material.surface != Surface::imported) {
      return own;
    }
    const ModelMaterial& imported = mesh.materials[material.detail[0] + 256 * material.detail[1]];
    const TextureUse& use = imported.textures[std::to_underlying(TextureSlot::base_colour)];
    if (!use.texture.empty() && !textures_.contains(use.texture)) {
      textures_[use.texture] = Pack::open(art_pack(content_.folder(), use.texture))
                                   .and_then([&](const Pack& pack) {
                                     return pack.read<Texture>(texture_piece(use.texture));
                                   })
                                   .value_or(Texture{});
    }
    const Texture& texture = textures_[use.texture];
    const Vec3 point(uv, 1.0F);
    const Vec2 moved(glm::dot(use.transform[0], point), glm::dot(use.transform[1], point));
    return own * Vec3(imported.base_colour) *
           (texture.levels.empty() ? Vec3(1.0F) : texel(texture, moved));
  }

  const Content& content_;
  BuildingModel model_;
  std::vector<Vec3> colours_;  ///< Linear; one for each triangle.
  std::map<std::string, Texture> textures_;
};

}  // namespace

Result<BuildingModel> measure_building(const Content& content, const std::string& prefab) {
  const Prefab& tree = content.prefabs().at(prefab);
  const std::vector<Pose> poses = placed_poses(tree);
  Gauge gauge(content);
  for (std::size_t index = 0; index < poses.size(); ++index) {
    if (const PrefabNode& node = tree.nodes[index]; !node.mesh.empty()) {
      const Result<Mesh> mesh = content.mesh(node.mesh);
      SPRAWL_TRY(mesh);
      if (!mesh->levels.empty()) {
        gauge.add(*mesh, poses[index]);
      }
    }
    if (gauge.triangles() > most_solid_triangles) {
      return fail(
          "the prefab '{}' has more than {} triangles at its coarsest, which is too many for a "
          "building",
          prefab, most_solid_triangles);
    }
  }
  BuildingModel model = std::move(gauge).finish();
  if (model.solid.empty() || glm::any(glm::lessThan(model.bounds.size(), Vec3(1e-3F)))) {
    return fail("the prefab '{}' is empty or flat, so it cannot be a building", prefab);
  }
  model.prefab = prefab;
  return model;
}

}  // namespace sprawl
