#include "simulation/saved_game.hpp"

#include <zstd.h>

#include <array>

#include "core/hash.hpp"

namespace sprawl {
namespace {

constexpr std::array<char, 8> save_magic{'S', 'P', 'R', 'A', 'W', 'L', 'S', 'V'};

/// Every version starts with the first two.
struct SaveHeader {
  std::array<char, 8> magic = save_magic;
  std::uint32_t version = save_version;
  std::uint32_t size = 0;      ///< Of the game, unpacked.
  std::uint64_t checksum = 0;  ///< Of the packed game, seeded with `size`.
};

/// Format 1 ends before `players_joined`, and its players have no ids.
std::optional<SavedGame> from_format_1(Bytes plain) {
  plain.append_range(to_bytes(std::array<std::uint32_t, 3>{}));
  std::optional<SavedGame> game = from_bytes<SavedGame>(plain);
  if (game) {
    for (SavedPlayer& player : game->players) {
      player.id = PlayerId{game->players_joined++};
    }
  }
  return game;
}

}  // namespace

Result<> write_save(const Path& file, const SavedGame& game) {
  const Bytes plain = to_bytes(game);
  if (plain.size() > largest_save) {
    return fail("{}: the game takes {} MB, and a save holds at most {} MB", file.string(),
                plain.size() >> 20U, largest_save >> 20U);
  }
  Bytes packed(ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), ZSTD_CLEVEL_DEFAULT);
  require(ZSTD_isError(size) == 0, "compression within its bound succeeds");
  packed.resize(size);
  Bytes bytes = to_bytes(SaveHeader{.size = static_cast<std::uint32_t>(plain.size()),
                                    .checksum = hash_bytes(packed, plain.size())});
  bytes.append_range(packed);
  return write_file(file, bytes);
}

Result<SavedGame> read_save(const Path& file) {
  const Result<Bytes> bytes = read_file(file);
  SPRAWL_TRY(bytes);
  const std::span all(*bytes);
  const auto header = from_bytes<SaveHeader>(all.first(std::min(all.size(), sizeof(SaveHeader))));
  if (!header || header->magic != save_magic || header->version == 0) {
    return fail("{}: not a saved game", file.string());
  }
  if (header->version > save_version) {
    return fail("{}: a newer Sprawl saved it in format {}, and this one reads up to format {}",
                file.string(), header->version, save_version);
  }
  const std::span packed = all.subspan(sizeof(SaveHeader));
  if (hash_bytes(packed, header->size) != header->checksum) {
    return fail("{}: cut off or damaged: its checksum is wrong", file.string());
  }
  if (header->size > largest_save) {
    return fail("{}: holds more than {} MB", file.string(), largest_save >> 20U);
  }
  Bytes plain(header->size);
  if (ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) == plain.size()) {
    if (std::optional<SavedGame> game =
            header->version == 1 ? from_format_1(std::move(plain)) : from_bytes<SavedGame>(plain)) {
      return std::move(*game);
    }
  }
  return fail("{}: damaged: its contents are not a game", file.string());
}

}  // namespace sprawl
