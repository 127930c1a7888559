// Meshes for physics tests, made from corners instead of files.
#pragma once

#include <atomic>
#include <map>

#include "assets/art_source.hpp"

namespace sprawl {

class MadeMeshes final : public ArtSource {
 public:
  void add(const std::string& name, const std::vector<Vec3>& corners,
           const std::vector<std::uint32_t>& indices) {
    Mesh& mesh = meshes_[name];
    for (const Vec3& corner : corners) {
      mesh.vertices.push_back({corner});
      mesh.bounds.add(corner);
    }
    mesh.indices = indices;
    mesh.levels = {{0, static_cast<std::uint32_t>(indices.size())}};
  }
  /// One triangle, which has those bounds.
  void add_bounds(const std::string& name, const Box& box) {
    add(name, {box.min, box.max, {box.min.x, box.max.y, box.min.z}}, {0, 1, 2});
  }

  [[nodiscard]] Result<Mesh> mesh(std::string_view name) const override {
    ++reads;
    const auto found = meshes_.find(std::string(name));
    return found == meshes_.end() ? Result<Mesh>(fail("no mesh '{}'", name)) : found->second;
  }
  [[nodiscard]] Result<Prefab> prefab(std::string_view /*name*/) const override { return fail(""); }
  [[nodiscard]] Result<Texture> texture(std::string_view /*name*/) const override {
    return fail("");
  }
  [[nodiscard]] Result<Rig> rig(std::string_view /*name*/) const override { return fail(""); }

  mutable std::atomic<int> reads = 0;

 private:
  std::map<std::string, Mesh> meshes_;
};

}  // namespace sprawl
