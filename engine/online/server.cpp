#include "online/server.hpp"

#include <atomic>

#include "core/jobs.hpp"
#include "replication/own_state.hpp"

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

constexpr std::size_t least_snapshot = 260;  ///< Bytes that messages leave for it in a packet.

net::Allowance allowance_of(double per_second) {
  return {per_second, per_second * seconds_of_burst};
}

}  // namespace

struct Server::Client {
  enum class State : std::uint8_t { new_here, greeted, logging_in, playing, parting };

  net::PeerId peer = 0;
  std::string address;
  bool is_local = false;
  double heard_at = 0.0;
  double deadline = 0.0;  ///< For its present state.
  net::Allowance bandwidth;
  State state = State::new_here;
  net::Allowance packets = allowance_of(packets_a_second);
  net::Allowance messages = allowance_of(messages_a_second);
  net::Allowance message_bytes = allowance_of(message_bytes_a_second);
  net::Channel channel{longest_message};
  Interest interest{&channel};
  net::InputQueue inputs;
  PlayerId player{};
  StableId record = 0;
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
  if (!payload->empty() && client.state == Client::State::playing) {
    const Result<net::InputRun> run = net::read_inputs(*payload, scene_.clock().ticks);
    SPRAWL_TRY(run);
    client.inputs.add(*run, scene_.clock().ticks + 1);
  }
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
  if (Player* player =
          client.state == State::playing ? scene_.players().find(client.player) : nullptr) {
    player->input = client.inputs.take(scene_.clock().ticks + 1);
    player->view_lag = client.inputs.view_lag();
  }
}

std::vector<ServerNews> Server::receive(double now) {
  now_ = now;
  const double bytes_a_second = settings_.kilobits * 1000.0 / 8.0;
  const net::Listener::Handlers handlers{
      [&](net::PeerId peer, const std::string& address, bool is_local) {
        clients_[peer] = std::make_unique<Client>(
            peer, address, is_local, now, now + login_seconds,
            net::Allowance(bytes_a_second, net::largest_packet + net::packet_overhead));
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
  for (const net::Channel::Fate& fate : client.channel.take_fates()) {
    client.interest.settle(fate);
  }
  const Player* player = scene_.players().find(client.player);
  const bool views = client.state == Client::State::playing && player != nullptr &&
                     client.channel.has_delivered(client.awaited) && ledger_.round() > 0;
  const double allowed = client.bandwidth.left(now_) - net::packet_overhead;
  if (allowed < least_snapshot + 40.0) {
    return 0;
  }
  const auto room = std::min(static_cast<std::size_t>(allowed), net::largest_packet);
  const std::uint64_t number = client.channel.begin_packet(
      packet, views ? std::min(room / 2, room - least_snapshot - 20) : room - 20, now_);
  if (views) {
    Bytes own;
    if (std::optional<OwnState> state = OwnState::of(scene_, *player)) {
      state->ticks_later = static_cast<int>(scene_.clock().ticks - ledger_.tick());
      state->write(own);
    }
    client.interest.write(ledger_,
                          {std::to_underlying(client.player),
                           player->focus,
                           {scene_.id_of(player->body), client.record, settings_.game},
                           client.inputs.take_slack(),
                           own},
                          room - packet.size(), packet, number, desk);
  }
  client.bandwidth.spend(static_cast<double>(packet.size() + net::packet_overhead));
  listener_->send(client.peer, packet);
  return packet.size() + net::packet_overhead;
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
    if (at_once || scene_.clock().ticks % net::ticks_a_snapshot == turn) {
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
