// The meshes that many things share, by name; and prefabs as lists of them. A model's meshes are
// read in the background, with their textures, and are freed a while after nothing holds them.
#pragma once

#include <map>

#include "render/batches.hpp"
#include "render/mesh_store.hpp"
#include "render/prefab_parts.hpp"
#include "render/texture_store.hpp"
#include "render/tree_springs.hpp"

namespace sprawl {

/// Its id holds from the start. Until it has arrived, it draws nothing and its bounds are a point.
struct ArtMesh : StoredMesh {
  std::vector<MeshLevel> levels;
  bool arrived = false;
  bool may_be_skinned = true;  ///< Until it has been read.
};
using MeshHandle = std::shared_ptr<const ArtMesh>;

class ArtLibrary {
 public:
  ArtLibrary(const gpu::Device& device, MeshStore& store, Quality quality,
             const QualitySettings& settings);

  /// Drops all that came from the last source, of which nothing may be held. Reads
  ///  the `prefabs` at once, with those of their meshes that are no model's.
  [[nodiscard]] Result<> attach(std::shared_ptr<const ArtSource> source,
                                std::span<const std::string> prefabs);

  /// It stays loaded, whatever is attached. Its textures come from the source.
  [[nodiscard]] Result<> add(const std::string& name, Mesh mesh);
  [[nodiscard]] Result<MeshHandle> mesh(const std::string& name);
  /// `prefab` is the hash of its name. Empty for one that the source lacks.
  [[nodiscard]] std::span<const PrefabPart> parts(std::uint64_t prefab) const;

  /// Frees what is no longer held, and uploads a frame's share of what has been read; what cannot
  /// be read is a warning. With `wait`, it waits for that share, and that is an error.
  [[nodiscard]] Result<> update(gpu::Recording& recording, bool wait);
  /// Whether all that was asked for and fits has arrived.
  [[nodiscard]] bool settled() const { return settled_; }

  void list_meshes(Batches& batches) const;
  [[nodiscard]] const TextureStore& textures() const { return textures_; }
  [[nodiscard]] auto& springs(this auto& self) { return self.springs_; }

 private:
  enum class Stay : std::uint8_t { while_held, while_attached, for_good };

  struct Entry {
    std::shared_ptr<ArtMesh> mesh;
    Stay stay = Stay::while_held;
    DrawGroup group = DrawGroup::patterned;
    std::future<Result<Mesh>> reading;
    std::optional<Mesh> contents;  ///< Read, and yet to be uploaded.
    std::map<std::string, TextureHandle> textures;
    bool has_record = false;  ///< Whether its id means anything to the GPU yet.
    bool lacks_room = false;
    int idle_frames = 0;
  };

  [[nodiscard]] static Result<Mesh> read(const ArtSource& source, const std::string& name);
  [[nodiscard]] Result<Entry*> new_entry(const std::string& name, Stay stay);
  [[nodiscard]] Result<> add_now(const std::string& name, Mesh contents, Stay stay);
  [[nodiscard]] Result<> load_prefab(const std::string& name);
  void take(Entry& entry, Mesh contents);
  [[nodiscard]] Result<> advance(gpu::Recording& recording, const std::string& name, Entry& entry,
                                 bool wait);
  void install(gpu::Recording& recording, const std::string& name, Entry& entry,
               const Mesh& contents);
  void free_unused(gpu::Recording& recording, bool at_once);

  MeshStore& store_;
  Quality quality_;
  std::uint32_t frame_upload_;
  std::shared_ptr<const ArtSource> source_;
  TextureStore textures_;
  TreeSprings springs_;
  std::map<std::string, Entry> meshes_;
  std::map<std::uint64_t, std::vector<PrefabPart>> prefabs_;
  std::uint32_t frames_ = 0;
  bool settled_ = true;
  bool short_of_room_ = false;
  Loader loader_;
};

}  // namespace sprawl
