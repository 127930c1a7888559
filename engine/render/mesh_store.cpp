#include "render/mesh_store.hpp"

namespace sprawl {

// Flat-shaded meshes have about one and a half indices a vertex, and smooth ones up to six.
MeshStore::MeshStore(const gpu::Device& device, std::size_t bytes)
    : record_buffer_(device, most_meshes * sizeof(MeshRecord), gpu::Memory::device),
      vertex_buffer_(device, bytes - bytes / 5, gpu::Memory::device),
      index_buffer_(device, bytes / 5, gpu::Memory::device),
      records_(most_meshes),
      vertices_(vertex_buffer_.size() / sizeof(Vertex)),
      indices_(index_buffer_.size() / sizeof(std::uint32_t)) {}

std::optional<StoredMesh> MeshStore::reserve(const Mesh& mesh) {
  std::optional<StoredMesh> stored = reserve_id();
  return stored && reserve_contents(*stored, mesh, {}) ? std::move(stored) : std::nullopt;
}

std::optional<StoredMesh> MeshStore::reserve_id() {
  std::optional<gpu::Range> record = records_.allocate(1);
  if (!record) {
    return std::nullopt;
  }
  id_limit_ = std::max(id_limit_, record->first() + 1);
  return StoredMesh{.record = std::move(*record), .bounds = {Vec3(), Vec3()}};
}

bool MeshStore::reserve_contents(StoredMesh& stored, const Mesh& mesh, const ModelData& model) {
  std::optional<gpu::Range> vertices = vertices_.allocate(
      mesh.vertices.size() + (model.bytes.size() + sizeof(Vertex) - 1) / sizeof(Vertex));
  std::optional<gpu::Range> indices = indices_.allocate(mesh.indices.size());
  if (!vertices || !indices) {
    return false;
  }
  stored.vertices = std::move(*vertices);
  stored.indices = std::move(*indices);
  if (!mesh.bounds.empty()) {
    stored.bounds = mesh.bounds;
  }
  return true;
}

void MeshStore::upload(gpu::Recording& recording, const StoredMesh& stored, const Mesh& mesh,
                       const ModelData& model) const {
  MeshRecord record{stored.bounds.centre(), stored.bounds.size() / 2.0F, stored.vertices.first(),
                    std::min<std::uint32_t>(mesh.levels.size(), most_mesh_levels)};
  for (std::uint32_t level = 0; level < record.level_count; ++level) {
    record.levels[level] = mesh.levels[level];
    record.levels[level].first_index += stored.indices.first();
  }
  if (!model.bytes.empty()) {
    const std::size_t offset = (stored.vertices.first() + mesh.vertices.size()) * sizeof(Vertex);
    recording.upload(recording.scratch_with(model.bytes), vertex_buffer_, offset);
    record.model = vertex_buffer_.address() + offset;
    record.layout = model.layout;
  }
  recording.upload(recording.scratch_with(std::span(&record, 1)), record_buffer_,
                   stored.id() * sizeof record);
  recording.upload(recording.scratch_with(mesh.vertices), vertex_buffer_,
                   stored.vertices.first() * sizeof(Vertex));
  recording.upload(recording.scratch_with(mesh.indices), index_buffer_,
                   stored.indices.first() * sizeof(std::uint32_t));
}

void MeshStore::bind(gpu::Recording& recording) const {
  recording.bind_vertices(0, vertex_buffer_.handle());
  vkCmdBindIndexBuffer(recording.commands(), index_buffer_.handle(), 0, VK_INDEX_TYPE_UINT32);
}

std::uint64_t MeshStore::bytes_used() const {
  return vertices_.used() * sizeof(Vertex) + indices_.used() * sizeof(std::uint32_t);
}

}  // namespace sprawl
