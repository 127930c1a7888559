// Both kinds of socket. They share a file since Asio is slow to compile.
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>

#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <unordered_map>

#include "net/allowance.hpp"
#include "net/dialler.hpp"
#include "net/listener.hpp"

namespace sprawl::net {
namespace {

using asio::ip::udp;
using Datagram = std::array<std::byte, 1500>;

constexpr int socket_buffer = 4 << 20;  ///< Bytes, if the system allows.
constexpr std::size_t most_bytes_waiting = 16 << 20;
constexpr double handshake_seconds = 20.0;
constexpr std::size_t most_handshakes = 512;   ///< At once.
constexpr double handshakes_a_second = 300.0;  ///< Each takes a third of a millisecond.
constexpr double hellos_a_second = 20'000.0;   ///< From strangers, with or without a cookie.

asio::ip::address unmapped(const asio::ip::address& address) {
  return address.is_v6() && address.to_v6().is_v4_mapped()
             ? make_address_v4(asio::ip::v4_mapped, address.to_v6())
             : address;
}

}  // namespace

struct Listener::Parts {
  struct Peer {
    udp::endpoint endpoint;
    std::unique_ptr<Dtls> dtls;
    double since = 0.0;
  };
  struct Arrivals {
    std::vector<std::pair<udp::endpoint, std::size_t>> senders;  ///< With each one's size.
    Bytes bytes;
  };

  Dtls::Sink sink_to(const udp::endpoint& endpoint) {
    return [this, endpoint](ByteSpan datagram) {
      std::error_code lost;
      socket.send_to(asio::buffer(datagram.data(), datagram.size()), endpoint, 0, lost);
    };
  }

  /// The caller holds `draining`.
  void drain() {
    Datagram datagram;
    udp::endpoint sender;
    for (std::error_code error; waiting.bytes.size() < most_bytes_waiting;) {
      const std::size_t size = socket.receive_from(asio::buffer(datagram), sender, 0, error);
      if (error) {
        break;
      }
      waiting.senders.emplace_back(sender, size);
      waiting.bytes.append_range(std::span(datagram).first(size));
    }
  }

  void greet(const udp::endpoint& sender, ByteSpan datagram, double now) {
    const asio::ip::address address = unmapped(sender.address());
    const auto known = from_address.find(address);
    if (!hellos.take(now) || handshakes.left(now) < 1.0 || peers.size() >= settings.most_peers ||
        shaking.size() >= most_handshakes ||
        (!address.is_loopback() && known != from_address.end() &&
         known->second >= settings.most_from_one_address)) {
      return;
    }
    doorman = doorman ? std::move(doorman) : std::make_unique<Dtls>(context, nullptr);
    doorman->send_through(sink_to(sender));
    if (doorman->admits(datagram, fmt::format("{} {}", address.to_string(), sender.port()))) {
      handshakes.spend(1.0);
      peers[++last_id] = {sender, std::move(doorman), now};
      ids[sender] = last_id;
      shaking.insert(last_id);
      ++from_address[address];
    }
  }

  void hear(PeerId id, ByteSpan datagram, const Handlers& handlers) {
    const Peer& peer = peers.at(id);
    const auto open_once = [&] {
      if (peer.dtls->is_secure() && shaking.erase(id) > 0) {
        const asio::ip::address address = unmapped(peer.endpoint.address());
        handlers.opened(id, address.to_string(), address.is_loopback());
      }
    };
    const Result<> heard = peer.dtls->receive(datagram, [&](ByteSpan packet) {
      open_once();
      handlers.received(id, packet);
    });
    open_once();
    if (!heard) {
      if (!shaking.contains(id)) {
        handlers.closed(id);
      }
      forget(id);
    }
  }

  void forget(PeerId id) {
    const udp::endpoint endpoint = peers.extract(id).mapped().endpoint;
    ids.erase(endpoint);
    shaking.erase(id);
    if (const asio::ip::address address = unmapped(endpoint.address());
        --from_address[address] == 0) {
      from_address.erase(address);
    }
  }

  Settings settings;
  std::shared_ptr<DtlsContext> context;
  asio::io_context io;
  udp::socket socket{io};
  std::unique_ptr<Dtls> doorman;  ///< Hears all strangers, and stays with the first it admits.
  Allowance hellos{hellos_a_second, hellos_a_second / 20};
  Allowance handshakes{handshakes_a_second, handshakes_a_second / 10};
  PeerId last_id = 0;
  std::unordered_map<PeerId, Peer> peers;
  std::unordered_map<udp::endpoint, PeerId> ids;
  std::map<asio::ip::address, std::size_t> from_address;
  std::set<PeerId> shaking;  ///< Those whose handshakes have not ended.
  std::mutex draining;
  Arrivals waiting;
  Arrivals taken;
  std::jthread drainer;  ///< Keeps a long tick from overflowing the system's buffer.
};

Result<std::unique_ptr<Listener>> Listener::open(const Settings& settings,
                                                 std::shared_ptr<DtlsContext> context) {
  auto parts = std::make_unique<Parts>(settings, std::move(context));
  std::error_code error;
  const udp::endpoint endpoint(asio::ip::make_address(settings.address, error), settings.port);
  if (error) {
    return fail("'{}' is no IP address", settings.address);
  }
  udp::socket& socket = parts->socket;
  if (!socket.open(endpoint.protocol(), error)) {
    std::error_code optional;
    std::ignore = socket.set_option(asio::ip::v6_only(false), optional);
    std::ignore = socket.set_option(udp::socket::receive_buffer_size(socket_buffer), optional);
    std::ignore = socket.set_option(udp::socket::send_buffer_size(socket_buffer), optional);
  }
  if (error || socket.bind(endpoint, error) || socket.non_blocking(true, error)) {
    return fail("cannot use UDP port {} of {}: {}", settings.port, settings.address,
                error.message());
  }
  parts->drainer = std::jthread([&self = *parts](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(8));
      const std::scoped_lock lock(self.draining);
      self.drain();
    }
  });
  return std::make_unique<Listener>(std::move(parts));
}

