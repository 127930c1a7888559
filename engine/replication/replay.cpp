#include "replication/replay.hpp"

namespace sprawl {
namespace {

constexpr double read_ahead = 12.0;  ///< Ticks.

}  // namespace

Replay::Replay(Scene& scene, net::ReplayReader file, double reach)
    : file_(std::move(file)), mirror_(scene, file_.header().welcome.catalogue) {
  mirror_.reach = reach;
}

/// A key frame adds everything anew. In the midst of play, it must make only the difference.
void Replay::reconcile(net::Snapshot& key) {
  std::unordered_map<StableId, std::uint32_t> gone = slots_;
  for (net::Record& record : key.records) {
    record.kind = gone.erase(record.id) > 0 ? net::RecordKind::changed : record.kind;
  }
  for (const auto& [id, slot] : gone) {
    key.records.push_back({net::RecordKind::removed, slot, id});
  }
}

Result<> Replay::read_up_to(double time) {
  const auto& chunks = file_.chunks();
  for (; next_chunk_ < chunks.size() &&
         static_cast<double>(chunks[next_chunk_].first_tick) <= time + read_ahead;
       ++next_chunk_) {
    const Result<std::vector<Bytes>> snapshots = file_.snapshots(chunks[next_chunk_]);
    SPRAWL_TRY(snapshots);
    for (bool is_key = chunks[next_chunk_].is_key; const Bytes& bytes : *snapshots) {
      if (is_key) {
        reader_ = {};
      }
      Result<net::Snapshot> snapshot = reader_.read(bytes);
      SPRAWL_TRY(snapshot);
      if (std::exchange(is_key, false)) {
        reconcile(*snapshot);
      }
      // A key frame numbers its slots afresh, so the mirror is told none.
      std::erase_if(snapshot->records, [&](net::Record& record) {
        const std::uint32_t slot = std::exchange(record.slot, 0);
        if (record.kind != net::RecordKind::removed) {
          slots_[record.id] = slot;
          return false;
        }
        const auto known = slots_.find(record.id);
        const bool is_stale = known == slots_.end() || known->second != slot;
        return is_stale || slots_.erase(record.id) == 0;
      });
      SPRAWL_TRY(mirror_.add(std::move(*snapshot)));
    }
  }
  return {};
}

Result<> Replay::advance(double ticks) {
  time_ = std::min(time_ + ticks, last());
  SPRAWL_TRY(read_up_to(time_));
  mirror_.show(time_);
  return {};
}

Result<> Replay::seek(double time) {
  time_ = std::clamp(time, first(), std::max(first(), last()));
  const auto& chunks = file_.chunks();
  next_chunk_ = std::ranges::find_last_if(chunks,
                                          [&](const auto& chunk) {
                                            return chunk.is_key &&
                                                   static_cast<double>(chunk.first_tick) <= time_;
                                          })
                    .begin() -
                chunks.begin();
  slots_.clear();
  mirror_.clear();
  SPRAWL_TRY(read_up_to(time_));
  mirror_.skip_to(time_);
  return {};
}

std::optional<DVec3> Replay::position_of(StableId root) const {
  const auto found = mirror_.tracks().find(root);
  return found != mirror_.tracks().end() ? std::optional(found->second.position) : std::nullopt;
}

}  // namespace sprawl
