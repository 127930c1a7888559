#include "replication/interest.hpp"

#include <hwy/highway.h>

#include "net/messages.hpp"

namespace sprawl {
namespace {

using net::RecordKind;

// A tree's urgency is its weight, times its drift since it was last sent, times the rounds since.
constexpr float least_urgency = 0.008F;
constexpr float nearness =
    15.0F;  ///< Metres. A weight is the inverse square of distance plus this.
constexpr float players_share = 8.0F;
constexpr float weight_everywhere = 1.0F / (150.0F * 150.0F);
constexpr float weight_in_replays = 1.0F / (50.0F * 50.0F);
constexpr std::uint32_t drift_of_news = 3000;
constexpr std::uint32_t drift_of_a_loss = 600;

constexpr float hysteresis = 30.0F;  ///< Metres past its reach, within which a tree stays known.
constexpr std::uint32_t rounds_between_looks = 20;
constexpr std::size_t most_arrivals = 2000;  ///< With more, a look round is quicker.
constexpr std::size_t fetched_ahead = 12;
constexpr std::size_t watches_at_once = 8;  ///< Unused ones fill the last group.
constexpr std::size_t most_known = 16'384;

// Bytes.
constexpr std::size_t largest_record = 16 + 8 + 2;  ///< But for its entries, and for a rare leap.
constexpr std::size_t bulky = 300;                  ///< Of entries.
constexpr std::size_t bulk_backlog = 2000;          ///< Above which no more is started.

}  // namespace

/// Zero if the client should not know of it.
float Interest::weight_of(const Ledger& ledger, const TreeGrid::Item& item, float slack) const {
  const float distance = glm::distance(item.place, focus_);
  if (item.reach < 0.0F ||
      (channel_ != nullptr ? distance > item.reach + slack : admits && !admits(item, slack)) ||
      (!hidden_trees_.empty() && std::ranges::binary_search(hidden_trees_, item.tree))) {
    return 0.0F;
  }
  if (item.tree == vital_[0] || item.tree == vital_[1] || item.tree == vital_[2]) {
    return 1.0F;
  }
  const float near = 1.0F / ((distance + nearness) * (distance + nearness));
  if (item.reach == Ledger::everywhere) {
    return weight_everywhere;
  }
  return (channel_ != nullptr ? near : weight_in_replays) *
         (ledger.trees()[item.tree].is_players ? players_share : 1.0F);
}

void Interest::add(const Ledger& ledger, std::uint32_t tree, float weight) {
  if (unused_.empty()) {
    if (slots_.size() >= (channel_ != nullptr && weight < 1.0F ? most_known : net::most_slots)) {
      return;
    }
    unused_.push_back(slots_.size());
    slots_.emplace_back();
    watches_.resize((slots_.size() + watches_at_once - 1) / watches_at_once * watches_at_once);
  }
  const std::uint32_t slot = unused_.back();
  unused_.pop_back();
  slots_[slot] = {.serial = ledger.trees()[tree].serial,
                  .weight = weight,
                  .state = State::unsent,
                  .is_wanted = true};
  watches_[slot] = {tree, ledger.drifts()[tree] - drift_of_news, ledger.round() - 1, weight};
}

void Interest::release(std::uint32_t slot) {
  slots_[slot] = {};
  watches_[slot] = {};
  unused_.push_back(slot);
}

void Interest::let_go(std::uint32_t slot) {
  Slot& kept = slots_[slot];
  kept.is_wanted = false;
  if (kept.sends == 0) {
    release(slot);
  } else if (kept.state != State::waiting) {
    kept.state = State::leaving;
    watches_[slot] = {Ledger::no_tree, 0 - drift_of_news, watches_[slot].round, 1.0F};
  }
}

void Interest::look_round(const Ledger& ledger, Desk& desk) {
  looked_from_ = focus_;
  desk.slot_of.resize(ledger.trees().size());
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (index + fetched_ahead < watches_.size()) {
      __builtin_prefetch(&ledger.trees()[watches_[index + fetched_ahead].tree]);
      __builtin_prefetch(&ledger.places()[watches_[index + fetched_ahead].tree]);
    }
    Slot& slot = slots_[index];
    if (!slot.is_wanted) {
      continue;
    }
    const std::uint32_t tree = watches_[index].tree;
    slot.weight = ledger.trees()[tree].serial == slot.serial
                      ? weight_of(ledger, ledger.places()[tree], hysteresis)
                      : 0.0F;
    if (slot.weight == 0.0F) {
      let_go(index);
    } else {
      desk.slot_of[tree] = index + 1;
      watches_[index].weight = slot.state == State::waiting ? 0.0F : slot.weight;
    }
  }
  const auto consider = [&](const TreeGrid::Item& item) {
    if (const float weight = desk.slot_of[item.tree] == 0 ? weight_of(ledger, item, 0.0F) : 0.0F;
        weight > 0.0F) {
      add(ledger, item.tree, weight);
    }
  };
  if (channel_ == nullptr) {
    std::ranges::for_each(ledger.places(), consider);
  } else {
    ledger.grid().visit_near(focus_, ledger.radius(), consider);
    for (const std::uint32_t tree : ledger.those_everywhere()) {
      consider(ledger.places()[tree]);
    }
  }
  for (const Watch& watch : watches_) {
    desk.slot_of[watch.tree] = 0;
  }
}

