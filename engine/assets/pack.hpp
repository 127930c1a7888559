// A cache file of named pieces, each compressed and checksummed, and read on its own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "core/files.hpp"

namespace sprawl {

/// A hash of the cooker's source and the cooked formats, so that a change rebuilds every cache.
extern const std::uint32_t cache_version;

struct PackEntry {
  std::uint64_t name_hash = 0;
  std::uint64_t offset = 0;  ///< From the end of the table.
  std::uint32_t packed_size = 0;
  std::uint32_t size = 0;
  std::uint64_t checksum = 0;  ///< Of the packed bytes.
};

class PackWriter {
 public:
  template <class Piece>
  void add(std::string_view name, const Piece& piece) {
    add_bytes(name, to_bytes(piece));
  }

  /// `key` is the hash of the inputs from which the pieces were cooked.
  [[nodiscard]] Result<> write(const Path& path, std::uint64_t key) const;

 private:
  void add_bytes(std::string_view name, const Bytes& bytes);

  std::vector<PackEntry> entries_;
  Bytes packed_;
};

/// Any thread may read.
class Pack {
 public:
  /// Fails for a missing or damaged file, and for one of another `cache_version`.
  [[nodiscard]] static Result<Pack> open(const Path& path);

  [[nodiscard]] std::uint64_t key() const { return key_; }

  template <class Piece>
  [[nodiscard]] Result<Piece> read(std::string_view name) const {
    const Result<Bytes> bytes = read_bytes(name);
    SPRAWL_TRY(bytes);
    if (std::optional<Piece> piece = from_bytes<Piece>(*bytes)) {
      return std::move(*piece);
    }
    return fail("{}: the piece '{}' has the wrong size", path_.string(), name);
  }
  [[nodiscard]] Result<Bytes> read_bytes(std::string_view name) const;

  /// Checks every piece against its checksum.
  [[nodiscard]] Result<> verify() const;

 private:
  [[nodiscard]] Result<Bytes> read_packed(const PackEntry& entry) const;

  Path path_;
  std::uint64_t key_ = 0;
  std::uint64_t table_end_ = 0;
  std::vector<PackEntry> entries_;
};

}  // namespace sprawl
