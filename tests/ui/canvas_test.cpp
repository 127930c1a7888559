// Text as it is laid out, and the quads and batches that the renderer is given.
#include "ui/canvas.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "core/process.hpp"
#include "support/scratch_folder.hpp"
#include "ui/timing_panel.hpp"

namespace sprawl {
namespace {

using Offsets = std::vector<std::size_t>;
using Strings = std::vector<std::string>;

/// Ubuntu Mono's characters are half an em wide and one high: here 10 by 20 pixels.
constexpr TextStyle mono{.size = 20, .typeface = Typeface::monospaced, .shadow = false};

TextStyle wrapped(float width, int most_lines = 0, TextAlign align = TextAlign::start) {
  return {20, Typeface::monospaced, {}, {}, false, width, align, 1.0F, most_lines};
}

class Text : public testing::Test {
 protected:
  std::vector<std::uint32_t> glyphs(std::string_view words, const TextStyle& style = {}) {
    std::vector<std::uint32_t> numbers;
    for (const PlacedGlyph& glyph : canvas.layout(words, style)->glyphs) {
      numbers.push_back(glyph.glyph);
    }
    return numbers;
  }

  Strings lines(const std::string& words, const TextStyle& style) {
    Strings found;
    for (const TextLine& line : canvas.layout(words, style)->lines) {
      found.push_back(words.substr(line.begin, line.end - line.begin));
    }
    return found;
  }

  /// Where each cluster starts in the text, from the left of the line.
  Offsets order_seen(std::string_view words) {
    std::vector<TextCluster> clusters = canvas.layout(words)->lines.at(0).clusters;
    std::ranges::sort(clusters, {}, [](const auto& one) { return one.leading + one.trailing; });
    Offsets order;
    for (const TextCluster& cluster : clusters) {
      order.push_back(cluster.begin);
    }
    return order;
  }

