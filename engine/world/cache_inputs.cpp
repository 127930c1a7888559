#include "world/cache_inputs.hpp"

#include "assets/pack.hpp"
#include "core/hash.hpp"
#include "world/cache_layout.hpp"
#include "world/seal.hpp"

namespace sprawl {

std::uint64_t stamp_of(const Path& world, std::span<const std::string> files) {
  std::uint64_t sum = 0;  // A sum, because folders list their files in any order.
  for (const std::string& name : files) {
    std::error_code error;
    const auto time = last_write_time(world / name, error).time_since_epoch().count();
    sum += hash_text(name, hash_pair(file_size(world / name, error), time));
  }
  return sum;
}

bool cache_is_current(const Path& world) {
  if (seal_of(world)) {
    return true;
  }
  const Result<Pack> pack = Pack::open(manifest_pack(world));
  if (!pack || pack->key() != source_fingerprint(world) || !pack->verify()) {
    return false;
  }
  const Result<CacheInputs> inputs = pack->read<CacheInputs>(inputs_piece);
  return !inputs || inputs->stamp == stamp_of(world, inputs->files);
}

}  // namespace sprawl
