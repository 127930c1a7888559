// What a server or a cell keeps for one client: its inputs, and what it has been sent.
#pragma once

#include "net/allowance.hpp"
#include "net/inputs.hpp"
#include "replication/interest.hpp"

namespace sprawl {

struct Recipient {
  /// For one packet. Sizes are in bytes.
  struct Terms {
    StableId game = 0;  ///< See `Welcome`.
    bool has_snapshot = true;
    std::size_t largest = net::largest_packet;
    std::size_t overhead = 0;  ///< That the network adds.
    double now = 0.0;          ///< Seconds.
  };

  /// It may be sent `kilobits` a second, and may send messages of `longest_message` bytes.
  Recipient(double kilobits, std::size_t longest_message);
  Recipient(const Recipient&) = delete;
  Recipient& operator=(const Recipient&) = delete;

  [[nodiscard]] Result<> take_inputs(const Scene& scene, net::ByteSpan payload);
  /// Gives its player the input for the coming tick.
  void steer(Scene& scene);
  /// Starts `packet` afresh. False if the client has had its share for now.
  bool write(const Scene& scene, const Ledger& ledger, const Terms& terms, Interest::Desk& desk,
             Bytes& packet);

  net::Allowance bandwidth;
  net::Channel channel;
  Interest interest{&channel};
  net::InputQueue inputs;
  PlayerId player{};
  StableId record = 0;
};

/// Leaves debris to the clients, and has shots judged as they saw things.
void serve_recipients(Scene& scene, const Ledger& ledger);

}  // namespace sprawl
