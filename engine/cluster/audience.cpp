#include "cluster/audience.hpp"

#include "net/dtls.hpp"
#include "net/leg.hpp"
#include "net/messages.hpp"

namespace sprawl {
namespace {

// Bytes.
constexpr std::size_t largest_relayed = 1000;  ///< The rest is for the gateway's own messages.
constexpr std::size_t wrapping = 24;           ///< The gateway's head, and the leg's.

}  // namespace

Audience::Audience(Scene& scene, const Ledger& ledger, StableId game, double kilobits)
    : scene_(scene),
      ledger_(ledger),
      game_(game),
      kilobits_(kilobits),
      usual_types_(ledger.catalogue().types.size()) {
  serve_recipients(scene, ledger);
}

void Audience::open(PlayerId player, StableId record, std::string gateway, std::uint64_t leg,
                    net::ByteSpan inputs) {
  members_.erase(player);
  Member& member = members_.try_emplace(player, kilobits_, 0).first->second;
  member.player = player;
  member.record = record;
  member.gateway = std::move(gateway);
  member.leg = leg;
  member.opened = ledger_.round();
  member.types_told = usual_types_;
  member.inputs = from_bytes<net::InputQueue>(inputs).value_or(net::InputQueue());
}

Bytes Audience::close(PlayerId player) {
  const auto member = members_.extract(player);
  return member.empty() ? Bytes() : to_bytes(member.mapped().inputs);
}

/// What a client has spoilt harms only its own view, so it is passed over.
void Audience::hear(net::ByteSpan batch, double now) {
  for (net::Reader in{batch}; !in.left.empty();) {
    const auto found = members_.find(static_cast<PlayerId>(in.count()));
    net::Reader payload{in.blob()};
    const std::uint64_t leg = payload.count();
    const net::ByteSpan packet = payload.blob();
    if (found == members_.end() || payload.failed) {
      continue;
    }
    Member& member = found->second;
    if (leg == member.leg) {
      std::ignore = member.channel.receive(packet, now);
      std::ignore = member.channel.take_messages();
    }
    if (!payload.left.empty()) {
      std::ignore = member.take_inputs(scene_, payload.left);
    }
  }
}

void Audience::steer() {
  for (auto& [player, member] : members_) {
    member.steer(scene_);
  }
}

std::map<std::string, Bytes> Audience::send(double now) {
  std::map<std::string, Bytes> batches;
  Bytes packet;
  Bytes payload;
  for (auto& [player, member] : members_) {
    if (const std::size_t types = ledger_.catalogue().types.size();
        std::exchange(member.types_told, types) != types) {
      member.awaited = member.channel.send(net::write_message(ledger_.catalogue()));
    }
    // The first packet goes at once, since it brings the player's inputs here.
    const std::uint64_t turn =
        members_.size() <= 8 ? 0 : std::to_underlying(player) % net::ticks_a_snapshot;
    const bool is_due = !std::exchange(member.has_begun, true) ||
                        scene_.clock().ticks % net::ticks_a_snapshot == turn;
    const Recipient::Terms terms{
        game_, ledger_.round() > member.opened && member.channel.has_delivered(member.awaited),
        largest_relayed, net::packet_overhead + wrapping, now};
    if (is_due && member.write(scene_, ledger_, terms, desk_, packet)) {
      payload.clear();
      net::Writer wrapped{payload};
      net::Leg{member.leg, scene_.origin()}.write(wrapped);
      wrapped.raw(packet);
      net::Writer out{batches[member.gateway]};
      out.count(std::to_underlying(player));
      out.blob(payload);
    }
  }
  return batches;
}

void Audience::hide(PlayerId player, StableId entity, bool hidden) {
  if (const auto member = members_.find(player); member != members_.end() && hidden) {
    member->second.interest.hidden.insert(entity);
  } else if (member != members_.end()) {
    member->second.interest.hidden.erase(entity);
  }
}

double Audience::round_trip(PlayerId player) const {
  const auto member = members_.find(player);
  return member != members_.end() ? member->second.channel.round_trip() : 0.0;
}

}  // namespace sprawl