void Interest::follow(const Ledger& ledger, const Outlook& outlook, Desk& desk) {
  focus_ = from_above(outlook.focus);
  std::array<std::uint32_t, 3> vital{};
  std::ranges::transform(outlook.vital, vital.begin(),
                         [&](StableId id) { return ledger.tree_holding(id); });
  std::vector<std::uint32_t> unseen;
  for (const StableId id : hidden) {
    if (const std::uint32_t tree = ledger.tree_holding(id); !std::ranges::contains(vital, tree)) {
      unseen.push_back(tree);
    }
  }
  std::ranges::sort(unseen);
  const bool is_due = std::exchange(round_, ledger.round()) + 1 != ledger.round() ||
                      (round_ + outlook.player) % rounds_between_looks == 0 || vital != vital_ ||
                      unseen != hidden_trees_ || glm::distance(focus_, looked_from_) > hysteresis ||
                      ledger.arrivals().size() > (channel_ != nullptr ? most_arrivals : 0);
  vital_ = vital;
  hidden_trees_ = std::move(unseen);
  if (is_due) {
    look_round(ledger, desk);
    return;
  }
  for (const std::uint32_t tree : ledger.arrivals()) {
    const float weight = weight_of(ledger, ledger.places()[tree], 0.0F);
    const auto is_it = [&](const Watch& watch) {
      const Slot* slot = watch.tree == tree ? &slots_[&watch - watches_.data()] : nullptr;
      return slot != nullptr && slot->is_wanted && slot->serial == ledger.trees()[tree].serial;
    };
    if (weight > 0.0F && std::ranges::none_of(watches_, is_it)) {
      add(ledger, tree, weight);
    }
  }
}

void Interest::write_happenings(const Ledger& ledger, std::size_t room, Desk& desk) const {
  constexpr double repeat = 1e4;  // Metres, by which one that has been sent before seems further.
  desk.happenings.clear();
  std::uint64_t newest = 0;
  for (const Ledger::Happening& one : ledger.happenings()) {
    newest = std::max(newest, one.serial);
    const double distance = glm::distance(Vec2(one.place), focus_);
    const float reach = std::min(one.reach, 2.0F * ledger.radius());
    if ((admits ? !one.is_foreign && admits({.place = one.place, .reach = reach}, 0.0F)
                : channel_ == nullptr || distance <= reach) &&
        (hidden_trees_.empty() ||
         !std::ranges::binary_search(hidden_trees_, ledger.tree_holding(one.subject)))) {
      desk.happenings.emplace_back(distance + (one.serial < newest ? repeat : 0.0), &one);
    }
  }
  std::ranges::sort(desk.happenings);
  for (const auto& [distance, one] : desk.happenings) {
    if (desk.writer.size() + one->bytes.size() + sizeof one->serial <= room) {
      desk.writer.add_happening(one->serial, one->bytes);
    }
  }
}

