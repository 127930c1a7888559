#include "assets/pack.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>

#include "assets/packed_piece.hpp"
#include "core/hash.hpp"

namespace sprawl {
namespace {

constexpr std::array<char, 8> pack_magic{'S', 'P', 'R', 'A', 'W', 'L', 'P', 'K'};
constexpr int compression_level = 2;

struct PackHeader {
  std::array<char, 8> magic = pack_magic;
  std::uint32_t version = cache_version;
  std::uint32_t table_size = 0;  ///< Bytes.
  std::uint64_t key = 0;
  std::uint64_t table_checksum = 0;  ///< Seeded with the key, to cover that too.
};

}  // namespace

void PackWriter::add_bytes(std::string_view name, const Bytes& bytes) {
  const std::size_t offset = packed_.size();
  packed_.resize(offset + ZSTD_compressBound(bytes.size()));
  const std::size_t size = ZSTD_compress(&packed_[offset], packed_.size() - offset, bytes.data(),
                                         bytes.size(), compression_level);
  if (ZSTD_isError(size) != 0) {
    throw std::bad_alloc();  // Within its bound, nothing else can make it fail.
  }
  packed_.resize(offset + size);
  entries_.push_back({hash_text(name), offset, static_cast<std::uint32_t>(size),
                      static_cast<std::uint32_t>(bytes.size()),
                      hash_bytes(std::span(packed_).subspan(offset))});
}

template <>
void PackWriter::add(std::string_view name, const PackedPiece& piece) {
  PackEntry& entry = entries_.emplace_back(piece.entry);
  entry.name_hash = hash_text(name);
  entry.offset = packed_.size();
  packed_.append_range(piece.packed);
}

Result<> PackWriter::write(const Path& path, std::uint64_t key) const {
  const Bytes table = to_bytes(entries_);
  Bytes file = to_bytes(PackHeader{.table_size = static_cast<std::uint32_t>(table.size()),
                                   .key = key,
                                   .table_checksum = hash_bytes(table, key)});
  file.append_range(table);
  file.append_range(packed_);
  // In a world from someone else, a link could lead to any file of the user's.
  if (std::error_code error; is_symlink(path, error) && !remove(path, error)) {
    return fail("{}: cannot write: {}", path.string(), error.message());
  }
  return write_file(path, file);
}

Result<Pack> Pack::open(const Path& path) {
  const Result<Bytes> start = read_file_part(path, 0, sizeof(PackHeader));
  SPRAWL_TRY(start);
  const PackHeader header = *from_bytes<PackHeader>(*start);
  if (header.magic != pack_magic || header.version != cache_version) {
    return fail("{}: not a cache file of this version of Sprawl", path.string());
  }
  const Result<Bytes> table = read_file_part(path, sizeof header, header.table_size);
  SPRAWL_TRY(table);
  auto entries = from_bytes<std::vector<PackEntry>>(*table);
  if (!entries || hash_bytes(*table, header.key) != header.table_checksum) {
    return fail("{}: the table of contents is damaged", path.string());
  }
  Pack pack;
  pack.path_ = path;
  pack.key_ = header.key;
  pack.table_end_ = sizeof header + header.table_size;
  pack.entries_ = std::move(*entries);
  return pack;
}

Result<Bytes> Pack::read_packed(const PackEntry& entry) const {
  Result<Bytes> packed = read_file_part(path_, table_end_ + entry.offset, entry.packed_size);
  if (packed && hash_bytes(*packed) != entry.checksum) {
    return fail("{}: the piece at byte {} is damaged", path_.string(), table_end_ + entry.offset);
  }
  return packed;
}

template <>
Result<PackedPiece> Pack::read(std::string_view name) const {
  const auto entry = std::ranges::find(entries_, hash_text(name), &PackEntry::name_hash);
  if (entry == entries_.end()) {
    return fail("{}: has no piece '{}'", path_.string(), name);
  }
  Result<Bytes> packed = read_packed(*entry);
  SPRAWL_TRY(packed);
  return PackedPiece{*entry, std::move(*packed)};
}

Result<Bytes> Pack::read_bytes(std::string_view name) const {
  const Result<PackedPiece> piece = read<PackedPiece>(name);
  SPRAWL_TRY(piece);
  const Bytes& packed = piece->packed;
  Bytes bytes(piece->entry.size);
  if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != bytes.size()) {
    return fail("{}: the piece '{}' cannot be unpacked", path_.string(), name);
  }
  return bytes;
}

Result<> Pack::verify() const {
  for (const PackEntry& entry : entries_) {
    SPRAWL_TRY(read_packed(entry));
  }
  return {};
}

}  // namespace sprawl
