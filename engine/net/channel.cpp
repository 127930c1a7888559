#include "net/channel.hpp"

namespace sprawl::net {
namespace {

constexpr std::size_t stream_window = 32'768;  ///< Bytes that may be sent past a gap.
constexpr std::size_t most_flights = 256;
constexpr unsigned acknowledged_bits = 32;

}  // namespace

std::uint64_t Channel::send(ByteSpan message) {
  Bytes framed;
  Writer{framed}.blob(message);
  const std::uint64_t start = delivered_ + outgoing_.size();
  outgoing_.append_range(framed);
  if (unsent_.empty() || unsent_.back().end != start) {
    unsent_.push_back({start, start});
  }
  return unsent_.back().end += framed.size();
}

std::uint64_t Channel::begin_packet(Bytes& packet, std::size_t room, double now) {
  if (flights_.size() == most_flights) {
    settle_oldest(false);
  }
  packet.clear();
  Writer out{packet};
  out.plain(static_cast<std::uint16_t>(++sent_));
  out.plain(static_cast<std::uint16_t>(received_));
  out.plain(received_bits_);
  Range range;
  if (!unsent_.empty() && unsent_.front().start < delivered_ + stream_window) {
    Range& first = unsent_.front();
    range = {first.start, std::min({first.end, first.start + room, delivered_ + stream_window})};
    if (first.start = range.end; first.start == first.end) {
      unsent_.pop_front();
    }
  }
  out.count(range.end - range.start);
  if (range.end > range.start) {
    out.count(range.start);
    const auto at = [&](std::uint64_t offset) {
      return outgoing_.begin() + static_cast<std::ptrdiff_t>(offset - delivered_);
    };
    packet.insert(packet.end(), at(range.start), at(range.end));
  }
  flights_.push_back({now, range});
  return sent_;
}

void Channel::settle_oldest(bool arrived) {
  const Range range = flights_.front().range;
  fates_.push_back({sent_ + 1 - flights_.size(), arrived});
  flights_.pop_front();
  if (range.start == range.end) {
    return;
  }
  if (!arrived) {
    unsent_.insert(std::ranges::upper_bound(unsent_, range.start, {}, &Range::start), range);
    return;
  }
  std::uint64_t open = unsent_.empty() ? delivered_ + outgoing_.size() : unsent_.front().start;
  for (const Flight& flight : flights_) {
    open = flight.range.end > flight.range.start ? std::min(open, flight.range.start) : open;
  }
  outgoing_.erase(outgoing_.begin(),
                  outgoing_.begin() + static_cast<std::ptrdiff_t>(open - delivered_));
  delivered_ = open;
}

void Channel::take_acknowledgements(std::uint64_t newest, std::uint32_t bits, double now) {
  while (!flights_.empty() && sent_ + 1 - flights_.size() <= newest) {
    const std::uint64_t behind = newest - (sent_ + 1 - flights_.size());
    if (behind == 0) {
      const double trip = now - flights_.front().sent_at;
      round_trip_ = round_trip_ == 0.0 ? trip : round_trip_ + (trip - round_trip_) / 8.0;
    }
    settle_oldest(behind < acknowledged_bits && (bits >> behind & 1U) != 0);
  }
}

Result<> Channel::take_part(std::uint64_t start, ByteSpan part) {
  if (start > consumed_ + unbroken_ + stream_window) {
    return fail("it has sent too far ahead");
  }
  for (std::uint64_t offset = start; const std::byte byte : part) {
    if (const std::uint64_t place = offset++ - consumed_; offset > consumed_) {
      incoming_.resize(std::max<std::size_t>(incoming_.size(), place + 1));
      filled_.resize(incoming_.size());
      incoming_[place] = byte;
      filled_[place] = true;
    }
  }
  while (unbroken_ < filled_.size() && filled_[unbroken_]) {
    ++unbroken_;
  }
  ByteSpan left = std::span(incoming_).first(unbroken_);
  for (Reader in{left}; !left.empty(); left = in.left) {
    const std::uint64_t size = in.count();
    if (size > longest_message_ || (in.failed && left.size() > sizeof size)) {
      return fail("it has sent a message of more than {} bytes", longest_message_);
    }
    const ByteSpan message = in.raw(size);
    if (in.failed) {
      break;
    }
    messages_.emplace_back(std::from_range, message);
  }
  const auto taken = static_cast<std::ptrdiff_t>(unbroken_ - left.size());
  incoming_.erase(incoming_.begin(), incoming_.begin() + taken);
  filled_.erase(filled_.begin(), filled_.begin() + taken);
  consumed_ += taken;
  unbroken_ -= taken;
  return {};
}

Result<ByteSpan> Channel::receive(ByteSpan packet, double now) {
  Reader in{packet};
  const std::uint64_t number = widen(in.plain<std::uint16_t>(), received_);
  const std::uint64_t acknowledged = widen(in.plain<std::uint16_t>(), sent_);
  const auto bits = in.plain<std::uint32_t>();
  const std::uint64_t size = in.count();
  const std::uint64_t start = size > 0 ? in.count() : 0;
  const ByteSpan part = in.raw(size);
  if (in.failed) {
    return fail("a packet is cut short");
  }
  const auto advance = static_cast<std::int64_t>(number - received_);
  if (advance <= 0) {
    return ByteSpan();
  }
  if (acknowledged > sent_) {
    return fail("it has acknowledged a packet that was never sent");
  }
  received_ = number;
  received_bits_ =
      (std::cmp_less(advance, acknowledged_bits) ? received_bits_ << advance : 0U) | 1U;
  take_acknowledgements(acknowledged, bits, now);
  if (!part.empty()) {
    SPRAWL_TRY(take_part(start, part));
  }
  return in.left;
}

}  // namespace sprawl::net
