// Text and panels, as the quads that the renderer is given.
#include "ui/canvas.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "ui/timing_panel.hpp"

namespace sprawl {
namespace {

constexpr TextStyle bare{.size = 20, .shadow = false};

/// The sum of the quad's coverage. It throws if the quad reaches out of the atlas.
int ink_of(const OverlayQuad& quad, const Overlay& overlay) {
  int ink = 0;
  for (int row = 0; row < IVec2(quad.size).y; ++row) {
    for (int column = 0; column < IVec2(quad.size).x; ++column) {
      const IVec2 texel = IVec2(quad.texel) + IVec2(column, row);
      ink += overlay.atlas.at(texel.y * overlay_atlas_side + texel.x);
    }
  }
  return ink;
}

TEST(Canvas, PutsALineInTheBoxThatItsAnchorNames) {
  Canvas canvas = Canvas::create().value();
  TextStyle style = bare;
  style.anchor = {1.0F, 1.0F};
  const Vec2 size = canvas.text({300, 100}, "© Map data", style);
  EXPECT_EQ(size, canvas.measure("© Map data", style));
  ASSERT_EQ(canvas.overlay().quads.size(), 8U);
  const Bounds box{Vec2(300, 100) - size - 1.0F, Vec2(301, 101)};
  for (const OverlayQuad& quad : canvas.overlay().quads) {
    EXPECT_TRUE(box.contains(quad.corner) && box.contains(quad.corner + quad.size));
    EXPECT_GT(ink_of(quad, canvas.overlay()), 0);
  }
}

TEST(Canvas, DrawsAccentsGreekAndCyrillicWithGlyphsOfTheirOwn) {
  Canvas canvas = Canvas::create().value();
  canvas.text({}, "öçłΩЖ東", bare);
  const std::vector<OverlayQuad>& quads = canvas.overlay().quads;
  ASSERT_EQ(quads.size(), 6U);
  for (std::size_t index = 0; index < 5; ++index) {
    EXPECT_NE(quads[index].texel, quads[5].texel) << "it is the box for a missing glyph";
  }
}

TEST(Canvas, KeepsTheRestOfALineThatHasOtherScriptsOrBadBytes) {
  Canvas canvas = Canvas::create().value();
  canvas.text({}, "Z", bare);
  const Vec2 letter = canvas.overlay().quads[0].texel;
  for (const std::string odd : {"東京", "القاهرة", "दिल्ली", "🚗", "\xFF\xC0", "\xE6\x9D", "\n\t"}) {
    canvas.clear();
    const Vec2 size = canvas.text({}, odd + " Z", bare);
    EXPECT_EQ(size.y, canvas.measure("Z", bare).y) << odd;
    EXPECT_EQ(std::ranges::count(canvas.overlay().quads, letter, &OverlayQuad::texel), 1) << odd;
  }
}

TEST(Canvas, RecoversFromAFullAtlasInTheNextFrame) {
  Canvas canvas = Canvas::create().value();
  for (int size = 200; size < 220; ++size) {
    canvas.text({}, "MWQOB", {.size = size, .shadow = false});
  }
  EXPECT_LT(canvas.overlay().quads.size(), 100U);
  const std::uint64_t version = canvas.overlay().atlas_version;
  canvas.clear();
  canvas.text({}, "MWQOB", {.size = 219, .shadow = false});
  ASSERT_EQ(canvas.overlay().quads.size(), 5U);
  EXPECT_GT(ink_of(canvas.overlay().quads.back(), canvas.overlay()), 0);
  EXPECT_NE(canvas.overlay().atlas_version, version);
}

TEST(TimingPanel, GivesEachSystemAndPassABarOfItsShareOfTheFrame) {
  Canvas canvas = Canvas::create().value();
  const std::vector<Timing> systems{{"physics", 2.0F}};
  TimingPanel().draw(canvas, 20.0F, systems, {.passes = {{"shadows", 4.0F}, {"colour", 8.0F}}});
  std::vector<float> widths;
  for (const OverlayQuad& quad : canvas.overlay().quads) {
    if (quad.texel.x < 0.0F && quad.size.x > 0.0F) {
      widths.push_back(quad.size.x);
    }
  }
  ASSERT_EQ(widths.size(), 4U);  // The first is the panel itself.
  EXPECT_FLOAT_EQ(widths[2], 2.0F * widths[1]);
  EXPECT_FLOAT_EQ(widths[3], 4.0F * widths[1]);
}

}  // namespace
}  // namespace sprawl
