// The two-way map between entities and their stable ids, in about 16 bytes an entity.
#pragma once

#include <cstdint>
#include <optional>

#include "core/hash.hpp"
#include "core/large_vector.hpp"

namespace sprawl {

/// Entities are given by their `index_of`. The table holds only those indices and looks the ids up,
/// which takes a third of the memory of a general map.
class StableIds {
 public:
  /// Neither may be present.
  void add(std::uint32_t index, StableId id);
  void remove(std::uint32_t index);

  [[nodiscard]] StableId id_at(std::uint32_t index) const { return ids_[index]; }
  [[nodiscard]] std::optional<std::uint32_t> find(StableId id) const;
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::uint32_t vacant = ~0U;

  [[nodiscard]] std::size_t home_of(StableId id) const;
  /// The bucket that holds `id`, or the vacant one where it would go.
  [[nodiscard]] std::size_t bucket_of(StableId id) const;

  LargeVector<StableId> ids_;
  LargeVector<std::uint32_t> buckets_ = LargeVector<std::uint32_t>(16, vacant);
  std::size_t size_ = 0;
};

}  // namespace sprawl
