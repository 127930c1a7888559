#include "online/server.hpp"

#include <atomic>

#include "core/jobs.hpp"

namespace sprawl {
namespace {

// What a client may do; docs/limits.md lists them.
constexpr std::size_t longest_message = 16'384;  ///< Bytes.
constexpr std::size_t longest_backlog = 4 << 20;
constexpr double packets_a_second = 150.0;
constexpr double messages_a_second = 30.0;
constexpr double message_bytes_a_second = 16'384.0;
constexpr double seconds_of_burst = 4.0;
constexpr double silent_seconds = 30.0;
constexpr double login_seconds = 60.0;
constexpr double parting_seconds = 1.5;
constexpr double longest_quiet = 0.07;  ///< Seconds in which a gateway sends a client nothing.

net::Allowance allowance_of(double per_second) {
  return {per_second, per_second * seconds_of_burst};
}

}  // namespace

struct Server::Client : Recipient {
  enum class State : std::uint8_t { new_here, greeted, logging_in, playing, parting };

  using Recipient::Recipient;

  [[nodiscard]] bool is_welcomed() const {
    return state == State::playing && channel.has_delivered(awaited);
  }

  net::PeerId peer = 0;
  std::string address;
  bool is_local = false;
  double heard_at = 0.0;
  double deadline = 0.0;  ///< For its present state.
  double sent_at = 0.0;
  State state = State::new_here;
  net::Allowance packets = allowance_of(packets_a_second);
  net::Allowance messages = allowance_of(messages_a_second);
  net::Allowance message_bytes = allowance_of(message_bytes_a_second);
  std::uint64_t awaited = 0;  ///< The mark of its `Welcome`, or of its `Refusal`.
};

Server::Server(Scene& scene, const Ledger& ledger, ServerSettings settings)
    : scene_(scene),
      ledger_(ledger),
      settings_(std::move(settings)),
      desks_(scene.resource<Jobs>().threads()),
      types_told_(ledger.catalogue().types.size()) {}

Server::~Server() = default;

Result<std::unique_ptr<Server>> Server::open(Scene& scene, const Ledger& ledger,
                                             const net::Identity& identity,
                                             ServerSettings settings) {
  const Result<std::shared_ptr<net::DtlsContext>> context = net::DtlsContext::for_server(identity);
  if (!context) {
    return fail("the certificate will not do: {}", context.error().message);
  }
  Result<std::unique_ptr<net::Listener>> listener =
      net::Listener::open(settings.listener, *context);
  SPRAWL_TRY(listener);
  auto server = std::make_unique<Server>(scene, ledger, std::move(settings));
  server->fingerprint_ = (*context)->fingerprint();
  server->listener_ = std::move(*listener);
  return server;
}

Server::Client* Server::find(net::PeerId peer) const {
  const auto found = clients_.find(peer);
  return found != clients_.end() && found->second->state != Client::State::parting
             ? found->second.get()
             : nullptr;
}

void Server::part_with(Client& client, const std::string& reason) {
  if (std::exchange(client.state, Client::State::parting) != Client::State::parting) {
    client.awaited = client.channel.send(net::write_message(net::Refusal{reason}));
    client.deadline = now_ + parting_seconds;
    news_.push_back({client.peer, client.address, client.is_local, net::Refusal{reason}});
  }
}

Result<> Server::hear(Client& client, net::Message message) {
  using State = Client::State;
  if (const auto* hello = std::get_if<net::Hello>(&message);
      hello != nullptr && client.state == State::new_here) {
    if (hello->protocol != net::protocol_version) {
      part_with(client, fmt::format("the server speaks protocol {}, and this client {}: the two "
                                    "need the same version of Sprawl",
                                    net::protocol_version, hello->protocol));
      return {};
    }
    net::Greeting greeting = settings_.greeting;
    if (!client.is_local) {
      greeting.game_folder = greeting.world_folder = "";
    }
    client.channel.send(net::write_message(greeting));
    client.state = State::greeted;
    return {};
  }
  if (const auto* login = std::get_if<net::Login>(&message);
      login != nullptr && client.state == State::greeted &&
      login->kind <= net::Login::Kind::new_account) {
    if (login->content != settings_.greeting.content) {
      part_with(client, fmt::format("the server plays '{}' in the world '{}', and this client's "
                                    "world or prefabs differ from its",
                                    settings_.greeting.game, settings_.greeting.world));
      return {};
    }
    client.state = State::logging_in;
  } else if (client.state != State::playing || !(std::holds_alternative<net::Call>(message) ||
                                                 std::holds_alternative<net::Chat>(message))) {
    return fail("it has sent a message out of turn");
  }
  news_.push_back({client.peer, client.address, client.is_local, std::move(message)});
  return {};
}

Result<> Server::hear(Client& client, net::ByteSpan packet) {
  ++counts_.packets_in;
  counts_.bytes_in += packet.size() + net::packet_overhead;
  if (!client.packets.take(now_)) {
    return fail("it sends too many packets");
  }
  client.heard_at = now_;
  const Result<net::ByteSpan> payload = client.channel.receive(packet, now_);
  SPRAWL_TRY(payload);
  for (const Bytes& bytes : client.channel.take_messages()) {
    Result<net::Message> message = net::read_message(bytes, longest_message);
    SPRAWL_TRY(message);
    const auto* call = std::get_if<net::Call>(&*message);
    const std::size_t size = std::max(bytes.size(), call != nullptr ? call->arguments.size() : 0);
    if (!client.messages.take(now_) ||
        !client.message_bytes.take(now_, static_cast<double>(size))) {
      return fail("it sends too many calls or lines of chat");
    }
    SPRAWL_TRY(client.state != Client::State::parting ? hear(client, std::move(*message))
                                                      : Result<>());
  }
  if (payload->empty() || client.state != Client::State::playing) {
    return {};
  }
  if (!relay) {
    return client.take_inputs(scene_, *payload);
  }
  relay(client.player, *payload);
  return {};
}

void Server::look_after(Client& client) {
  using State = Client::State;
  if (now_ > client.heard_at + silent_seconds) {
    part_with(client, "the client has stopped answering");
  } else if (client.state < State::playing && now_ > client.deadline) {
    part_with(client, "logging in has taken too long");
  } else if (client.channel.backlog() > longest_backlog) {
    part_with(client, "the client cannot keep up with the game's calls");
  }
  if (client.state == State::playing) {
    client.steer(scene_);
  }
}

std::vector<ServerNews> Server::receive(double now) {
  now_ = now;
  const net::Listener::Handlers handlers{
      [&](net::PeerId peer, const std::string& address, bool is_local) {
        Client& client =
            *(clients_[peer] = std::make_unique<Client>(settings_.kilobits, longest_message));
        client.peer = peer;
        client.address = address;
        client.is_local = is_local;
        client.heard_at = now;
        client.deadline = now + login_seconds;
      },
      [&](net::PeerId peer, net::ByteSpan packet) {
        Client& client = *clients_.at(peer);
        if (const Result<> heard = hear(client, packet);
            !heard && client.state != Client::State::parting) {
          ++counts_.rule_breakers;
          part_with(client, fmt::format("the client is dropped: {}", heard.error().message));
        }
      },
      [&](net::PeerId peer) {
        part_with(*clients_.at(peer), "the client has left");
        clients_.erase(peer);
      }};
  listener_->poll(now, handlers);
  std::erase_if(clients_, [&](const auto& entry) {
    Client& client = *entry.second;
    look_after(client);
    const bool is_over = client.state == Client::State::parting &&
                         (now > client.deadline || client.channel.has_delivered(client.awaited));
    if (is_over) {
      listener_->close(client.peer);
    }
    return is_over;
  });
  return std::exchange(news_, {});
}

std::size_t Server::send_to(Client& client, Interest::Desk& desk, Bytes& packet) {
  const Recipient::Terms terms{.game = settings_.game,
                               .has_snapshot = client.is_welcomed() && !relay,
                               .overhead = net::packet_overhead,
                               .now = now_};
  if (!client.write(scene_, ledger_, terms, desk, packet)) {
    return 0;
  }
  client.sent_at = now_;
  listener_->send(client.peer, packet);
  return packet.size() + net::packet_overhead;
}

void Server::pass_on(net::PeerId peer, net::ByteSpan payload) {
  constexpr std::size_t head = 20;  // Bytes of a packet, at most.
  Client* client = find(peer);
  if (client == nullptr || !client->is_welcomed() || payload.size() + head > net::largest_packet) {
    return;
  }
  Bytes packet;
  std::ignore = client->channel.take_fates();
  client->channel.begin_packet(packet, net::largest_packet - head - payload.size(), now_);
  packet.append_range(payload);
  client->sent_at = now_;
  listener_->send(peer, packet);
  ++counts_.packets_out;
  counts_.bytes_out += packet.size() + net::packet_overhead;
}

void Server::send(double now, bool at_once) {
  now_ = now;
  const bool has_new_types = std::exchange(types_told_, ledger_.catalogue().types.size()) !=
                             ledger_.catalogue().types.size();
  std::vector<Client*> due;
  for (const auto& [peer, client] : clients_) {
    if (has_new_types && client->state == Client::State::playing) {
      client->awaited = client->channel.send(net::write_message(ledger_.catalogue()));
    }
    // The first few get each round at once. More take turns, which evens out the ticks.
    const std::uint64_t turn = peer <= 8 ? 0 : peer % net::ticks_a_snapshot;
    if (at_once || (relay ? now > client->sent_at + longest_quiet
                          : scene_.clock().ticks % net::ticks_a_snapshot == turn)) {
      due.push_back(client.get());
    }
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> bytes = 0;
  std::atomic<std::size_t> packets = 0;
  scene_.resource<Jobs>().for_each(
      std::min(desks_.size(), (due.size() + 7) / 8), [&](std::size_t desk) {
        Bytes packet;
        for (std::size_t index = next++; index < due.size(); index = next++) {
          const std::size_t size = send_to(*due[index], desks_[desk], packet);
          bytes += size;
          packets += size > 0 ? 1 : 0;
        }
      });
  counts_.bytes_out += bytes;
  counts_.packets_out += packets;
}

void Server::admit(net::PeerId peer, PlayerId player, StableId record) {
  if (Client* client = find(peer)) {
    client->state = Client::State::playing;
    client->player = player;
    client->record = record;
    if (relay) {
      client->channel.send(net::write_message(net::Relayed{}));
    }
    client->awaited = client->channel.send(net::write_message(net::Welcome{
        std::to_underlying(player), record, settings_.game, settings_.seed, ledger_.catalogue()}));
  }
}

void Server::drop(net::PeerId peer, const std::string& reason) {
  if (Client* client = find(peer)) {
    part_with(*client, reason);
  }
}

void Server::tell(std::span<const net::PeerId> peers, const net::Message& message) {
  const Bytes bytes = net::write_message(message);
  for (const net::PeerId peer : peers) {
    if (Client* client = find(peer)) {
      client->channel.send(bytes);
    }
  }
}

void Server::hide(net::PeerId peer, StableId entity, bool hidden) {
  if (Client* client = find(peer); client != nullptr && hidden) {
    client->interest.hidden.insert(entity);
  } else if (client != nullptr) {
    client->interest.hidden.erase(entity);
  }
}

double Server::round_trip(net::PeerId peer) const {
  const Client* client = find(peer);
  return client != nullptr ? client->channel.round_trip() : 0.0;
}

}  // namespace sprawl
