#include "online/recipient.hpp"

#include "combat/debris.hpp"
#include "combat/hindsight.hpp"
#include "net/dtls.hpp"
#include "replication/own_state.hpp"

namespace sprawl {

Recipient::Recipient(double kilobits, std::size_t longest_message)
    : bandwidth(kilobits * 1000.0 / 8.0, net::largest_packet + net::packet_overhead),
      channel(longest_message) {}

Result<> Recipient::take_inputs(const Scene& scene, net::ByteSpan payload) {
  const Result<net::InputRun> run = net::read_inputs(payload, scene.clock().ticks);
  SPRAWL_TRY(run);
  inputs.add(*run, scene.clock().ticks + 1);
  return {};
}

void Recipient::steer(Scene& scene) {
  if (Player* steered = scene.players().find(player)) {
    steered->input = inputs.take(scene.clock().ticks + 1);
    steered->view_lag = inputs.view_lag();
  }
}

bool Recipient::write(const Scene& scene, const Ledger& ledger, const Terms& terms,
                      Interest::Desk& desk, Bytes& packet) {
  constexpr std::size_t least_snapshot = 260;  // Bytes that messages leave for it.
  for (const net::Channel::Fate& fate : channel.take_fates()) {
    interest.settle(fate);
  }
  const Player* own = scene.players().find(player);
  const bool views = terms.has_snapshot && own != nullptr && ledger.round() > 0;
  const double allowed = bandwidth.left(terms.now) - static_cast<double>(terms.overhead);
  if (allowed < least_snapshot + 40.0) {
    return false;
  }
  const auto room = std::min(static_cast<std::size_t>(allowed), terms.largest);
  const std::uint64_t number = channel.begin_packet(
      packet, views ? std::min(room / 2, room - least_snapshot - 20) : room - 20, terms.now);
  if (views) {
    Bytes exact;
    if (std::optional<OwnState> state = OwnState::of(scene, *own)) {
      state->ticks_later = static_cast<int>(scene.clock().ticks - ledger.tick());
      state->write(exact);
    }
    interest.write(ledger,
                   {std::to_underlying(player),
                    own->focus,
                    {scene.id_of(own->body), record, terms.game},
                    inputs.take_slack(),
                    exact},
                   room - packet.size(), packet, number, desk);
  }
  bandwidth.spend(static_cast<double>(packet.size() + terms.overhead));
  return true;
}

void serve_recipients(Scene& scene, const Ledger& ledger) {
  scene.resource<DebrisSettings>().most_pieces = 0;
  scene.add_resource<Hindsight>(
      [&ledger](Entity root, int ticks) { return ledger.pose_before(root, ticks); });
}

}  // namespace sprawl
