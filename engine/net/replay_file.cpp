#include "net/replay_file.hpp"

namespace sprawl::net {
namespace {

constexpr std::array<char, 8> replay_magic{'S', 'P', 'R', 'A', 'W', 'L', 'R', 'P'};
constexpr std::size_t largest_block = 256 << 20;  ///< Bytes, once unpacked.

struct Preamble {
  std::array<char, 8> magic = replay_magic;
  std::uint32_t version = replay_version;
};

struct BlockHead {
  std::uint64_t checksum = 0;  ///< Of the rest of this, and of the contents.
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  std::uint32_t is_key = 0;
  std::uint32_t size = 0;
};

struct Block {
  BlockHead head;
  Bytes packed;

  [[nodiscard]] std::uint64_t checksum() const {
    return hash_bytes(packed, hash_bytes(std::span<const std::byte>(to_bytes(head)).subspan(8)));
  }
};

Bytes block_of(BlockHead head, const Bytes& contents) {
  Block block{head, compress(contents)};
  block.head.size = block.packed.size();
  block.head.checksum = block.checksum();
  Bytes bytes = to_bytes(block.head);
  bytes.append_range(block.packed);
  return bytes;
}

std::optional<Block> block_at(const Path& file, std::uint64_t offset) {
  std::error_code error;
  const std::uint64_t size = file_size(file, error);
  const auto part = [&](std::uint64_t start, std::uint64_t length) {
    return !error && start + length <= size ? read_file_part(file, start, length).value_or(Bytes())
                                            : Bytes();
  };
  const auto head = from_bytes<BlockHead>(part(offset, sizeof(BlockHead)));
  if (!head) {
    return std::nullopt;
  }
  Block block{*head, part(offset + sizeof(BlockHead), head->size)};
  return block.checksum() == head->checksum ? std::optional(std::move(block)) : std::nullopt;
}

template <class Contents>
std::optional<Contents> contents_of(const std::optional<Block>& block) {
  return block.and_then([](const Block& whole) { return decompress(whole.packed, largest_block); })
      .and_then([](const Bytes& plain) { return from_bytes<Contents>(plain); });
}

}  // namespace

Result<ReplayWriter> ReplayWriter::create(const Path& file, const ReplayHeader& header) {
  Bytes bytes = to_bytes(Preamble{});
  bytes.append_range(block_of({}, to_bytes(header)));
  SPRAWL_TRY(write_file(file, bytes));
  ReplayWriter writer;
  writer.file_ = file;
  writer.stream_.open(file, std::ios::binary | std::ios::app);
  return writer;
}

Result<> ReplayWriter::add(const ReplayChunk& chunk) {
  const Bytes bytes =
      block_of({0, chunk.first_tick, chunk.last_tick, chunk.is_key}, to_bytes(chunk.snapshots));
  if (!stream_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush()) {
    return fail("{}: cannot write: {}", file_.string(), std::generic_category().message(errno));
  }
  return {};
}

Result<ReplayReader> ReplayReader::open(const Path& file) {
  std::error_code error;
  const std::uint64_t size = file_size(file, error);
  if (error) {
    return fail("{}: cannot read: {}", file.string(), error.message());
  }
  const auto preamble =
      from_bytes<Preamble>(read_file_part(file, 0, sizeof(Preamble)).value_or(Bytes()));
  if (!preamble || preamble->magic != replay_magic || preamble->version == 0) {
    return fail("{}: not a replay", file.string());
  }
  if (preamble->version > replay_version) {
    return fail("{}: a newer Sprawl recorded it in format {}, and this one reads up to format {}",
                file.string(), preamble->version, replay_version);
  }
  ReplayReader reader;
  reader.file_ = file;
  std::uint64_t offset = sizeof(Preamble);
  std::optional<Block> block = block_at(file, offset);
  std::optional<ReplayHeader> header = contents_of<ReplayHeader>(block);
  while (header && block) {
    offset += sizeof(BlockHead) + block->packed.size();
    if (block = block_at(file, offset); block) {
      const BlockHead& head = block->head;
      reader.chunks_.push_back({head.first_tick, head.last_tick, head.is_key != 0, offset});
    }
  }
  if (reader.chunks_.empty() || !reader.chunks_.front().is_key) {
    return fail("{}: cut off or damaged before its first frame", file.string());
  }
  reader.header_ = std::move(*header);
  reader.cut_short_ = offset != size;
  return reader;
}

Result<std::vector<Bytes>> ReplayReader::snapshots(const Entry& chunk) const {
  if (auto found = contents_of<std::vector<Bytes>>(block_at(file_, chunk.offset))) {
    return std::move(*found);
  }
  return fail("{}: damaged at byte {}", file_.string(), chunk.offset);
}

}  // namespace sprawl::net
