// What one client knows of a ledger, and what it is to be told next.
#pragma once

#include <deque>
#include <set>

#include "net/channel.hpp"
#include "net/snapshot.hpp"
#include "replication/ledger.hpp"

namespace sprawl {

class Interest {
 public:
  struct Outlook {
    std::uint32_t player = no_player;
    DVec3 focus{};
    std::array<StableId, 3> vital{};  ///< These come first and are never hidden, such as the body.
    int slack = 0;                    ///< These two are passed on; see `Snapshot`.
    net::ByteSpan own;
  };

  /// Room to work in. A thread needs one, for any number of clients.
  struct Desk {
    net::SnapshotWriter writer;
    std::vector<std::uint32_t> slot_of;  ///< By tree, from 1. All zero between uses.
    std::vector<std::uint32_t> candidates;
    std::vector<std::uint32_t> ranked;
    std::vector<std::pair<double, const Ledger::Happening*>> happenings;
    Bytes entries;
  };

  /// One with no `channel` sees the whole world, and loses nothing.
  explicit Interest(net::Channel* channel) : channel_(channel) {}

  /// Appends a snapshot of up to `room` bytes to the packet of that number. Call it once a round.
  void write(const Ledger& ledger, const Outlook& outlook, std::size_t room, Bytes& packet,
             std::uint64_t number, Desk& desk);
  /// For each packet, in order, whether or not it held a snapshot.
  void settle(const net::Channel::Fate& fate);

  /// A tree that holds one of these is not sent.
  std::set<StableId> hidden;
  /// For one with no channel: whether to send a tree, or a happening, which has `no_tree`.
  std::function<bool(const TreeGrid::Item&, float slack)> admits;

 private:
  enum class State : std::uint8_t { unused, unsent, known, waiting, leaving, left };

  /// What each round reads of a slot.
  struct Watch {
    std::uint32_t tree = Ledger::no_tree;
    std::uint32_t drift = 0;  ///< The tree's, when it was last sent.
    std::uint32_t round = 0;  ///< Likewise.
    float weight = 0.0F;      ///< Zero while nothing may be sent.
  };
  struct alignas(64) Slot {
    std::uint32_t serial = 0;
    std::uint32_t sends = 0;
    std::uint32_t described = 0;  ///< The round up to which the client has its entries.
    float weight = 0.0F;
    State state = State::unused;
    bool is_wanted = false;
    net::Baseline baseline;  ///< It counts once `described` is above zero.
  };
  struct Sent {
    std::uint32_t slot = 0;
    net::RecordKind kind = net::RecordKind::moved;
    bool is_awaited = false;  ///< Its slot is `waiting` for it.
    std::uint32_t round = 0;
    net::Baseline motion;
  };

  [[nodiscard]] float weight_of(const Ledger& ledger, const TreeGrid::Item& item,
                                float slack) const;
  void add(const Ledger& ledger, std::uint32_t tree, float weight);
  void let_go(std::uint32_t slot);
  void release(std::uint32_t slot);
  void look_round(const Ledger& ledger, Desk& desk);
  void follow(const Ledger& ledger, const Outlook& outlook, Desk& desk);
  void write_happenings(const Ledger& ledger, std::size_t room, Desk& desk) const;
  void rank(const Ledger& ledger, Desk& desk) const;
  void write_record(const Ledger& ledger, std::uint32_t slot, std::uint32_t player,
                    std::size_t room, Desk& desk, std::vector<Sent>& sent);
  void settle(const Sent& sent, bool arrived);

  net::Channel* channel_;
  std::vector<Watch> watches_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> unused_;
  std::deque<std::pair<std::uint64_t, std::vector<Sent>>> flights_;  ///< By packet.
  std::deque<std::pair<std::uint64_t, Sent>> bulks_;                 ///< By the channel's mark.
  std::uint32_t round_ = 0;
  Vec2 focus_{};
  Vec2 looked_from_{};
  std::array<std::uint32_t, 3> vital_{};     ///< Trees.
  std::vector<std::uint32_t> hidden_trees_;  ///< In ascending order.
};

}  // namespace sprawl
