// Every mesh on the GPU, in one pool of vertices and one of indices, so that one call draws them.
#pragma once

#include <array>

#include "assets/mesh.hpp"
#include "gpu/recording.hpp"
#include "render/model_data.hpp"

namespace sprawl {

inline constexpr std::uint32_t most_meshes = 65536;

/// Twin of `MeshRecord` in shaders/records.glsl.
struct MeshRecord {
  Vec3 centre{};
  Vec3 half_size{};
  std::uint32_t first_vertex = 0;
  std::uint32_t level_count = 0;
  std::array<MeshLevel, most_mesh_levels> levels{};
  VkDeviceAddress model = 0;  ///< Of its `ModelData`; zero for a patterned mesh.
  ModelLayout layout;
};
static_assert(sizeof(MeshRecord) == 112);

/// Holds a mesh's room in the store, and gives it up when it is destroyed.
struct StoredMesh {
  gpu::Range record;
  gpu::Range vertices;  ///< Its `ModelData` follows them in the same range.
  gpu::Range indices;
  Box bounds;
  std::optional<Vec3> lamp;  ///< The middle of its `Surface::lamp` faces, if it is art.

  [[nodiscard]] std::uint32_t id() const { return record.first(); }
};

class MeshStore {
 public:
  MeshStore(const gpu::Device& device, std::size_t bytes);

  /// Both give nothing if there is no room. The second takes only an id, for `reserve_contents`.
  [[nodiscard]] std::optional<StoredMesh> reserve(const Mesh& mesh);
  [[nodiscard]] std::optional<StoredMesh> reserve_id();
  [[nodiscard]] bool reserve_contents(StoredMesh& stored, const Mesh& mesh, const ModelData& model);

  void upload(gpu::Recording& recording, const StoredMesh& stored, const Mesh& mesh,
              const ModelData& model = {}) const;

  /// Binds the indices, and the vertices as stream 0.
  void bind(gpu::Recording& recording) const;

  [[nodiscard]] VkDeviceAddress records() const { return record_buffer_.address(); }
  /// Above every mesh's id.
  [[nodiscard]] std::uint32_t id_limit() const { return id_limit_; }
  [[nodiscard]] std::uint64_t bytes_used() const;

 private:
  gpu::Buffer record_buffer_;
  gpu::Buffer vertex_buffer_;
  gpu::Buffer index_buffer_;
  gpu::RangeAllocator records_;
  gpu::RangeAllocator vertices_;
  gpu::RangeAllocator indices_;
  std::uint32_t id_limit_ = 0;
};

}  // namespace sprawl
