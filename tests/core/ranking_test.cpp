#include "core/ranking.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <random>

namespace sprawl {
namespace {

TEST(Ranking, AgreesWithAStableSortForKeysOfEverySpread) {
  std::mt19937_64 random(7);  // NOLINT(bugprone-random-generator-seed)
  for (const std::size_t count : {0, 1, 2, 3, 100, 5000}) {
    for (const unsigned dropped_bits : {0U, 20U, 55U, 63U}) {
      std::vector<std::uint64_t> keys(count);
      std::ranges::generate(keys, [&] { return random() >> dropped_bits; });
      if (count == 100) {
        keys[50] = std::numeric_limits<std::uint64_t>::max();
      }
      std::vector<std::uint32_t> expected(count);
      std::ranges::iota(expected, 0U);
      std::ranges::stable_sort(expected, {}, [&](std::uint32_t index) { return keys[index]; });
      EXPECT_EQ(ranked(keys), expected) << count << " keys, less " << dropped_bits << " bits";
    }
  }
}

TEST(Ranking, SortsNumbersOfEitherSign) {
  std::vector numbers{2.5, -1e300, 0.0, 1e-9, -3.0, 7.0, -0.5};
  sort_by_key(numbers, rank_key);
  EXPECT_EQ(numbers, (std::vector{-1e300, -3.0, -0.5, 0.0, 1e-9, 2.5, 7.0}));
}

}  // namespace
}  // namespace sprawl
