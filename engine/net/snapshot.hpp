// What a server tells a client twenty times a second. A tree of entities that the client knows has
// a numbered slot, and its motion is sent as the difference from one that was acknowledged.
#pragma once

#include "core/error.hpp"
#include "core/hash.hpp"
#include "net/motion.hpp"

namespace sprawl::net {

inline constexpr int ticks_a_snapshot = 3;
inline constexpr std::uint32_t most_slots = 1U << 20U;
/// Of each slot, that a reader keeps.
inline constexpr std::uint32_t motions_kept = 8;

enum class RecordKind : std::uint8_t { moved, changed, added, removed };

struct Record {
  RecordKind kind = RecordKind::moved;
  std::uint32_t slot = 0;
  StableId id = 0;  ///< Of the tree's root.
  Motion motion;
  Bytes entries;  ///< See entries.hpp.
};

/// An effect, a sound or the like. Two snapshots in a row may hold the same one.
struct Happening {
  std::uint64_t serial = 0;
  Bytes bytes;
};

struct Snapshot {
  std::uint64_t tick = 0;
  /// Ticks by which the client's inputs were early, at the least, since the last one.
  int slack = 0;
  Motion anchor;  ///< Where the client looks from.
  Bytes own;      ///< The exact state of the player's body, if the client should predict it.
  std::vector<Happening> happenings;
  std::vector<Record> records;

  // These two are not sent. In a cluster, the `Link` fills them in.
  std::uint32_t source = 0;     ///< Rises whenever slots are numbered anew.
  std::optional<DVec3> origin;  ///< That `own` is relative to.
};

/// A motion that the reader is known to hold.
struct Baseline {
  Motion motion;
  std::uint32_t number = 0;  ///< Among those sent for its slot.
  std::uint64_t tick = 0;
};

class SnapshotWriter {
 public:
  /// Slots must be below `slots`. A motion with no baseline is cheapest near `anchor`.
  void begin(std::uint64_t tick, int slack, ByteSpan own, const Motion& anchor, std::size_t slots);
  void add_happening(std::uint64_t serial, ByteSpan bytes);

  /// A record starts with this. `number` counts the slot's motions, and `baseline`, which may be
  /// null, must be less than `motions_kept` behind it.
  void add_motion(RecordKind kind, std::uint32_t slot, std::uint32_t number, const Motion& motion,
                  const Baseline* baseline);
  /// One that is `added` goes on with both of these, and one that is `changed` with the second.
  void add_id(StableId id) { Writer{tails_}.plain(id); }
  void add_entries(ByteSpan entries) { Writer{tails_}.blob(entries); }
  void add_removal(std::uint32_t slot);

  /// No fewer bytes than `finish` would append.
  [[nodiscard]] std::size_t size() const {
    return head_.size() + happenings_.size() + bits_.bytes().size() + tails_.size() + 6;
  }
  void finish(Bytes& packet) const;

 private:
  std::uint64_t tick_ = 0;
  Motion anchor_;
  unsigned slot_bits_ = 0;
  std::size_t record_count_ = 0;
  Bytes head_;
  Bytes happenings_;
  BitWriter bits_;
  Bytes tails_;
};

/// It must be given every snapshot that is acknowledged, in order.
class SnapshotReader {
 public:
  /// After a failure it is of no use.
  [[nodiscard]] Result<Snapshot> read(ByteSpan bytes);

 private:
  struct Slot {
    StableId id = 0;
    std::array<Motion, motions_kept> motions;
    std::array<std::uint32_t, motions_kept> ticks{};  ///< Their low halves.
  };

  std::vector<Slot> slots_;
};

}  // namespace sprawl::net
