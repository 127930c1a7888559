// Messages from one system to others. A system sends through `Events<E>&` and receives through
// `Inbox<E>`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sprawl {

/// The events that a system has not seen yet, oldest first. It sees each one once: in the same
/// tick if it runs after the sender, and otherwise in the next.
template <class Event>
struct Inbox : std::span<const Event> {};

template <class Event>
class Events {
 public:
  void push(Event event) { events_.push_back(std::move(event)); }

  /// Makes room for so many more at once.
  void expect(std::size_t count) {
    if (events_.size() + count > events_.capacity()) {
      events_.reserve(std::max(events_.size() + count, 2 * events_.size()));
    }
  }

  /// Those sent since the latest tick began.
  [[nodiscard]] std::span<const Event> latest() const {
    return std::span(events_).subspan(from_last_tick_);
  }

  /// Those after the first `seen` ever sent. Brings `seen` up to date.
  [[nodiscard]] Inbox<Event> read(std::uint64_t& seen) const {
    const std::size_t first = std::max(seen, dropped_) - dropped_;
    seen = dropped_ + events_.size();
    return {std::span(events_).subspan(first)};
  }

  /// Drops the events that every system has had a turn to see.
  void begin_tick() {
    events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(from_last_tick_));
    dropped_ += from_last_tick_;
    from_last_tick_ = events_.size();
  }

 private:
  std::vector<Event> events_;
  std::size_t from_last_tick_ = 0;
  std::uint64_t dropped_ = 0;
};

}  // namespace sprawl
