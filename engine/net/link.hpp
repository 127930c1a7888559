// A client's end of the protocol, as players and bots share it. It knows no scene.
#pragma once

#include "net/channel.hpp"
#include "net/dialler.hpp"
#include "net/inputs.hpp"
#include "net/leg.hpp"
#include "net/messages.hpp"
#include "net/poor_link.hpp"
#include "net/snapshot.hpp"

namespace sprawl::net {

/// Times are in seconds, on any clock that does not go back.
class Link {
 public:
  explicit Link(std::unique_ptr<Dialler> dialler, const LinkQuality& quality = {},
                const Hello& hello = {});

  /// Takes in what has arrived, and sends a packet if one is overdue.
  void poll(double now);
  /// It goes with the next packets. Check the `fingerprint` before sending a `Login`.
  void send(const Message& message) { channel_.send(write_message(message)); }
  /// Sends a packet, with the latest inputs if there are any.
  void flush(double now, int view_lag = 0);
  /// Ends it, if it has not ended.
  void close(std::string reason);

  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }
  [[nodiscard]] bool is_local() const { return is_local_; }
  [[nodiscard]] const std::optional<Greeting>& greeting() const { return greeting_; }
  [[nodiscard]] const std::optional<Welcome>& welcome() const { return welcome_; }
  /// Why it has ended, if it has.
  [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }

  [[nodiscard]] std::vector<Snapshot> take_snapshots() { return std::exchange(snapshots_, {}); }
  /// Calls, chat and catalogues.
  [[nodiscard]] std::vector<Message> take_messages() { return std::exchange(messages_, {}); }

  [[nodiscard]] InputClock& inputs() { return inputs_; }
  [[nodiscard]] double round_trip() const { return channel_.round_trip(); }
  [[nodiscard]] std::uint64_t bytes_received() const { return bytes_received_; }
  /// How often a cluster has moved the player to another cell, room or worker.
  [[nodiscard]] std::uint32_t handoffs() const { return std::max(legs_, 1U) - 1; }

 private:
  [[nodiscard]] Result<> take_packet(ByteSpan packet, double now);
  [[nodiscard]] Result<> take_message(Message message);
  [[nodiscard]] Result<ByteSpan> take_from(Channel& channel, ByteSpan packet, double now);
  /// Gives the payload within a gateway's.
  [[nodiscard]] Result<ByteSpan> unwrap(ByteSpan payload, double now);
  [[nodiscard]] Result<> take_snapshot(ByteSpan bytes);

  std::unique_ptr<Dialler> dialler_;  ///< Null once it has ended.
  bool is_local_;
  PoorLink up_;
  PoorLink down_;
  Channel channel_;
  bool is_relayed_ = false;
  Leg leg_;
  std::optional<Channel> leg_channel_;
  std::uint32_t legs_ = 0;
  SnapshotReader reader_;
  InputClock inputs_;
  std::optional<double> heard_at_;
  double sent_at_ = -1.0;
  int view_lag_ = 0;
  std::uint64_t bytes_received_ = 0;
  std::string fingerprint_;
  std::optional<Greeting> greeting_;
  std::optional<Welcome> welcome_;
  std::optional<std::string> ending_;
  std::vector<Snapshot> snapshots_;
  std::vector<Message> messages_;
};

}  // namespace sprawl::net
