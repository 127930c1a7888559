// One end of a conversation in packets that may be lost. Each packet acknowledges the other side's,
// and holds a part of a reliable, ordered stream of messages and then one unreliable payload.
#pragma once

#include <deque>
#include <utility>

#include "core/error.hpp"
#include "net/wire.hpp"

namespace sprawl::net {

/// Bytes, before encryption. With its headers, it fits the least MTU of IPv6.
inline constexpr std::size_t largest_packet = 1180;

/// A packet that is overtaken counts as lost, so both ends learn each one's fate in order. Nothing
/// runs on a timer: each end must go on sending packets, even empty ones.
class Channel {
 public:
  struct Fate {
    std::uint64_t packet = 0;
    bool arrived = false;  ///< If not, it may still have.
  };

  /// It accepts messages of up to `longest_message` bytes.
  explicit Channel(std::size_t longest_message) : longest_message_(longest_message) {}

  /// Returns a mark for `has_delivered`.
  std::uint64_t send(ByteSpan message);
  [[nodiscard]] bool has_delivered(std::uint64_t mark) const { return delivered_ >= mark; }
  /// Bytes that are not known to have arrived.
  [[nodiscard]] std::size_t backlog() const { return outgoing_.size(); }
  [[nodiscard]] bool has_unsent() const { return !unsent_.empty(); }

  /// Starts `packet` afresh, with up to `room` bytes of the stream. The caller appends the payload.
  /// Returns its number. `now` is in seconds.
  std::uint64_t begin_packet(Bytes& packet, std::size_t room, double now);
  /// Gives the payload, which is empty if the packet was overtaken. Only a peer that breaks the
  /// protocol causes an error.
  [[nodiscard]] Result<ByteSpan> receive(ByteSpan packet, double now);

  [[nodiscard]] std::vector<Bytes> take_messages() { return std::exchange(messages_, {}); }
  [[nodiscard]] std::vector<Fate> take_fates() { return std::exchange(fates_, {}); }
  /// Seconds, smoothed. It includes the other side's wait for its next packet.
  [[nodiscard]] double round_trip() const { return round_trip_; }

 private:
  /// Of the stream.
  struct Range {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
  };
  struct Flight {
    double sent_at = 0.0;
    Range range;
  };

  void settle_oldest(bool arrived);
  void take_acknowledgements(std::uint64_t newest, std::uint32_t bits, double now);
  [[nodiscard]] Result<> take_part(std::uint64_t start, ByteSpan part);

  std::size_t longest_message_;
  std::uint64_t sent_ = 0;      ///< Packets, which count from 1.
  std::deque<Flight> flights_;  ///< The last of them, whose fates are open.
  std::vector<Fate> fates_;
  double round_trip_ = 0.0;

  std::deque<std::byte> outgoing_;  ///< From `delivered_` on.
  std::uint64_t delivered_ = 0;
  std::deque<Range> unsent_;  ///< In order; what was lost is here again.

  std::uint64_t received_ = 0;       ///< The newest packet.
  std::uint32_t received_bits_ = 0;  ///< For it and those before it.
  std::uint64_t consumed_ = 0;       ///< Bytes of the stream before `incoming_`.
  Bytes incoming_;
  std::vector<bool> filled_;  ///< For each of those.
  std::size_t unbroken_ = 0;  ///< How many come before the first gap.
  std::vector<Bytes> messages_;
};

}  // namespace sprawl::net
