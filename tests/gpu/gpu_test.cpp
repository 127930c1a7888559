// The Vulkan layer on its own.
#include <gtest/gtest.h>

#include <numeric>

#include "gpu/pipeline.hpp"

namespace sprawl::gpu {
namespace {

TEST(Device, CarriesAnUploadLargerThanItsScratchThereAndBack) {
  const Device device(nullptr, /*validation=*/true);
  const IVec2 size(1100, 1000);
  std::vector<std::uint32_t> texels(size.x * size.y);
  std::ranges::iota(texels, 0U);
  Image image(device, {size, VK_FORMAT_R32_UINT,
                       VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                           VK_IMAGE_USAGE_SAMPLED_BIT});
  const Buffer back(device, texels.size() * 4, Memory::readback);
  Recording recording(device);
  recording.begin();
  recording.upload(recording.scratch_with(texels), image, {}, size);
  recording.download(image, back);
  recording.end_pass("copies");
  recording.submit();
  const std::vector<PassTime> times = recording.wait();

  EXPECT_EQ(std::memcmp(back.data(), texels.data(), back.size()), 0);
  ASSERT_EQ(times.size(), 1U);
  EXPECT_STREQ(times[0].name, "copies");
  EXPECT_EQ(device.instance().validation_errors(), 0U);
}

// Every other test counts on this to notice its mistakes.
TEST(Device, CountsAMissingBarrierAsAValidationError) {
  const Device device(nullptr, /*validation=*/true);
  const Buffer target(device, 64, Memory::device);
  Recording recording(device);
  recording.begin();
  recording.upload(recording.scratch(64), target, 0);
  EXPECT_EQ(device.instance().validation_errors(), 0U);
  recording.upload(recording.scratch(64), target, 0);
  recording.submit();
  recording.wait();
  EXPECT_GT(device.instance().validation_errors(), 0U);
}

TEST(Pipeline, NamesAShaderThatIsMissing) {
  const Device device(nullptr, /*validation=*/false);
  const Bindings bindings(device, 1, 1);
  const Result<> made = guarded([&]() -> Result<> {
    const Pipeline pipeline = make_compute_pipeline(bindings, "absent.comp");
    return {};
  });
  ASSERT_FALSE(made);
  EXPECT_TRUE(made.error().message.contains("absent.comp.spv"));
}

TEST(RangeAllocator, RefusesWhatDoesNotFitUntilARangeIsFreed) {
  RangeAllocator allocator(100);
  std::optional<Range> first = allocator.allocate(60);
  const std::optional<Range> second = allocator.allocate(30);
  ASSERT_TRUE(first && second);
  EXPECT_TRUE(second->first() >= first->first() + 60 || first->first() >= second->first() + 30);
  EXPECT_FALSE(allocator.allocate(20));
  first.reset();
  EXPECT_EQ(allocator.used(), 30U);
  EXPECT_TRUE(allocator.allocate(20));
}

}  // namespace
}  // namespace sprawl::gpu
