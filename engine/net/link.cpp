#include "net/link.hpp"

namespace sprawl::net {
namespace {

constexpr std::size_t longest_from_server = 16 << 20;  ///< Bytes in a message.
constexpr std::size_t room_for_messages = 900;         ///< Bytes in a packet.
// Seconds.
constexpr double patience = 15.0;
constexpr double longest_pause = 0.1;

}  // namespace

Link::Link(std::unique_ptr<Dialler> dialler, const LinkQuality& quality, const Hello& hello)
    : dialler_(std::move(dialler)),
      is_local_(dialler_->is_local()),
      up_(quality, 0),
      down_(quality, 1),
      channel_(longest_from_server) {
  send(hello);
}

void Link::close(std::string reason) {
  ending_ = ending_.value_or(std::move(reason));
  dialler_.reset();
}

Result<> Link::take_message(Message message) {
  if (auto* refusal = std::get_if<Refusal>(&message)) {
    return std::unexpected(Error{std::move(refusal->reason)});
  }
  if (auto* greeting = std::get_if<Greeting>(&message)) {
    greeting_ = std::move(*greeting);
  } else if (auto* welcome = std::get_if<Welcome>(&message)) {
    welcome_ = std::move(*welcome);
  } else if (const auto* bulk = std::get_if<Bulk>(&message)) {
    return take_snapshot(bulk->snapshot);
  } else if (std::holds_alternative<Relayed>(message)) {
    is_relayed_ = true;
  } else {
    messages_.push_back(std::move(message));
  }
  return {};
}

Result<> Link::take_snapshot(ByteSpan bytes) {
  Result<Snapshot> snapshot = reader_.read(bytes);
  SPRAWL_TRY(snapshot);
  snapshot->source = legs_;
  snapshot->origin = leg_channel_ ? std::optional(leg_.origin) : std::nullopt;
  snapshots_.push_back(std::move(*snapshot));
  return {};
}

Result<ByteSpan> Link::take_from(Channel& channel, ByteSpan packet, double now) {
  Result<ByteSpan> payload = channel.receive(packet, now);
  SPRAWL_TRY(payload);
  std::ignore = channel.take_fates();
  for (const Bytes& bytes : channel.take_messages()) {
    SPRAWL_TRY(read_message(bytes, longest_from_server).and_then([&](Message&& message) {
      return take_message(std::move(message));
    }));
  }
  return payload;
}

Result<ByteSpan> Link::unwrap(ByteSpan payload, double now) {
  Reader in{payload};
  const Leg leg = Leg::read(in);
  if (in.failed || leg.number < leg_.number) {
    return ByteSpan();
  }
  if (leg.number > leg_.number || !leg_channel_) {
    leg_ = leg;
    leg_channel_.emplace(longest_from_server);
    reader_ = {};
    ++legs_;
  }
  return take_from(*leg_channel_, in.left, now);
}

Result<> Link::take_packet(ByteSpan packet, double now) {
  heard_at_ = now;
  Result<ByteSpan> payload = take_from(channel_, packet, now);
  if (payload && is_relayed_) {
    payload = unwrap(*payload, now);
  }
  SPRAWL_TRY(payload);
  if (!payload->empty()) {
    SPRAWL_TRY(take_snapshot(*payload));
    inputs_.hear(snapshots_.back().tick, snapshots_.back().slack, round_trip());
  }
  return {};
}

void Link::poll(double now) {
  if (!dialler_) {
    return;
  }
  heard_at_ = heard_at_.value_or(now);
  const Result<> polled = dialler_->poll([&](ByteSpan packet) { down_.add(packet, now); });
  bytes_received_ = dialler_->bytes_received();
  Result<> heard;
  // A server's last words come just before it closes.
  down_.deliver(polled ? now : INFINITY,
                [&](ByteSpan packet) { heard = heard ? take_packet(packet, now) : heard; });
  if (!heard || !polled) {
    close((heard ? polled : heard).error().message);
  } else if (now > *heard_at_ + patience) {
    close(greeting_ ? "the server has stopped answering" : "no server answers");
  } else if (dialler_->dtls().is_secure()) {
    fingerprint_ = fingerprint_.empty() ? dialler_->dtls().fingerprint() : fingerprint_;
    if (now >= sent_at_ + longest_pause || (channel_.has_unsent() && !welcome_)) {
      flush(now, view_lag_);
    }
    up_.deliver(now, [&](ByteSpan packet) { dialler_->dtls().send(packet); });
  }
}

void Link::flush(double now, int view_lag) {
  if (!dialler_ || !dialler_->dtls().is_secure()) {
    return;
  }
  Bytes packet;
  channel_.begin_packet(packet, room_for_messages, now);
  view_lag_ = view_lag;
  if (leg_channel_) {
    Bytes inner;
    leg_channel_->begin_packet(inner, 0, now);
    Writer out{packet};
    out.count(leg_.number);
    out.blob(inner);
  }
  if (const InputRun run = inputs_.latest(view_lag); !run.inputs.empty()) {
    write_inputs(packet, run);
  }
  sent_at_ = now;
  up_.add(packet, now);
  up_.deliver(now, [&](ByteSpan due) { dialler_->dtls().send(due); });
}

}  // namespace sprawl::net
