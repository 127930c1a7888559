// The meshes that many things share, by name; and prefabs as lists of them. They stay loaded.
#pragma once

#include <map>

#include "render/batches.hpp"
#include "render/mesh_store.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {

struct PrefabPart {
  const StoredMesh* mesh = nullptr;
  Pose pose;  ///< Relative to the prefab's origin.
};

class ArtLibrary {
 public:
  explicit ArtLibrary(MeshStore& store) : store_(store) {}

  /// Loads every prefab of the world, and later takes from it the meshes that it lacks.
  [[nodiscard]] Result<> attach(std::shared_ptr<const CookedWorld> world);

  [[nodiscard]] Result<const StoredMesh*> add(const std::string& name, Mesh mesh);
  [[nodiscard]] Result<const StoredMesh*> mesh(const std::string& name);
  /// `prefab` is the hash of its name. Empty for one that the world lacks.
  [[nodiscard]] std::span<const PrefabPart> parts(std::uint64_t prefab) const;

  /// Uploads the meshes that are new.
  void upload(gpu::Recording& recording);
  void list_meshes(Batches& batches) const { batches.meshes.append_range(ids_); }

 private:
  [[nodiscard]] Result<> load_prefab(const std::string& name);

  MeshStore& store_;
  std::shared_ptr<const CookedWorld> world_;
  std::map<std::string, StoredMesh> meshes_;
  std::vector<std::uint32_t> ids_;
  std::map<std::uint64_t, std::vector<PrefabPart>> prefabs_;
  std::vector<std::pair<const StoredMesh*, Mesh>> waiting_;
};

}  // namespace sprawl
