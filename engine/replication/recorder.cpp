#include "replication/recorder.hpp"

namespace sprawl {
namespace {

constexpr std::uint64_t rounds_a_chunk = 20;
constexpr std::uint64_t rounds_between_keys = 10 * rounds_a_chunk;

}  // namespace

Result<> Recorder::add(const Ledger& ledger) {
  chunk_.first_tick = chunk_.snapshots.empty() ? ledger.tick() : chunk_.first_tick;
  chunk_.last_tick = ledger.tick();
  if (rounds_ % rounds_between_keys == 0) {
    interest_ = Interest(nullptr);
    chunk_.is_key = 1;
  }
  interest_.write(ledger, {}, std::numeric_limits<std::size_t>::max(),
                  chunk_.snapshots.emplace_back(), rounds_, desk_);
  return ++rounds_ % rounds_a_chunk == 0 ? flush() : Result<>();
}

Result<> Recorder::flush() {
  return chunk_.snapshots.empty() ? Result<>() : file_.add(std::exchange(chunk_, {}));
}

}  // namespace sprawl
