// A client's UDP socket, and its secure connection with one server.
#pragma once

#include "net/dtls.hpp"

namespace sprawl::net {

/// What any number of diallers may share.
struct Exchange;
[[nodiscard]] std::shared_ptr<Exchange> make_exchange();

class Dialler {
 public:
  /// Waits only for the name to be resolved.
  [[nodiscard]] static Result<std::unique_ptr<Dialler>> open(std::shared_ptr<Exchange> exchange,
                                                             const std::string& host,
                                                             std::uint16_t port);
  struct Parts;
  explicit Dialler(std::unique_ptr<Parts> parts);
  /// Tells the server.
  ~Dialler();

  /// Goes on with the handshake, and calls `take` with each packet that has arrived. An error is
  /// the connection's end.
  [[nodiscard]] Result<> poll(const Dtls::Sink& take);
  [[nodiscard]] Dtls& dtls();
  /// Whether the server's address is this machine's loopback.
  [[nodiscard]] bool is_local() const;
  /// With the headers of IP and UDP.
  [[nodiscard]] std::uint64_t bytes_received() const;

 private:
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl::net
