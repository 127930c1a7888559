#include "net/snapshot.hpp"

#include <utility>

namespace sprawl::net {
namespace {

constexpr unsigned kind_bits = 2;
constexpr unsigned number_bits = 3;
static_assert(1U << number_bits == motions_kept);

/// A writer takes the lowest slots first, so a reader need not make room for any far beyond them.
constexpr std::size_t slots_ahead = 8192;

}  // namespace

void SnapshotWriter::begin(std::uint64_t tick, int slack, ByteSpan own, const Motion& anchor,
                           std::size_t slots) {
  tick_ = tick;
  anchor_ = {.place = anchor.place};
  slot_bits_ = std::bit_width(slots);
  record_count_ = 0;
  head_.clear();
  happenings_.clear();
  bits_.clear();
  tails_.clear();
  Writer out{head_};
  out.count(tick);
  out.whole(slack);
  out.blob(own);
  for (const std::int32_t steps : anchor.place) {
    out.whole(steps);
  }
  out.count(slot_bits_);
}

void SnapshotWriter::add_happening(std::uint64_t serial, ByteSpan bytes) {
  Writer out{happenings_};
  out.count(serial);
  out.blob(bytes);
}

void SnapshotWriter::add_motion(RecordKind kind, std::uint32_t slot, std::uint32_t number,
                                const Motion& motion, const Baseline* baseline) {
  // A motion that names itself as its baseline has none.
  const std::uint64_t base = (baseline != nullptr ? baseline->number : number) % motions_kept;
  const std::uint64_t numbers = base << number_bits | number % motions_kept;
  bits_.bits((numbers << kind_bits | std::to_underlying(kind)) << slot_bits_ | slot,
             slot_bits_ + kind_bits + 2 * number_bits);
  write_motion(bits_, motion,
               baseline != nullptr ? baseline->motion.after(tick_ - baseline->tick) : anchor_);
  ++record_count_;
}

void SnapshotWriter::add_removal(std::uint32_t slot) {
  bits_.bits(std::uint64_t{std::to_underlying(RecordKind::removed)} << slot_bits_ | slot,
             slot_bits_ + kind_bits);
  ++record_count_;
}

void SnapshotWriter::finish(Bytes& packet) const {
  Writer out{packet};
  out.raw(head_);
  out.blob(happenings_);
  out.count(record_count_);
  out.blob(bits_.bytes());
  out.raw(tails_);
}

Result<Snapshot> SnapshotReader::read(ByteSpan bytes) {
  Reader in{bytes};
  Snapshot snapshot{.tick = in.count_up_to(std::uint64_t{1} << 48U),
                    .slack = static_cast<std::int16_t>(in.whole())};
  snapshot.own.assign_range(in.blob());
  Motion& anchor = snapshot.anchor;
  for (std::int32_t& steps : anchor.place) {
    steps = static_cast<std::int32_t>(in.whole());
  }
  const auto slot_bits = static_cast<unsigned>(in.count_up_to(std::bit_width(most_slots)));
  Reader happenings{in.blob()};
  while (!happenings.left.empty()) {
    snapshot.happenings.push_back({happenings.count(), {std::from_range, happenings.blob()}});
  }
  const std::uint64_t count = in.count_up_to(4 * bytes.size());
  BitReader bits(in.blob());
  const std::size_t room = std::min<std::size_t>(slots_.size() + count + slots_ahead, most_slots);
  const auto tick = static_cast<std::uint32_t>(snapshot.tick);
  snapshot.records.reserve(count);
  for (std::uint64_t index = 0; index < count && !bits.failed() && !in.failed; ++index) {
    const auto number = static_cast<std::uint32_t>(bits.bits(slot_bits));
    const auto kind = static_cast<RecordKind>(bits.bits(kind_bits));
    if (number >= room) {
      return fail("a snapshot names slot {}, which is past the limit", number);
    }
    slots_.resize(std::max<std::size_t>(slots_.size(), number + 1));
    Slot& slot = slots_[number];
    if (kind == RecordKind::removed) {
      if (slot.id != 0) {
        snapshot.records.push_back({kind, number, std::exchange(slot.id, 0)});
      }
      continue;
    }
    const std::uint64_t cell = bits.bits(number_bits);
    const std::uint64_t base = bits.bits(number_bits);
    slot.motions[cell] = read_motion(
        bits, base == cell ? anchor : slot.motions[base].after(tick - slot.ticks[base]));
    slot.ticks[cell] = tick;
    slot.id = kind == RecordKind::added ? in.plain<StableId>() : slot.id;
    if (slot.id == 0) {
      return fail("a snapshot moves what it has not added");
    }
    Record& record = snapshot.records.emplace_back(kind, number, slot.id, slot.motions[cell]);
    if (kind != RecordKind::moved) {
      record.entries.assign_range(in.blob());
    }
  }
  if (!in.done() || happenings.failed || bits.failed()) {
    return fail("a snapshot is damaged");
  }
  return snapshot;
}

}  // namespace sprawl::net
