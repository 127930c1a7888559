// All that a client has been told of one tree of entities.
#pragma once

#include <map>
#include <unordered_map>

#include "net/entries.hpp"
#include "net/motion.hpp"

namespace sprawl {

struct KnownTree {
  struct Value {
    Bytes bytes;
    std::uint64_t revision = 0;
  };

  std::uint32_t slot = 0;
  std::uint32_t source = 0;    ///< See `Snapshot`.
  std::uint64_t added = 0;     ///< The tick of the snapshot that last described it whole.
  std::uint64_t heard = 0;     ///< That of the last that described it at all.
  std::uint64_t revision = 0;  ///< Rises with each of those.
  std::map<net::EntryKey, Value> entries;
};

using KnownTrees = std::unordered_map<StableId, KnownTree>;

}  // namespace sprawl