  Canvas canvas = Canvas::create().value();
};

TEST_F(Text, LiesInTheBoxThatItsAnchorNames) {
  TextStyle style = mono;
  style.anchor = {1.0F, 1.0F};
  EXPECT_EQ(canvas.text({300, 100}, "© Map data", style), Vec2(100, 20));
  ASSERT_EQ(canvas.overlay().quads.size(), 8U);
  const PixelBox box{{199, 79}, {301, 101}};
  for (const OverlayQuad& quad : canvas.overlay().quads) {
    EXPECT_TRUE(box.contains(quad.centre - quad.size / 2.0F));
    EXPECT_TRUE(box.contains(quad.centre + quad.size / 2.0F));
  }
}

TEST_F(Text, TakesEachCharacterFromTheFirstFontThatHasIt) {
  const auto laid = canvas.layout("öΩЖא東", {.typeface = Typeface::bold});
  ASSERT_EQ(laid->glyphs.size(), 5U);
  for (std::size_t index = 0; index < 5; ++index) {
    EXPECT_EQ(laid->glyphs[index].font == static_cast<std::uint32_t>(Typeface::bold), index < 3);
    EXPECT_EQ(laid->glyphs[index].glyph == 0, index == 4) << "no built-in font has Chinese";
  }
  const ScratchFolder folder;
  Bytes font = read_file(resource_path("fallback.ttf")).value();
  font.resize(font.size() + 4);  // Or it would be known for the built-in one.
  ASSERT_TRUE(write_file(folder / "own.ttf", font));
  const Typeface own = canvas.load_font(folder / "own.ttf").value();
  EXPECT_NE(canvas.layout("aא")->glyphs[1].font, static_cast<std::uint32_t>(own));
  canvas.set_fallbacks(std::array{own});
  EXPECT_EQ(canvas.layout("aא")->glyphs[0].font, 0U);
  EXPECT_EQ(canvas.layout("aא")->glyphs[1].font, static_cast<std::uint32_t>(own));
  canvas.forget_files();
  EXPECT_EQ(canvas.load_font(folder / "own.ttf").value(), own);
}

TEST_F(Text, JoinsArabicLettersIntoTheFormsThatUnicodeLists) {
  // Three times beh; and from the left its final, medial and initial presentation forms.
  const std::vector forms{glyphs("\uFE90")[0], glyphs("\uFE92")[0], glyphs("\uFE91")[0]};
  EXPECT_EQ(glyphs("\u0628\u0628\u0628"), forms);
  EXPECT_EQ(glyphs("\u0644\u0627"), glyphs("\uFEFB")) << "lam and alef are one glyph";
  EXPECT_EQ(order_seen("\u0644\u0627"), (Offsets{2, 0})) << "with a caret between them";
}

TEST_F(Text, OrdersMixedDirectionsAsUnicodeDoes) {
  EXPECT_EQ(order_seen("a \u05D0\u05D1 b"), (Offsets{0, 1, 4, 2, 6, 7}));
  EXPECT_EQ(order_seen("\u05D0 12 \u05D1"), (Offsets{6, 5, 3, 4, 2, 0}));
  EXPECT_EQ(glyphs("\u05D0(").front(), glyphs(")").front()) << "brackets are mirrored";
  const auto laid = canvas.layout("\u05D0\n\u05D0\u05D1\u05D2\u05D3");
  EXPECT_NEAR(laid->caret(0).x, laid->size.x, 1.0F) << "it starts at the right";
  EXPECT_EQ(laid->offset_at({-50, 500}), 11U);
  EXPECT_EQ(canvas.layout("ab\u05D0\u05D1\u05D2")->selection(1, 4).size(), 2U);
}

TEST_F(Text, WrapsBetweenWordsAndWithinThoseThatAreTooLong) {
  EXPECT_EQ(lines("one two three", wrapped(70)), (Strings{"one two ", "three"}));
  EXPECT_EQ(canvas.measure("one two three", wrapped(70)), Vec2(70, 40));
  EXPECT_EQ(lines("a well-known\n\nabcdefghi", wrapped(75)),
            (Strings{"a well-", "known", "", "abcdefg", "hi"}));
  EXPECT_EQ(lines("a 5\u00A0km", wrapped(50)), (Strings{"a ", "5\u00A0km"}));
  EXPECT_EQ(lines("ab c", wrapped(1)), (Strings{"a", "b ", "c"}));
  const float two = canvas.measure("東京", mono).x;
  EXPECT_EQ(lines("東京都。", wrapped(two * 1.6F)), (Strings{"東京", "都。"}));
  for (int size = 8; size < 40; ++size) {
    const std::string words = "AVATAR office Привет שלום";
    const float width = canvas.measure(words, {.size = size}).x;
    EXPECT_EQ(lines(words, {.size = size, .wrap_width = width}).size(), 1U) << size;
  }
}

TEST_F(Text, AlignsItsLinesAndEndsInAnEllipsisWhenCut) {
  EXPECT_EQ(canvas.layout("abcd\nab", wrapped(0, 0, TextAlign::centre))->caret(5), Vec2(10, 20));
  EXPECT_EQ(canvas.layout("abcd\nab", wrapped(0, 0, TextAlign::right))->glyphs[4].pen.x, 20.0F);
  EXPECT_EQ(glyphs("one two three", wrapped(60, 1)), glyphs("one t…", mono));
  EXPECT_EQ(glyphs("one\ntwo", wrapped(0, 1)), glyphs("one…", mono));
  EXPECT_EQ(glyphs("one two", wrapped(70, 1)), glyphs("one two", mono));
}

TEST_F(Text, PutsCaretsBetweenWholeCharacters) {
  const auto laid = canvas.layout("ae\u0301Ж \nxy", mono);
  const Offsets stops{0, 1, 4, 6, 7, 8, 9, 10};
  const std::vector<Vec2> places{{0, 0},  {10, 0}, {20, 0},  {30, 0},
                                 {40, 0}, {0, 20}, {10, 20}, {20, 20}};
  for (std::size_t index = 0; index < stops.size(); ++index) {
    EXPECT_LT(glm::distance(laid->caret(stops[index]), places[index]), 2.5F) << index;
    EXPECT_EQ(laid->offset_at(places[index] + Vec2(-2, 5)), stops[index]);
    EXPECT_EQ(laid->next(stops[index]), stops[std::min(index + 1, stops.size() - 1)]);
    EXPECT_EQ(laid->previous(stops[index]), stops[std::max<std::size_t>(index, 1) - 1]);
  }
  const std::vector<PixelBox> boxes = canvas.layout("abc\nde", mono)->selection(1, 5);
  ASSERT_EQ(boxes.size(), 2U);
  EXPECT_EQ(Vec4(boxes[0].min, boxes[0].max), Vec4(10, 0, 30, 20));
  EXPECT_EQ(Vec4(boxes[1].min, boxes[1].max), Vec4(0, 20, 10, 40));
  EXPECT_EQ(canvas.layout("", mono)->offset_at({5, 5}), 0U);
}

TEST_F(Text, KeepsTheRestOfALineThatHasOtherScriptsOrBadBytes) {
  const Strings odds{"東京", "القاهرة", "दिल्ली",    "🚗",     "\xFF\xC0",
                     "\r\t", "\u0301",  "\xE6\x9D", "\u2029", std::string(1, '\0')};
  for (const std::string& odd : odds) {
    EXPECT_EQ(canvas.text({}, odd + " Z", mono).y, 20.0F) << odd;
    EXPECT_EQ(std::ranges::count(glyphs(odd + " Z", mono), glyphs("Z", mono)[0]), 1) << odd;
  }
}

TEST_F(Text, NamesAFontThatCannotBeUsed) {
  const ScratchFolder folder;
  Bytes cut = read_file(resource_path("regular.ttf")).value();
  cut.resize(100);
  ASSERT_TRUE(write_file(folder / "cut.ttf", cut));
  ASSERT_TRUE(write_file(folder / "empty.ttf", ""));
  for (const char* name : {"cut.ttf", "empty.ttf", "absent.ttf"}) {
    const Result<Typeface> font = canvas.load_font(folder / name);
    ASSERT_FALSE(font);
    EXPECT_TRUE(font.error().message.contains(name)) << font.error().message;
  }
}

TEST_F(Text, LosesNoGlyphToAFullAtlasAndGivesThePagesBack) {
  for (int size = 300; size < 340; ++size) {
    canvas.text({}, "MWQOB", {.size = size, .shadow = false});
  }
  EXPECT_EQ(canvas.overlay().quads.size(), 200U);
  ASSERT_GT(canvas.overlay().batches.size(), 8U);
  const std::weak_ptr<const Bitmap> first_page = canvas.overlay().batches[0].bitmap;
  canvas.clear();
  canvas.clear();
  EXPECT_TRUE(first_page.expired());
  canvas.text({}, "M", {.size = 300, .shadow = false});
  const std::vector<std::uint8_t>& texels = canvas.overlay().batches.at(0).bitmap->texels;
  EXPECT_GT(std::accumulate(texels.begin(), texels.end(), 0), 0);
}

TEST(Canvas, DrawsAMenuInOneCallAndLeavesOutWhatCannotShow) {
  Canvas canvas = Canvas::create().value();
  for (int row = 0; row < 20; ++row) {
    canvas.box({0, row * 30}, {200, 28}, {.radius = 6, .border = 1, .shadow = 8});
    canvas.text({8, row * 30}, "Row ряд", {.size = 10 + row});
  }
  EXPECT_EQ(canvas.overlay().batches.size(), 1U);
  canvas.clear();
  canvas.panel({NAN, 0}, {10, 10}, {});
  canvas.panel({0, 0}, {-10, 10}, {});
  canvas.circle({}, 5, {.shadow = NAN});
  canvas.line({}, {INFINITY, 0}, 2, {});
  canvas.arc({}, 5, 0, NAN, 2, {});
  canvas.arrow({}, 5, NAN, {});
  canvas.text({0, NAN}, "a");
  canvas.push_clip({100, 100}, {50, 50});
  canvas.text({}, "outside");
  EXPECT_TRUE(canvas.overlay().quads.empty());
}

TEST(TimingPanel, GivesEachSystemAndPassABarOfItsShareOfTheFrame) {
  Canvas canvas = Canvas::create().value();
  const std::vector<Timing> systems{{"physics", 2.0F}};
  TimingPanel().draw(canvas, 20.0F, systems, {.passes = {{"shadows", 4.0F}, {"colour", 8.0F}}});
  std::vector<float> widths;
  for (const OverlayQuad& quad : canvas.overlay().quads) {
    if (quad.shape == OverlayShape::box) {
      widths.push_back(quad.size.x);
    }
  }
  ASSERT_EQ(widths.size(), 4U);  // The first is the panel itself.
  EXPECT_FLOAT_EQ(widths[2], 2.0F * widths[1]);
  EXPECT_FLOAT_EQ(widths[3], 4.0F * widths[1]);
}

}  // namespace
}  // namespace sprawl
