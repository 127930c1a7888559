#include "net/inputs.hpp"

#include <ranges>
#include <utility>

#include "scene/tick.hpp"

namespace sprawl::net {
namespace {

// Ticks.
constexpr std::uint64_t silence = 30;  ///< After which the controls are let go.
constexpr int spare_lead = 2;          ///< That a client aims to have at the least.
constexpr int excess_lead = 24;        ///< Which is not drifted away, but waited out.
constexpr int furthest_ahead = 90;     ///< Of the last snapshot.
constexpr int longest_leap = 30;       ///< That is filled with inputs.
constexpr std::size_t slacks_kept = 20;

}  // namespace

void write_inputs(Bytes& packet, const InputRun& run) {
  Writer out{packet};
  out.plain(static_cast<std::uint16_t>(run.last_tick));
  out.count(run.view_lag);
  for (const auto& same : run.inputs | std::views::chunk_by(std::equal_to())) {
    out.count(same.size());
    out.plain(same.front());
  }
}

Result<InputRun> read_inputs(ByteSpan bytes, std::uint64_t tick) {
  Reader in{bytes};
  InputRun run{widen(in.plain<std::uint16_t>(), tick), static_cast<int>(in.count_up_to(0xFFFF))};
  while (!in.left.empty() && !in.failed) {
    const std::uint64_t count = in.count_up_to(inputs_repeated - run.inputs.size());
    auto input = in.plain<PlayerInput>();
    input.steer_steps = std::max<std::int16_t>(input.steer_steps, -32767);
    input.pitch_steps = std::max<std::int16_t>(input.pitch_steps, -32767);
    run.inputs.insert(run.inputs.end(), count, input);
  }
  if (in.failed || run.inputs.empty()) {
    return fail("its inputs are damaged");
  }
  return run;
}

void InputQueue::add(const InputRun& run, std::uint64_t tick) {
  if (run.last_tick >= tick + longest_lead || run.last_tick <= newest_) {
    return;
  }
  view_lag_ = run.view_lag;
  const std::uint64_t first = run.last_tick + 1 - std::min(run.inputs.size(), run.last_tick);
  for (std::uint64_t gap = std::max(newest_ + 1, tick); gap < first; ++gap) {
    inputs_[gap % longest_lead] = latest_;
  }
  for (std::uint64_t at = std::max(first, newest_ + 1); at <= run.last_tick; ++at) {
    const PlayerInput& input = run.inputs[run.inputs.size() - 1 - (run.last_tick - at)];
    late_presses_ |= at < tick ? input.buttons & ~latest_.buttons : 0;
    latest_ = input;
    if (at >= tick) {
      inputs_[at % longest_lead] = input;
    }
  }
  newest_ = run.last_tick;
}

PlayerInput InputQueue::take(std::uint64_t tick) {
  if (newest_ != 0) {
    const auto slack = static_cast<std::int64_t>(newest_ - tick);
    least_slack_ = static_cast<int>(std::clamp<std::int64_t>(slack, -1000, least_slack_));
  }
  PlayerInput input = tick <= newest_ ? inputs_[tick % longest_lead] : latest_;
  if (tick > newest_ + silence) {
    input = {.yaw_steps = input.yaw_steps, .pitch_steps = input.pitch_steps};
  }
  input.buttons |= std::exchange(late_presses_, 0);
  return input;
}

int InputQueue::take_slack() {
  const int slack = std::exchange(least_slack_, longest_lead);
  return slack == longest_lead ? spare_lead : slack;
}

void InputClock::hear(std::uint64_t tick, int slack, double round_trip) {
  heard_ = tick;
  const auto trip = static_cast<int>(std::min(round_trip, 1.0) * ticks_per_second) + 1;
  const auto lead = static_cast<std::int64_t>(last_tick_ - tick) + owed_;
  int leap = 0;
  if (lead <= -longest_leap || last_tick_ == 0) {
    inputs_.clear();
    last_tick_ = tick;
    owed_ = 0;
    leap = trip + spare_lead;
  } else if (lead <= 0) {
    leap = trip + spare_lead - static_cast<int>(lead);
  } else if (tick >= trusts_from_) {
    slacks_.push_back(slack);
    if (slacks_.size() > slacks_kept) {
      slacks_.pop_front();
    }
    const int least = std::ranges::min(slacks_);
    leap = least < 0             ? std::min(-least, longest_leap / 3)
           : least > excess_lead ? spare_lead - least
                                 : 0;
  }
  if (leap != 0) {
    owed_ += leap;
    trusts_from_ = last_tick_ + std::max(owed_, 0) + 2 * spare_lead + 1;
    slacks_.clear();
  }
}

int InputClock::take_due() {
  if (heard_ == 0 || last_tick_ >= heard_ + furthest_ahead) {
    return 0;
  }
  const int due = std::max(1 + owed_, 0);
  owed_ -= due - 1;
  return due;
}

std::uint64_t InputClock::add(const PlayerInput& input) {
  inputs_.push_back(input);
  if (inputs_.size() > inputs_repeated) {
    inputs_.pop_front();
  }
  return ++last_tick_;
}

double InputClock::pace() const {
  const int excess = slacks_.size() < slacks_kept / 4 ? 0 : std::ranges::min(slacks_) - spare_lead;
  return excess < 0 ? 1.01 : 1.0 / (1.0 + 0.004 * excess + 0.001 * excess * excess);
}

InputRun InputClock::latest(int view_lag) const {
  return {last_tick_, view_lag, {inputs_.begin(), inputs_.end()}};
}

}  // namespace sprawl::net