/// Sorts by the leading bits of each urgency, which is near enough and takes two passes.
void Interest::rank(const Ledger& ledger, Desk& desk) const {
  constexpr unsigned slot_bits = 24;
  constexpr std::uint32_t grades = 128;
  constexpr unsigned dropped_bits = 21;
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::FixedTag<std::uint32_t, watches_at_once> words;
  const hn::RebindToSigned<decltype(words)> wholes;
  const hn::RebindToFloat<decltype(words)> floats;
  const auto word = [&](std::uint32_t value) { return hn::Set(words, value); };
  const auto since = [&](auto now, auto then) {
    const auto gap = hn::Min(hn::Sub(now, then), word(std::numeric_limits<std::int32_t>::max()));
    return hn::ConvertTo(floats, hn::BitCast(wholes, gap));
  };
  desk.candidates.resize(watches_.size() + watches_at_once);
  std::size_t count = 0;
  for (std::uint32_t slot = 0; slot < watches_.size(); slot += watches_at_once) {
    constexpr std::size_t watches_ahead = 128;
    __builtin_prefetch(&watches_[std::min(slot + watches_ahead, watches_.size() - 1)]);
    auto tree = hn::Zero(words);
    auto drift = tree;
    auto round = tree;
    auto weight = tree;
    hn::LoadInterleaved4(words, &watches_[slot].tree, tree, drift, round, weight);
    const auto now = hn::GatherIndex(words, ledger.drifts().data(), hn::BitCast(wholes, tree));
    const auto urgency = hn::Mul(hn::Mul(hn::BitCast(floats, weight), since(now, drift)),
                                 since(word(round_), round));
    const auto above = hn::ShiftRight<dropped_bits>(
        hn::Sub(hn::BitCast(words, urgency), word(std::bit_cast<std::uint32_t>(least_urgency))));
    const auto grade = hn::Sub(word(grades - 1), hn::Min(above, word(grades - 1)));
    count +=
        hn::CompressStore(hn::Or(hn::ShiftLeft<slot_bits>(grade), hn::Iota(words, slot)),
                          hn::RebindMask(words, hn::Ge(urgency, hn::Set(floats, least_urgency))),
                          words, &desk.candidates[count]);
  }
  const std::span candidates = std::span(desk.candidates).first(count);
  std::array<std::uint32_t, grades + 1> starts{};
  for (const std::uint32_t candidate : candidates) {
    ++starts[(candidate >> slot_bits) + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  desk.ranked.resize(count);
  for (const std::uint32_t candidate : candidates) {
    const std::uint32_t slot = candidate & ((1U << slot_bits) - 1);
    desk.ranked[starts[candidate >> slot_bits]++] = slot;
  }
}

void Interest::write_record(const Ledger& ledger, std::uint32_t index, std::uint32_t player,
                            std::size_t room, Desk& desk, std::vector<Sent>& sent) {
  Slot& slot = slots_[index];
  Watch& watch = watches_[index];
  const Ledger::Tree& tree = ledger.trees()[watch.tree];
  if (slot.is_wanted && tree.serial != slot.serial) {
    let_go(index);
  }
  if (slot.state == State::leaving) {
    desk.writer.add_removal(index);
    sent.push_back({index, RecordKind::removed});
    slot.state = State::left;
    watch.weight = 0.0F;
  }
  if (!slot.is_wanted) {
    return;
  }
  desk.entries.clear();
  if (tree.described > slot.described) {
    ledger.write_entries(watch.tree, desk.entries, slot.described, player);
  }
  const bool in_bulk = channel_ != nullptr && desk.entries.size() > bulky;
  if (in_bulk ? channel_->backlog() > bulk_backlog
              : desk.writer.size() + largest_record + desk.entries.size() > room) {
    return;
  }
  const RecordKind kind = slot.state == State::unsent ? RecordKind::added
                          : desk.entries.empty()      ? RecordKind::moved
                                                      : RecordKind::changed;
  const Sent record{index,
                    kind,
                    in_bulk || kind == RecordKind::added,
                    round_,
                    {tree.motion, ++slot.sends, ledger.tick()}};
  const auto write_to = [&](net::SnapshotWriter& writer) {
    const bool has_baseline =
        slot.described > 0 && slot.sends - slot.baseline.number < net::motions_kept;
    writer.add_motion(kind, index, slot.sends, tree.motion,
                      has_baseline ? &slot.baseline : nullptr);
    if (kind == RecordKind::added) {
      writer.add_id(tree.id);
    }
    if (kind != RecordKind::moved) {
      writer.add_entries(desk.entries);
    }
  };
  watch = {watch.tree, ledger.drifts()[watch.tree], round_,
           record.is_awaited ? 0.0F : watch.weight};
  slot.state = record.is_awaited ? State::waiting : slot.state;
  if (in_bulk) {
    net::SnapshotWriter alone;
    alone.begin(ledger.tick(), 0, {}, tree.motion, slots_.size());
    write_to(alone);
    net::Bulk bulk;
    alone.finish(bulk.snapshot);
    bulks_.emplace_back(channel_->send(net::write_message(bulk)), record);
  } else {
    write_to(desk.writer);
    sent.push_back(record);
  }
}

void Interest::write(const Ledger& ledger, const Outlook& outlook, std::size_t room, Bytes& packet,
                     std::uint64_t number, Desk& desk) {
  for (; !bulks_.empty() && channel_->has_delivered(bulks_.front().first); bulks_.pop_front()) {
    settle(bulks_.front().second, true);
  }
  follow(ledger, outlook, desk);
  desk.writer.begin(ledger.tick(), outlook.slack, outlook.own,
                    net::Motion::of(outlook.focus, no_rotation, {}), slots_.size());
  write_happenings(ledger, room / 2, desk);
  rank(ledger, desk);
  std::vector<Sent>& sent = flights_.emplace_back(number, std::vector<Sent>()).second;
  sent.reserve(std::min(desk.ranked.size(), room / 5));
  // Each record's memory is cold, so it is asked for well before its turn.
  const auto fetch = [&](std::size_t turn) {
    if (turn < desk.ranked.size()) {
      __builtin_prefetch(&slots_[desk.ranked[turn]]);
      __builtin_prefetch(&ledger.trees()[watches_[desk.ranked[turn]].tree]);
    }
  };
  for (std::size_t turn = 0; turn < fetched_ahead; ++turn) {
    fetch(turn);
  }
  for (std::size_t turn = 0;
       turn < desk.ranked.size() && desk.writer.size() + largest_record <= room; ++turn) {
    fetch(turn + fetched_ahead);
    if (const std::size_t soon = turn + fetched_ahead / 3;
        soon < desk.ranked.size() && slots_[desk.ranked[soon]].described == 0) {
      __builtin_prefetch(ledger.trees()[watches_[desk.ranked[soon]].tree].whole);
    }
    write_record(ledger, desk.ranked[turn], outlook.player, room, desk, sent);
  }
  desk.writer.finish(packet);
  if (channel_ == nullptr) {
    settle({number, true});
  }
}

void Interest::settle(const Sent& sent, bool arrived) {
  Slot& slot = slots_[sent.slot];
  Watch& watch = watches_[sent.slot];
  if (sent.kind == RecordKind::removed) {
    arrived ? release(sent.slot) : let_go(sent.slot);
    return;
  }
  if (arrived) {
    slot.baseline = sent.motion;
    slot.described = sent.round;
  } else {
    watch.drift -= sent.kind == RecordKind::added ? drift_of_news : drift_of_a_loss;
  }
  if (sent.is_awaited) {
    slot.state = arrived ? State::known : State::unsent;
    watch.weight = slot.weight;
    if (!slot.is_wanted) {
      let_go(sent.slot);
    }
  }
}

void Interest::settle(const net::Channel::Fate& fate) {
  if (!flights_.empty() && flights_.front().first == fate.packet) {
    for (const Sent& sent : flights_.front().second) {
      __builtin_prefetch(&slots_[sent.slot], 1);
    }
    for (const Sent& sent : flights_.front().second) {
      settle(sent, fate.arrived);
    }
    flights_.pop_front();
  }
}

}  // namespace sprawl
