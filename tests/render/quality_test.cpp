// The level that a device gets unasked.
#include <gtest/gtest.h>

#include "render/quality_file.hpp"

namespace sprawl {
namespace {

TEST(FirstQuality, FollowsTheKindOfDeviceAndItsMemory) {
  const QualityLevels levels = read_quality_levels().value();
  EXPECT_EQ(quality_for({.discrete = false, .video_memory = 32'000}, levels), Quality::minimal);
  EXPECT_EQ(quality_for({.discrete = true, .video_memory = 2'000}, levels), Quality::minimal);
  EXPECT_EQ(quality_for({.discrete = true, .video_memory = 8'000}, levels), Quality::medium);
  EXPECT_EQ(quality_for({.discrete = true, .video_memory = 12'000}, levels), Quality::ultra);
}

TEST(FirstQuality, FollowsWhatALevelSaysThatItNeeds) {
  QualityLevels levels = read_quality_levels().value();
  levels[std::to_underlying(Quality::medium)].needs = {.discrete = false, .video_memory = 1'000};
  EXPECT_EQ(quality_for({.discrete = false, .video_memory = 2'000}, levels), Quality::medium);
}

}  // namespace
}  // namespace sprawl
