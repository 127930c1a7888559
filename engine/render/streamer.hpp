// Keeps loaded what a store wishes for round the eye: the most urgent first, and as much as fits.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "assets/loader.hpp"
#include "gpu/recording.hpp"

namespace sprawl {

template <class Key>
struct Wish {
  Key key;
  /// Its distance over the distance from which it is needed. It is loaded up to 1, and kept up to
  /// `keep_remoteness`. A piece must be wished for after those that it builds on, and be no nearer.
  float remoteness = 0.0F;
};

inline constexpr float keep_remoteness = 1.15F;

/// A `Store` has the types `Key` and `Loaded`, and these functions:
///   std::vector<Wish<Key>> wishes(eye)
///   Result<Loaded> read(key) const, which runs on the loader's thread
///   bool install(recording, key, loaded), which is false if there is no room
///   void evict(key)
template <class Store>
class Streamer {
 public:
  explicit Streamer(Store& store) : store_(store) {}

  /// Installs what has arrived until `upload_bytes` are recorded, and asks for more. With `wait`,
  /// it waits for what it has asked for.
  [[nodiscard]] Result<> update(gpu::Recording& recording, const DVec3& eye,
                                std::size_t upload_bytes, bool wait) {
    if (!planned_at_ || glm::distance(*planned_at_, eye) > (wait ? 0.0 : replan_distance)) {
      plan(eye);
    }
    const std::size_t upload_limit = recording.scratch_bytes() + upload_bytes;
    while (!arriving_.empty() && recording.scratch_bytes() < upload_limit &&
           (wait || is_ready(arriving_.front().second))) {
      auto [key, future] = std::move(arriving_.front());
      arriving_.pop_front();
      const auto loaded = future.get();
      SPRAWL_TRY(loaded);
      install(recording, key, *loaded);
    }
    ask();
    return {};
  }

  /// Whether all that is wished for and fits is installed.
  [[nodiscard]] bool settled() const { return arriving_.empty(); }

 private:
  using Key = typename Store::Key;
  using Loaded = typename Store::Loaded;

  static constexpr double replan_distance = 12.0;  ///< Metres.
  static constexpr std::size_t most_arriving = 24;

  void plan(const DVec3& eye) {
    planned_at_ = eye;
    wishes_ = store_.wishes(eye);
    std::ranges::stable_sort(wishes_, {}, &Wish<Key>::remoteness);
    ranks_.clear();
    for (std::size_t rank = 0; rank < wishes_.size(); ++rank) {
      ranks_[wishes_[rank].key] = rank;
    }
    std::erase_if(held_, [this](const Key& key) {
      const bool unwanted = !ranks_.contains(key);
      if (unwanted) {
        store_.evict(key);
      }
      return unwanted;
    });
    next_ = 0;
    first_without_room_ = wishes_.size();
  }

  void ask() {
    for (; next_ < first_without_room_ && wishes_[next_].remoteness <= 1.0F &&
           arriving_.size() < most_arriving;
         ++next_) {
      const Key key = wishes_[next_].key;
      const bool asked = std::ranges::contains(arriving_, key, &Arrival::first);
      if (!asked && !held_.contains(key)) {
        arriving_.emplace_back(key, loader_.load([this, key] { return store_.read(key); }));
      }
    }
  }

  void install(gpu::Recording& recording, const Key& key, const Loaded& loaded) {
    const auto rank = ranks_.find(key);
    if (rank == ranks_.end() || rank->second >= first_without_room_) {
      return;
    }
    std::size_t victim = wishes_.size();
    while (!store_.install(recording, key, loaded)) {
      // After a jump it may have overtaken a piece that it builds on, so it queues again.
      const auto is_held = [this](const Wish<Key>& wish) { return held_.contains(wish.key); };
      if (!std::ranges::all_of(std::span(wishes_).first(rank->second), is_held)) {
        next_ = std::min(next_, rank->second);
        return;
      }
      do {
        --victim;
      } while (victim > rank->second && !held_.contains(wishes_[victim].key));
      first_without_room_ = std::min(first_without_room_, victim);
      if (victim == rank->second) {
        return;
      }
      store_.evict(wishes_[victim].key);
      held_.erase(wishes_[victim].key);
      // The victim may have been uploaded by this very recording.
      recording.barrier(VK_PIPELINE_STAGE_2_COPY_BIT, VK_PIPELINE_STAGE_2_COPY_BIT);
    }
    held_.insert(key);
  }

  using Arrival = std::pair<Key, std::future<Result<Loaded>>>;

  Store& store_;
  std::optional<DVec3> planned_at_;
  std::vector<Wish<Key>> wishes_;  ///< The most urgent first.
  std::map<Key, std::size_t> ranks_;
  std::size_t next_ = 0;  ///< The first wish that has not been asked for.
  std::size_t first_without_room_ = 0;
  std::set<Key> held_;
  std::deque<Arrival> arriving_;
  Loader loader_;
};

}  // namespace sprawl
