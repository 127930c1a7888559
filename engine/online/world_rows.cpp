#include "online/world_rows.hpp"

#include "net/wire.hpp"

namespace sprawl {

static_assert(save_version == 2,
              "databases hold rows of format 2, which `join` must go on reading");

WorldRows WorldSplitter::split(SavedGame game) {
  WorldRows rows;
  std::unordered_map<StableId, std::uint64_t> before = std::exchange(hashes_, {});
  for (const StoredTree& tree : std::exchange(game.changes.trees, {})) {
    Bytes bytes = to_bytes(tree);
    const std::uint64_t hash = hashes_[tree.id] = hash_bytes(bytes);
    if (const auto old = before.extract(tree.id); old.empty() || old.mapped() != hash) {
      rows.trees.emplace_back(tree.id, std::move(bytes));
    }
  }
  for (const auto& [id, hash] : before) {
    rows.removed.push_back(id);
  }
  rows.head = to_bytes(save_version);
  rows.head.append_range(to_bytes(game));
  return rows;
}

Result<SavedGame> WorldSplitter::join(const WorldRows& rows) {
  net::Reader head{rows.head};
  if (const auto version = head.plain<std::uint32_t>(); version > save_version) {
    return fail("a newer Sprawl stored its world in format {}, and this one reads up to format {}",
                version, save_version);
  }
  std::optional<SavedGame> game = from_bytes<SavedGame>(head.left);
  if (!game) {
    return fail("its world is damaged");
  }
  for (const auto& [id, bytes] : rows.trees) {
    std::optional<StoredTree> tree = from_bytes<StoredTree>(bytes);
    if (!tree || tree->id != id) {
      return fail("its entity {} is damaged", id);
    }
    hashes_[id] = hash_bytes(bytes);
    game->changes.trees.push_back(std::move(*tree));
  }
  return std::move(*game);
}

}  // namespace sprawl
