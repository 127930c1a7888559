// Seeded random numbers that do not depend on the standard library's distributions.
#pragma once

#include <cstdint>
#include <iterator>

#include "core/hash.hpp"

namespace sprawl {

class Random {
 public:
  explicit constexpr Random(std::uint64_t seed = 0) : seed_(seed) {}

  constexpr std::uint64_t next() { return hash_pair(seed_, count_++); }
  /// From 0 up to, but not including, 1.
  constexpr float unit() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  constexpr std::uint32_t below(std::uint64_t count) {
    return static_cast<std::uint32_t>(next() % count);
  }
  constexpr bool chance(float probability) { return unit() < probability; }
  template <class Choices>
  constexpr auto pick(const Choices& choices) {
    return choices[below(std::size(choices))];
  }

 private:
  std::uint64_t seed_;
  std::uint64_t count_ = 0;
};

}  // namespace sprawl
