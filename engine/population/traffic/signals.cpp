#include "population/traffic/signals.hpp"

#include <bit>
#include <utility>

#include "scene/tick.hpp"

namespace sprawl::traffic {
namespace {

// Ticks.
constexpr std::uint64_t second = ticks_per_second;
constexpr std::uint64_t amber = 3 * second;
constexpr std::uint64_t all_red = second;
constexpr std::uint64_t shortest_green = 6 * second;
constexpr std::uint64_t walk = 4 * second;  ///< At the start of a green that others wait for.
constexpr std::uint64_t call_lasts = second + 10;  ///< Far cars call once a second.
/// By `Caller`, however many cars still come.
constexpr std::array longest_green{24 * second, 18 * second, 18 * second, 7 * second};
constexpr std::uint64_t green_before_people = 12 * second;  ///< At least.

}  // namespace

/// Of the other phases. The present one, if none is called for.
std::size_t Signal::longest_waiting(std::uint64_t tick) const {
  std::size_t chosen = phase_;
  for (std::size_t phase = 0; phase < most_phases; ++phase) {
    if (phase != phase_ && calls_[phase].until > tick &&
        (chosen == phase_ || calls_[phase].since < calls_[chosen].since)) {
      chosen = phase;
    }
  }
  return chosen;
}

void Signal::call(std::size_t phase, Caller caller, std::uint64_t tick) {
  Calls& calls = calls_[phase];
  calls.since = calls.until > tick && phase != phase_ ? calls.since : tick;
  calls.until = tick + call_lasts;
  calls.moving_until = caller >= Caller::moving_car ? calls.until : calls.moving_until;
  if (phase == phase_ ||
      tick < green_from_ + (caller == Caller::person ? green_before_people : shortest_green)) {
    return;
  }
  if (calls_[phase_].moving_until <= tick ||
      tick >= green_from_ + longest_green[std::to_underlying(caller)]) {
    before_ = std::exchange(phase_, longest_waiting(tick));
    green_from_ = tick + amber + all_red;
  }
}

Aspect Signal::aspect(std::size_t phase, std::uint64_t tick) const {
  if (tick >= green_from_) {
    return phase == phase_ ? Aspect::green : Aspect::red;
  }
  return phase == before_ && tick + all_red < green_from_ ? Aspect::amber : Aspect::red;
}

bool Signal::lets_walk(std::size_t phase, std::uint64_t tick) const {
  return aspect(phase, tick) == Aspect::green &&
         (tick < green_from_ + walk || longest_waiting(tick) == phase_);
}

Aspect Phasing::aspect(std::uint64_t tick) const {
  return lit() ? signal->aspect(std::countr_zero(own), tick) : Aspect::green;
}

bool Phasing::lets_walk(std::uint64_t tick) const {
  for (std::size_t phase = 0; phase < Signal::most_phases; ++phase) {
    if (((own >> phase) & 1U) != 0 && signal->lets_walk(phase, tick)) {
      return true;
    }
  }
  return !lit();
}

void Phasing::call(Caller caller, std::uint64_t tick) const {
  if (lit()) {
    signal->call(std::countr_zero(own), caller, tick);
  }
}

}  // namespace sprawl::traffic
