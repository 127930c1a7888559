// A server's UDP socket, and a secure connection with each peer that has proved its address.
#pragma once

#include "net/dtls.hpp"

namespace sprawl::net {

/// Never reused.
using PeerId = std::uint64_t;

class Listener {
 public:
  /// None of these may call `close`.
  struct Handlers {
    std::function<void(PeerId, const std::string& address, bool is_local)> opened;
    std::function<void(PeerId, ByteSpan packet)> received;
    std::function<void(PeerId)> closed;  ///< By the peer.
  };

  struct Settings {
    std::string address = "127.0.0.1";
    std::uint16_t port = 0;  ///< Zero takes a free one.
    std::size_t most_peers = 2000;
    std::size_t most_from_one_address = 32;  ///< Loopback is exempt.
  };

  [[nodiscard]] static Result<std::unique_ptr<Listener>> open(const Settings& settings,
                                                              std::shared_ptr<DtlsContext> context);
  struct Parts;
  explicit Listener(std::unique_ptr<Parts> parts);
  ~Listener();

  /// Handles all that has arrived. It waits for nothing. `now` is in seconds.
  void poll(double now, const Handlers& handlers);
  /// Several threads may call this at once, for different peers.
  void send(PeerId peer, ByteSpan packet);
  void close(PeerId peer);

  [[nodiscard]] std::uint16_t port() const;

 private:
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl::net
