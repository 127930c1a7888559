// Writes all that a ledger holds to a replay.
#pragma once

#include "net/replay_file.hpp"
#include "replication/interest.hpp"

namespace sprawl {

class Recorder {
 public:
  explicit Recorder(net::ReplayWriter file) : file_(std::move(file)) {}

  /// After each round.
  [[nodiscard]] Result<> add(const Ledger& ledger);
  /// Writes what is still held back.
  [[nodiscard]] Result<> flush();

 private:
  net::ReplayWriter file_;
  Interest interest_{nullptr};
  Interest::Desk desk_;
  net::ReplayChunk chunk_;
  std::uint64_t rounds_ = 0;
};

}  // namespace sprawl
