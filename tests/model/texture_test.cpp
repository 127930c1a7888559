#include <gtest/gtest.h>

#include <cmath>
#include <ctime>

#include "core/png.hpp"
#include "core/random.hpp"
#include "model/block_compression.hpp"
#include "model/cook_texture.hpp"
#include "model/isolated.hpp"
#include "support/scratch_folder.hpp"

namespace sprawl {
namespace {

/// Decoders written from the formats' definitions.
Vec3 bc1_texel(std::span<const std::byte> block, int texel) {
  const auto words = *from_bytes<std::array<std::uint16_t, 4>>(block.first(8));
  const auto end = [&](int index) {
    const unsigned bits = words.at(index);
    return Vec3(bits >> 11U, bits >> 5U & 63U, bits & 31U) / Vec3(31, 63, 31) * 255.0F;
  };
  const unsigned code = words.at(2 + texel / 8) >> (texel % 8 * 2) & 3U;
  if (words[0] <= words[1] && code >= 2) {
    return code == 2 ? (end(0) + end(1)) / 2.0F : Vec3(0.0F);
  }
  return glm::mix(end(0), end(1), std::array{0.0F, 1.0F, 1.0F / 3, 2.0F / 3}.at(code));
}

float bc4_texel(std::span<const std::byte> block, int texel) {
  const std::uint64_t bits = *from_bytes<std::uint64_t>(block.first(8));
  const auto code = static_cast<float>(bits >> (16 + 3 * texel) & 7U);
  const float share = code < 2 ? code : (code - 1) / 7;
  return std::lerp(static_cast<float>(bits & 255U), static_cast<float>(bits >> 8U & 255U), share);
}

TEST(BlockCompression, KeepsAGradientWithinAFewSteps) {
  Image image{4, 4};
  for (std::uint8_t step = 0; step < 16; ++step) {
    image.texels.push_back({static_cast<std::uint8_t>(200 - 2 * step),
                            static_cast<std::uint8_t>(30 + 2 * step), 90,
                            static_cast<std::uint8_t>(17 * step)});
  }
  const Bytes bc1 = encode_level(image, TextureFormat::bc1);
  const Bytes bc3 = encode_level(image, TextureFormat::bc3);
  const Bytes bc5 = encode_level(image, TextureFormat::bc5);
  for (int index = 0; index < 16; ++index) {
    const Texel texel = image.texels[index];
    const Vec3 colour(texel[0], texel[1], texel[2]);
    EXPECT_LT(glm::distance(bc1_texel(bc1, index), colour), 9.0F);
    EXPECT_LT(glm::distance(bc1_texel(std::span(bc3).subspan(8), index), colour), 9.0F);
    EXPECT_NEAR(bc4_texel(bc3, index), texel[3], 255.0 / 14);
    EXPECT_NEAR(bc4_texel(bc5, index), texel[0], 2.2);
    EXPECT_NEAR(bc4_texel(std::span(bc5).subspan(8), index), texel[1], 2.2);
  }
}

Texture stripes(int width, int height, int largest_side) {
  const ScratchFolder folder;
  Picture picture{width, height};
  for (int index = 0; index < width * height * 3; ++index) {
    picture.rgb.push_back(index / 3 % 2 == 0 ? 0 : 255);
  }
  EXPECT_TRUE(write_png(folder / "a.png", picture));
  std::vector<std::string> warnings;
  Texture texture = cook_texture({0}, std::array{SourceImage{"a", (folder / "a.png").string()}},
                                 largest_side, warnings);
  EXPECT_TRUE(warnings.empty());
  return texture;
}

TEST(Textures, HaveEveryLevelInWholeBlocks) {
  const Texture texture = stripes(130, 50, 4096);
  ASSERT_EQ(texture.format, TextureFormat::bc1);
  std::vector<std::size_t> blocks;
  blocks.reserve(texture.levels.size());
  for (const Bytes& level : texture.levels) {
    blocks.push_back(level.size() / 8);
  }
  EXPECT_EQ(blocks, (std::vector<std::size_t>{33 * 13, 17 * 7, 8 * 3, 4 * 2, 2, 1, 1, 1}));
}

TEST(Textures, ShrinkByAveragingLight) {
  const Texture texture = stripes(128, 128, 32);
  ASSERT_EQ(texture.width, 32);
  EXPECT_EQ(static_cast<int>(texture.levels[0][0]), 188);  // Half of white's light.
}

TEST(Textures, AMaskShowsAtLeastAsMuchInItsSmallerLevels) {
  const ScratchFolder folder;
  Picture opacity{64, 64};
  for (Random random(1); opacity.rgb.size() < 64 * 64 * 3;) {
    opacity.rgb.insert(opacity.rgb.end(), 3, random.chance(0.3F) ? 255 : 0);
  }
  ASSERT_TRUE(write_png(folder / "a.png", opacity));
  std::vector<std::string> warnings;
  const Texture texture =
      cook_texture({.second = 0, .role = TextureRole::colour_and_alpha, .cutoff = 128},
                   std::array{SourceImage{"a", (folder / "a.png").string()}}, 4096, warnings);
  for (const Bytes& level : std::span(texture.levels).first(5)) {
    double shown = 0.0;
    for (std::size_t alpha = 3; alpha < level.size(); alpha += 4) {
      shown += std::to_integer<int>(level[alpha]) >= 128 ? 4.0 / std::ssize(level) : 0.0;
    }
    EXPECT_GT(shown, 0.27) << level.size();
    EXPECT_LT(shown, 0.75) << level.size();
  }
}

TEST(Textures, AMissingColourIsMagenta) {
  std::vector<std::string> warnings;
  const Texture texture = cook_texture({0}, std::array{SourceImage{"gone.png"}}, 4096, warnings);
  EXPECT_EQ(from_bytes<Texel>(std::span(texture.levels[0]).first(4)), (Texel{255, 0, 255, 255}));
  EXPECT_EQ(warnings.size(), 1);
}

TEST(Reader, ACrashBecomesAnError) {
  const Result<Bytes> result = run_isolated([]() -> Result<Bytes> { std::abort(); });
  ASSERT_FALSE(result);
  EXPECT_TRUE(result.error().message.contains("damaged"));
}

TEST(Reader, IsStoppedAtItsLimitOfMemory) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer cannot run under a limit of memory";
#endif
  const Result<Bytes> result =
      run_isolated([]() -> Result<Bytes> { return Bytes(2ULL << 30U); }, {.bytes = 1ULL << 30U});
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().message, "reading it takes more than 1 GiB of memory");
}

TEST(Reader, IsStoppedAtItsLimitOfTime) {
  const auto spin = []() -> Result<Bytes> {
    while (std::clock() < 30 * CLOCKS_PER_SEC) {
    }
    return Bytes();
  };
  const Result<Bytes> result = run_isolated(spin, {.seconds = 1});
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().message, "reading it takes more than 1 s");
}

}  // namespace
}  // namespace sprawl
