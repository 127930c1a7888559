// Shares a scene with clients. Whoever owns it decides who may play, and serves their calls.
#pragma once

#include "net/listener.hpp"
#include "net/messages.hpp"
#include "online/recipient.hpp"

namespace sprawl {

struct ServerSettings {
  net::Listener::Settings listener;
  net::Greeting greeting;
  StableId game = 0;  ///< See `Welcome`.
  std::uint64_t seed = 0;
  double kilobits = 124.0;  ///< A second, to each client, with all headers.
};

/// What a client has asked for or done.
struct ServerNews {
  net::PeerId peer = 0;
  std::string address;
  bool is_local = false;
  /// A `Login` is to be answered with `admit` or `drop`. A `Refusal` says why the client has gone.
  net::Message message;
};

struct ServerCounts {
  std::uint64_t packets_in = 0;
  std::uint64_t packets_out = 0;
  std::uint64_t bytes_in = 0;  ///< These two are with all headers.
  std::uint64_t bytes_out = 0;
  std::uint64_t rule_breakers = 0;  ///< Clients that were dropped for it.
};

/// A tick is `receive`, the scene's tick, the ledger's work, and `send`. Times are in seconds.
class Server {
 public:
  /// The scene and the ledger must outlive it.
  [[nodiscard]] static Result<std::unique_ptr<Server>> open(Scene& scene, const Ledger& ledger,
                                                            const net::Identity& identity,
                                                            ServerSettings settings);

  /// Gives each player the input for the coming tick.
  [[nodiscard]] std::vector<ServerNews> receive(double now);
  /// Each client gets a packet in one tick of a round's three, or else `at_once`.
  void send(double now, bool at_once = false);

  // These do nothing for a peer that has gone.
  void admit(net::PeerId peer, PlayerId player, StableId record);
  /// Tells it why, and then closes.
  void drop(net::PeerId peer, const std::string& reason);
  void tell(std::span<const net::PeerId> peers, const net::Message& message);
  void hide(net::PeerId peer, StableId entity, bool hidden);
  [[nodiscard]] double round_trip(net::PeerId peer) const;
  /// Sends a payload that a cell has made.
  void pass_on(net::PeerId peer, net::ByteSpan payload);

  /// With this it is a gateway: it shares no scene, and gives its players' payloads here.
  std::function<void(PlayerId, net::ByteSpan)> relay;

  [[nodiscard]] std::uint16_t port() const { return listener_->port(); }
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }
  [[nodiscard]] std::size_t connections() const { return clients_.size(); }
  [[nodiscard]] const ServerCounts& counts() const { return counts_; }

  Server(Scene& scene, const Ledger& ledger, ServerSettings settings);
  ~Server();

 private:
  struct Client;

  [[nodiscard]] Client* find(net::PeerId peer) const;
  [[nodiscard]] Result<> hear(Client& client, net::ByteSpan packet);
  [[nodiscard]] Result<> hear(Client& client, net::Message message);
  void part_with(Client& client, const std::string& reason);
  void look_after(Client& client);
  /// Returns the bytes sent.
  std::size_t send_to(Client& client, Interest::Desk& desk, Bytes& packet);

  Scene& scene_;
  const Ledger& ledger_;
  ServerSettings settings_;
  std::string fingerprint_;
  std::unique_ptr<net::Listener> listener_;
  std::unordered_map<net::PeerId, std::unique_ptr<Client>> clients_;
  std::vector<ServerNews> news_;
  std::vector<Interest::Desk> desks_;
  std::size_t types_told_ = 0;
  ServerCounts counts_;
  double now_ = 0.0;
};

}  // namespace sprawl