Listener::Listener(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Listener::~Listener() = default;

void Listener::poll(double now, const Handlers& handlers) {
  Parts& self = *parts_;
  self.taken.senders.clear();
  self.taken.bytes.clear();
  {
    const std::scoped_lock lock(self.draining);
    self.drain();
    std::swap(self.taken, self.waiting);
  }
  Reader arrived{self.taken.bytes};
  for (const auto& [sender, size] : self.taken.senders) {
    if (const auto known = self.ids.find(sender); known != self.ids.end()) {
      self.hear(known->second, arrived.raw(size), handlers);
    } else {
      self.greet(sender, arrived.raw(size), now);
    }
  }
  for (const PeerId id : std::vector(std::from_range, self.shaking)) {
    if (const Parts::Peer& peer = self.peers.at(id);
        now > peer.since + handshake_seconds || !peer.dtls->keep_up()) {
      self.forget(id);
    }
  }
}

void Listener::send(PeerId peer, ByteSpan packet) {
  if (const auto found = parts_->peers.find(peer); found != parts_->peers.end()) {
    found->second.dtls->send(packet);
  }
}

void Listener::close(PeerId peer) {
  if (const auto found = parts_->peers.find(peer); found != parts_->peers.end()) {
    found->second.dtls->close();
    parts_->forget(peer);
  }
}

std::uint16_t Listener::port() const {
  return parts_->socket.local_endpoint().port();
}

struct Exchange {
  asio::io_context io;
  std::shared_ptr<DtlsContext> context = DtlsContext::for_client();
};

std::shared_ptr<Exchange> make_exchange() {
  return std::make_shared<Exchange>();
}

struct Dialler::Parts {
  std::shared_ptr<Exchange> exchange;
  udp::socket socket{exchange->io};
  udp::endpoint server;
  std::error_code unsent;  ///< A send may be the one to learn that the last was turned away.
  std::uint64_t bytes_received = 0;
  Dtls dtls{exchange->context, [this](ByteSpan datagram) {
              socket.send(asio::buffer(datagram.data(), datagram.size()), 0, unsent);
            }};
};

Result<std::unique_ptr<Dialler>> Dialler::open(std::shared_ptr<Exchange> exchange,
                                               const std::string& host, std::uint16_t port) {
  auto parts = std::make_unique<Parts>(std::move(exchange));
  std::error_code error;
  const auto found =
      udp::resolver(parts->exchange->io)
          .resolve(host, std::to_string(port), udp::resolver::numeric_service, error);
  if (error || found.empty()) {
    return fail("the name '{}' is unknown: {}", host, error.message());
  }
  // A server listens on IPv4 unless it is told otherwise.
  const auto old_kind = std::find_if(found.begin(), found.end(), [](const auto& entry) {
    return entry.endpoint().address().is_v4();
  });
  parts->server = (old_kind != found.end() ? old_kind : found.begin())->endpoint();
  if (parts->socket.connect(parts->server, error) || parts->socket.non_blocking(true, error)) {
    return fail("cannot open a socket: {}", error.message());
  }
  return std::make_unique<Dialler>(std::move(parts));
}

Dialler::Dialler(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Dialler::~Dialler() {
  parts_->dtls.close();
}

Result<> Dialler::poll(const Dtls::Sink& take) {
  constexpr std::size_t headers = 28;  // Bytes, of IPv4 and UDP.
  Datagram datagram;
  std::error_code error;
  while (true) {
    const std::size_t size = parts_->socket.receive(asio::buffer(datagram), 0, error);
    if (error) {
      break;
    }
    parts_->bytes_received += size + headers + (parts_->server.address().is_v6() ? 20 : 0);
    SPRAWL_TRY(parts_->dtls.receive(std::span(datagram).first(size), take));
  }
  // Anyone can forge that report, so it ends only a connection that has not begun.
  const auto refused = asio::error::connection_refused;
  if ((error == refused || parts_->unsent == refused) && !parts_->dtls.is_secure()) {
    return fail("no server is on that port");
  }
  return parts_->dtls.keep_up();
}

Dtls& Dialler::dtls() {
  return parts_->dtls;
}

bool Dialler::is_local() const {
  return unmapped(parts_->server.address()).is_loopback();
}

std::uint64_t Dialler::bytes_received() const {
  return parts_->bytes_received;
}

}  // namespace sprawl::net
