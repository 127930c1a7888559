// Encrypts datagrams with OpenSSL's DTLS 1.2. It touches no socket.
#pragma once

#include <functional>
#include <memory>

#include "net/identity.hpp"
#include "net/wire.hpp"

namespace sprawl::net {

/// Bytes that a packet gains: DTLS with AES-GCM, UDP, and IPv6, whose header is the longer.
inline constexpr std::size_t packet_overhead = 37 + 8 + 40;

/// What the connections of one side share.
class DtlsContext {
 public:
  [[nodiscard]] static std::shared_ptr<DtlsContext> for_client();
  [[nodiscard]] static Result<std::shared_ptr<DtlsContext>> for_server(const Identity& identity);
  DtlsContext();
  ~DtlsContext();

  /// Of a server's; see `Dtls::fingerprint`.
  [[nodiscard]] std::string fingerprint() const;

 private:
  friend class Dtls;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// One connection, for one thread at a time.
class Dtls {
 public:
  using Sink = std::function<void(ByteSpan)>;

  /// `send` gets each datagram for the peer. A client's first goes at the first `keep_up`.
  Dtls(std::shared_ptr<DtlsContext> context, Sink send);
  ~Dtls();

  /// For a server's that has no peer yet: answers a first hello with a cookie and remembers
  /// nothing. True if this one has the cookie for `address`, and so has come from there.
  [[nodiscard]] bool admits(ByteSpan datagram, std::string address);
  void send_through(Sink send);

  /// Starts the handshake, and repeats what the peer has not answered.
  [[nodiscard]] Result<> keep_up();
  /// Calls `take` with each packet in it. Forgeries are dropped. An error is the connection's end.
  [[nodiscard]] Result<> receive(ByteSpan datagram, const Sink& take);
  /// These two do nothing before the handshake has ended.
  void send(ByteSpan packet);
  void close();

  [[nodiscard]] bool is_secure() const;
  /// For a client: the SHA-256 of the server's public key, in hexadecimal.
  [[nodiscard]] std::string fingerprint() const;

  struct Parts;

 private:
  std::unique_ptr<Parts> parts_;
};

}  // namespace sprawl::net
