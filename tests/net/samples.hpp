// Seeded values and damage, for the tests of the protocol's decoders.
#pragma once

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "net/motion.hpp"

namespace sprawl::net {

/// Of any magnitude, each as likely as the next.
inline std::int64_t any_number(Random& random, unsigned bits) {
  return static_cast<std::int64_t>(random.next()) >> (64 - bits + random.below(bits));
}

inline Bytes any_bytes(Random& random, std::size_t most) {
  Bytes bytes(random.below(most + 1));
  std::ranges::generate(bytes, [&] { return static_cast<std::byte>(random.next()); });
  return bytes;
}

inline std::string any_text(Random& random, std::size_t most) {
  std::string text(random.below(most + 1), ' ');
  std::ranges::generate(text, [&] { return static_cast<char>('a' + random.below(4)); });
  return text;
}

inline Motion any_motion(Random& random) {
  Motion motion;
  std::ranges::generate(motion.place, [&] { return any_number(random, 32); });
  std::ranges::generate(motion.speed, [&] { return any_number(random, 16); });
  std::ranges::generate(motion.turn, [&] { return any_number(random, 11); });
  return motion;
}

/// A copy, in memory of exactly its size, with a few bytes changed, cut off or added.
inline Bytes damaged(Bytes bytes, Random& random) {
  for (std::uint32_t left = 1 + random.below(3); left > 0; --left) {
    const std::uint32_t at = random.below(bytes.size() + 1);
    if (at == bytes.size() || random.chance(0.2F)) {
      bytes.insert_range(bytes.begin() + at, any_bytes(random, 9));
    } else if (random.chance(0.2F)) {
      bytes.resize(at);
    } else {
      bytes[at] = static_cast<std::byte>(random.chance(0.3F) ? 0xFF : random.next());
    }
  }
  return {bytes.begin(), bytes.end()};
}

/// Has `reads` say of many damaged copies whether it takes them. It must refuse some.
inline void expect_refusals(const Bytes& good, Random& random, const auto& reads) {
  int refused = 0;
  for (int attempt = 0; attempt < 60; ++attempt) {
    refused += reads(damaged(good, random)) ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
}

}  // namespace sprawl::net
