// A file of snapshots. docs/replays.md has the format.
#pragma once

#include <fstream>

#include "core/files.hpp"
#include "net/messages.hpp"

namespace sprawl::net {

/// Rises with any change to the file, or to how snapshots and entries are written.
inline constexpr std::uint32_t replay_version = 1;

struct ReplayHeader {
  Greeting greeting;  ///< Its folders are from the file's own.
  Welcome welcome;

  void members(this auto& self, auto& visit) { visit(self.greeting, self.welcome); }
};

/// About a second of it.
struct ReplayChunk {
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  std::uint8_t is_key = 0;  ///< Its first snapshot needs none before it.
  std::vector<Bytes> snapshots;
};

/// Each chunk is written at once, so a crash loses only the last second.
class ReplayWriter {
 public:
  /// Replaces the file.
  [[nodiscard]] static Result<ReplayWriter> create(const Path& file, const ReplayHeader& header);
  [[nodiscard]] Result<> add(const ReplayChunk& chunk);

 private:
  Path file_;
  std::ofstream stream_;
};

class ReplayReader {
 public:
  /// Where a chunk is.
  struct Entry {
    std::uint64_t first_tick = 0;
    std::uint64_t last_tick = 0;
    bool is_key = false;
    std::uint64_t offset = 0;
  };

  [[nodiscard]] static Result<ReplayReader> open(const Path& file);

  [[nodiscard]] const ReplayHeader& header() const { return header_; }
  /// Up to the first that is cut short or damaged. There is at least one, and it is a key.
  [[nodiscard]] const std::vector<Entry>& chunks() const { return chunks_; }
  [[nodiscard]] bool is_cut_short() const { return cut_short_; }
  [[nodiscard]] Result<std::vector<Bytes>> snapshots(const Entry& chunk) const;

 private:
  Path file_;
  ReplayHeader header_;
  std::vector<Entry> chunks_;
  bool cut_short_ = false;
};

}  // namespace sprawl::net
