#include "scene/stable_ids.hpp"

#include <utility>

namespace sprawl {

void StableIds::add(std::uint32_t index, StableId id) {
  if (index >= ids_.size()) {
    ids_.resize(index + 1);
  }
  ids_[index] = id;
  if (++size_ * 2 > buckets_.size()) {
    const LargeVector<std::uint32_t> old =
        std::exchange(buckets_, LargeVector<std::uint32_t>(buckets_.size() * 2, vacant));
    for (const std::uint32_t held : old) {
      if (held != vacant) {
        buckets_[bucket_of(ids_[held])] = held;
      }
    }
  }
  buckets_[bucket_of(id)] = index;
}

void StableIds::remove(std::uint32_t index) {
  // Closes the gap with any later entry of the run that could not be found across it.
  const std::size_t mask = buckets_.size() - 1;
  std::size_t gap = bucket_of(ids_[index]);
  for (std::size_t next = (gap + 1) & mask; buckets_[next] != vacant; next = (next + 1) & mask) {
    if (((next - home_of(ids_[buckets_[next]])) & mask) >= ((next - gap) & mask)) {
      buckets_[gap] = buckets_[next];
      gap = next;
    }
  }
  buckets_[gap] = vacant;
  --size_;
}

std::optional<std::uint32_t> StableIds::find(StableId id) const {
  const std::uint32_t index = buckets_[bucket_of(id)];
  return index == vacant ? std::nullopt : std::optional(index);
}

std::size_t StableIds::home_of(StableId id) const {
  return hash_pair(0, id) & (buckets_.size() - 1);
}

std::size_t StableIds::bucket_of(StableId id) const {
  std::size_t bucket = home_of(id);
  while (buckets_[bucket] != vacant && ids_[buckets_[bucket]] != id) {
    bucket = (bucket + 1) & (buckets_.size() - 1);
  }
  return bucket;
}

}  // namespace sprawl
