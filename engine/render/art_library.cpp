#include "render/art_library.hpp"

namespace sprawl {

Result<> ArtLibrary::attach(std::shared_ptr<const CookedWorld> world) {
  world_ = std::move(world);
  for (const std::string& name : world_->manifest().prefabs) {
    SPRAWL_TRY(load_prefab(name));
  }
  return {};
}

Result<> ArtLibrary::load_prefab(const std::string& name) {
  const Result<Prefab> prefab = world_->prefab(name);
  SPRAWL_TRY(prefab);
  std::vector<Pose> poses;
  std::vector<PrefabPart> parts;
  for (const PrefabNode& node : prefab->nodes) {
    const Pose local{node.position, node.rotation, node.scale};
    poses.push_back(node.parent < 0 ? local : compose(poses[node.parent], local));
    if (!node.mesh.empty()) {
      const Result<const StoredMesh*> stored = mesh(node.mesh);
      SPRAWL_TRY(stored);
      parts.push_back({*stored, poses.back()});
    }
  }
  prefabs_[hash_text(name)] = std::move(parts);
  return {};
}

Result<const StoredMesh*> ArtLibrary::add(const std::string& name, Mesh mesh) {
  require(!meshes_.contains(name), "a mesh's name is new");
  std::optional<StoredMesh> room = store_.reserve(mesh);
  if (!room) {
    return fail("the mesh '{}' does not fit in the memory of this quality level", name);
  }
  Box lamps;
  for (const Vertex& vertex : mesh.vertices) {
    if (vertex.material.surface == Surface::lamp) {
      lamps.add(vertex.position);
    }
  }
  if (!lamps.empty()) {
    room->lamp = lamps.centre();
  }
  const StoredMesh* stored = &meshes_.emplace(name, std::move(*room)).first->second;
  ids_.push_back(stored->id());
  waiting_.emplace_back(stored, std::move(mesh));
  return stored;
}

Result<const StoredMesh*> ArtLibrary::mesh(const std::string& name) {
  if (const auto found = meshes_.find(name); found != meshes_.end()) {
    return &found->second;
  }
  if (!world_) {
    return fail("there is no mesh named '{}'", name);
  }
  return world_->mesh(name).and_then([&](Mesh&& read) { return add(name, std::move(read)); });
}

std::span<const PrefabPart> ArtLibrary::parts(std::uint64_t prefab) const {
  const auto found = prefabs_.find(prefab);
  return found != prefabs_.end() ? found->second : std::span<const PrefabPart>();
}

void ArtLibrary::upload(gpu::Recording& recording) {
  for (const auto& [stored, mesh] : std::exchange(waiting_, {})) {
    store_.upload(recording, *stored, mesh);
  }
}

}  // namespace sprawl
