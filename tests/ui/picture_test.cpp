// Shapes, images and the minimap as the renderer draws them, measured against geometry.
#include "render/studio.hpp"
#include "support/scratch_folder.hpp"
#include "ui/map_squares.hpp"
#include "ui/minimap.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

constexpr Colour black{0, 0, 0};
constexpr Colour red{255, 0, 0};
constexpr Colour green{0, 255, 0};
constexpr Colour blue{0, 0, 255};

// One red texel of alpha 128, beside a green one of none; and 8 x 8 of (200, 100, 50).
constexpr std::string_view translucent_png =
    "89504e470d0a1a0a0000000d4948445200000002000000010806000000f4227f8a0000000f49444154789c63f8cfc0"
    "d0c00024000d7e027f2f4c4bcb0000000049454e44ae426082";
constexpr std::string_view orange_jpeg =
    "ffd8ffe000104a46494600010100000100010000ffdb00430002010101010102010101020202020204030202020205"
    "04040304060506060605060606070908060709070606080b08090a0a0a0a0a06080b0c0b0a0c090a0a0affdb004301"
    "020202020202050303050a0706070a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a"
    "0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0affc00011080008000803012200021101031101ffc4001500010100000000"
    "000000000000000000000005ffc40014100100000000000000000000000000000000ffc40014010100000000000000"
    "000000000000000008ffc40014110100000000000000000000000000000000ffda000c03010002110311003f009e00"
    "ae6c3fffd9";

Bytes from_hex(std::string_view digits) {
  Bytes bytes;
  for (std::size_t index = 0; index < digits.size(); index += 2) {
    bytes.push_back(std::byte(std::stoi(std::string(digits.substr(index, 2)), nullptr, 16)));
  }
  return bytes;
}

class Painting : public testing::Test {
 protected:
  Painting() { start(); }

  void start() {
    canvas.clear();
    canvas.panel({}, studio_size, black);
  }

  /// Of what was drawn since the last.
  Photo shoot() {
    Photo shot = studio.shoot({.overlay = &canvas.overlay()});
    start();
    return shot;
  }

  /// The pixels that red, green and blue cover.
  static Vec3 areas(const Photo& shot) {
    Vec3 sum(0.0F);
    for (const IVec2 pixel : shot.pixels()) {
      sum += shot.colour(pixel);
    }
    return sum / 255.0F;
  }

  std::shared_ptr<const Bitmap> load(const Picture& picture) {
    canvas.forget_files();
    EXPECT_TRUE(write_png(folder / "made.png", picture));
    return canvas.load_image(folder / "made.png").value();
  }

  ScratchFolder folder;
  Studio studio;
  Canvas canvas = Canvas::create().value();
};

TEST_F(Painting, ShapesCoverTheirAreas) {
  canvas.box({10.3F, 9.8F}, {60, 40}, {red, 12, 3, green});
  canvas.circle({120.3F, 40.6F}, 20, {blue});
  Photo shot = shoot();
  const float inner = 54 * 34 - (4 - pi) * 9 * 9;
  EXPECT_NEAR(areas(shot).r, inner, 2);
  EXPECT_NEAR(areas(shot).g, 60 * 40 - (4 - pi) * 12 * 12 - inner, 2);
  EXPECT_NEAR(areas(shot).b, pi * 20 * 20, 2);
  EXPECT_EQ(shot.colour({9, 30}), Vec3(0));
  EXPECT_EQ(shot.colour({10, 30}), Vec3(0, 255, 0));
  EXPECT_EQ(shot.colour({13, 30}), Vec3(255, 0, 0));

  canvas.line({10, 10}, {40, 50}, 4, red);
  canvas.arc({70, 45}, 30, 0, pi / 2, 6, green);
  canvas.arrow({130, 45}, 40, pi / 2, {blue});
  shot = shoot();
  EXPECT_NEAR(areas(shot).r, 50 * 4 + pi * 2 * 2, 2);
  EXPECT_NEAR(areas(shot).g, 30 * pi / 2 * 6 + pi * 3 * 3, 2);
  EXPECT_NEAR(areas(shot).b, 32 * 30 / 2.0F, 4);
  EXPECT_EQ(shot.colour({91, 23}).g, 255) << "the arc runs clockwise from the top";
  EXPECT_EQ(shot.colour({142, 45}).b, 255) << "the arrow points right";
  EXPECT_EQ(shot.colour({115, 45}).b, 0) << "and its notch is on the left";
}

TEST_F(Painting, ClipsNestAndShadowsStayOutside) {
  canvas.push_clip({20, 10}, {60, 60}, 30);
  canvas.push_clip({50, -20}, {500, 500});
  canvas.panel({}, studio_size, red);
  canvas.pop_clip();
  canvas.pop_clip();
  canvas.box({110, 20}, {30, 30}, {.fill = {0, 0, 0, 0}, .shadow = 8, .shadow_colour = blue});
  canvas.set_opacity(0.2F);
  canvas.panel({0, 80}, {10, 10}, green);
  const Photo shot = shoot();
  EXPECT_NEAR(areas(shot).r, pi * 30 * 30 / 2, 2);
  EXPECT_NEAR(areas(shot).g, 20, 0.5);
  EXPECT_EQ(shot.colour({125, 35}).b, 0);
  EXPECT_GT(shot.colour({125, 51}).b, shot.colour({125, 18}).b);
  EXPECT_GT(shot.colour({125, 18}).b, 0);
}

TEST_F(Painting, SpritesKeepToTheirCellsAndSmallImagesAreAveraged) {
  const auto sheet = load({3, 1, {255, 0, 0, 0, 255, 0, 0, 0, 255}});
  canvas.image({10, 10}, {40, 30}, sheet, {.source = {{1, 0}, {2, 1}}});
  EXPECT_EQ(areas(shoot()), Vec3(0, 1200, 0));
  canvas.image({50, 40}, {60, 10}, sheet, {.rotation = pi / 2, .smooth = false});
  const Photo turned = shoot();
  EXPECT_LT(glm::distance(areas(turned), Vec3(200)), 0.5F);
  EXPECT_EQ(turned.colour({80, 20}), Vec3(255, 0, 0));

  Picture stripes{64, 64};
  for (int texel = 0; texel < 64 * 64; ++texel) {
    stripes.rgb.insert(stripes.rgb.end(), 3, texel % 4 == 0 ? 255 : 0);
  }
  canvas.image({}, {7, 7}, load(stripes));
  const Photo small = shoot();
  for (int column = 0; column < 7; ++column) {
    EXPECT_NEAR(small.colour({column, 3}).r, 64, 2);
  }
}

TEST_F(Painting, ReadsTranslucentPngAndJpegAndNamesWhatIsWrongWithAFile) {
  ASSERT_TRUE(write_file(folder / "a.png", from_hex(translucent_png)));
  ASSERT_TRUE(write_file(folder / "b.jpg", from_hex(orange_jpeg)));
  canvas.image({}, {40, 10}, canvas.load_image(folder / "a.png").value());
  canvas.image({0, 20}, {10, 10}, canvas.load_image(folder / "b.jpg").value());
  const Photo shot = shoot();
  EXPECT_NEAR(shot.colour({2, 5}).r, 128, 1);
  EXPECT_EQ(shot.colour({20, 5}).g, 0) << "an invisible texel's colour does not bleed";
  EXPECT_LT(glm::distance(shot.colour({5, 25}), Vec3(200, 100, 50)), 4.0F);

  ASSERT_TRUE(write_file(folder / "cut.png", from_hex(translucent_png.substr(0, 90))));
  ASSERT_TRUE(write_file(folder / "cut.jpg", from_hex(orange_jpeg.substr(0, 90))));
  ASSERT_TRUE(write_file(folder / "text.png", "<svg/>"));
  ASSERT_TRUE(
      write_png(folder / "wide.png", Picture{8193, 1, std::vector<std::uint8_t>(3 * 8193)}));
  for (const auto& [name, cause] : {std::pair("cut.png", "damaged PNG"),
                                    {"cut.jpg", "JPEG"},
                                    {"text.png", "not a PNG or JPEG"},
                                    {"wide.png", "8193 x 1"},
                                    {"absent.png", ""}}) {
    const auto image = canvas.load_image(folder / name);
    ASSERT_FALSE(image) << name;
    const std::string& message = image.error().message;
    EXPECT_TRUE(message.contains(name) && message.contains(cause)) << message;
  }
}

TEST_F(Painting, AGlyphThatIsAddedLaterReachesTheGpu) {
  canvas.text({}, "a", {.size = 40});
  EXPECT_GT(areas(shoot()).r, 50);
  canvas.text({20, 20}, "■", {.size = 40, .colour = blue, .shadow = false});
  const float side = canvas.overlay().quads.back().size.y;
  EXPECT_NEAR(std::sqrt(areas(shoot()).b), side, 1.5F);
}

/// One paved tile, far from the origin.
class Mapping : public Painting {
 protected:
  static constexpr Tile tile{300, -200};
  static constexpr Vec2 middle{80, 45};

  /// From its middle: a main road 10 m wide that runs north, a pond to the east, a roof to the
  /// west.
  Mapping() {
    const auto square = [](Vec2 centre, Surface surface) {
      MeshBuilder mesh;
      const auto at = [&](float x, float z) { return FaceCorner{{centre.x + x, 0, centre.y + z}}; };
      mesh.add_face({at(-20, -20), at(-20, 20), at(20, 20), at(20, -20)}, {.surface = surface});
      return std::move(mesh).finish();
    };
    PackWriter pack;
    TileOutlines outlines{std::vector<Mesh>(sectors_per_tile)};
    outlines.sectors[4 * 8 + 4] = square({50, 0}, Surface::water);
    outlines.sectors[4 * 8 + 3] = square({128 - 50, 0}, Surface::roof_flat);
    pack.add(outlines_piece, outlines);
    pack.add(lanes_piece,
             LaneTile{{{.points = {0, 2}, .width = 9.2F, .road_class = RoadClass::primary}},
                      {{512, 0, 512}, {512, 0, 0}}});
    TerrainPatch paved;
    paved.cover.fill(Cover::paved);
    for (const int index : {0, 4, 32, 36}) {
      pack.add(terrain_piece({sector_in_tile(tile, index), 2}), paved);
    }
    EXPECT_TRUE(pack.write(tile_pack(folder.path(), tile), 0));
  }

  /// Two metres to a pixel, unless the view is changed.
  Photo shoot_map() {
    map.draw(canvas, middle - 40.0F, Vec2(80), view);
    EXPECT_TRUE(map.status());
    return shoot();
  }

  Minimap map{std::make_shared<CookedWorld>(folder.path(), WorldManifest{{.tiles = {tile, tile}}})};
  MapView view{.centre = tile.area().centre(), .range = 80, .compass = false, .wait = true};
};

bool is_road(const Vec3& colour) {
  return colour.r > 190;
}

bool is_water(const Vec3& colour) {
  return colour.b > colour.r + 60;
}

TEST_F(Mapping, ShowsAnEarlierWorldsSquaresUntilItHasPaintedItsOwn) {
  const auto world =
      std::make_shared<CookedWorld>(folder.path(), WorldManifest{{.tiles = {tile, tile}}});
  MapSquares earlier(world);
  const auto old = earlier.covering(tile.area(), 8.0, true);
  ASSERT_FALSE(old.empty());
  MapSquares later(world);
  later.take_stand_ins(earlier);
  const auto at_once = later.covering(tile.area(), 8.0, false);
  const auto painted = later.covering(tile.area(), 8.0, true);
  ASSERT_EQ(at_once.size(), old.size());
  ASSERT_EQ(painted.size(), old.size());
  EXPECT_EQ(at_once[0].bitmap, old[0].bitmap);
  EXPECT_NE(painted[0].bitmap, old[0].bitmap);
}

TEST_F(Mapping, ShowsRoadsWaterAndRoofsWhereTheyAreAndTurns) {
  const Photo north = shoot_map();
  const Vec3 land = north.colour({80, 70});
  EXPECT_TRUE(is_water(north.colour({105, 45})));
  EXPECT_GT(north.colour({55, 45}).r, land.r + 15);
  float width = 0.0F;
  for (int column = 72; column < 88; ++column) {
    width += (north.colour({column, 25}).r - land.r) / (north.colour({80, 25}).r - land.r);
  }
  EXPECT_NEAR(width, 5.0F, 0.3F);
  EXPECT_EQ(north.colour({43, 8}), Vec3(0)) << "it is round";

  view.heading = pi / 2;
  const Photo east = shoot_map();
  EXPECT_TRUE(is_water(east.colour({80, 20})));
  EXPECT_TRUE(is_road(east.colour({55, 45})));
  view.range = 160;
  view.corner_radius = 2;
  const Photo wider = shoot_map();
  EXPECT_TRUE(is_water(wider.colour({80, 33})));
  EXPECT_EQ(wider.colour({80, 20}), land);
  EXPECT_EQ(wider.colour({44, 9}), land);
}

TEST_F(Mapping, KeepsFarMarkersAtItsEdgeAndDrawsOnlyTheRouteThatShows) {
  const std::vector<MapMarker> markers{
      {.position = view.centre + DVec2(0, 40), .colour = red},
      {.position = view.centre + DVec2(-3e6, -4e6), .colour = green},
      {.position = view.centre + DVec2(900, 0), .colour = red, .clamped = false},
      {.position = DVec2(NAN)}};
  std::vector<DVec2> route{view.centre + DVec2(-1e9, -30)};
  for (int step = 0; step < 10'000; ++step) {
    route.push_back(view.centre + DVec2(step * 10, -30));
  }
  view.markers = markers;
  view.route = route;
  view.route_colour = blue;
  map.draw(canvas, {}, Vec2(80), view);
  EXPECT_LT(canvas.overlay().quads.size(), 50U);
  start();
  const Photo shot = shoot_map();
  EXPECT_EQ(shot.colour({80, 65}), Vec3(255, 0, 0));
  EXPECT_EQ(shot.colour(middle + Vec2(-0.6F, -0.8F) * 32.0F), Vec3(0, 255, 0));
  EXPECT_TRUE(is_water(shot.colour({112, 45})));
  EXPECT_EQ(shot.colour({75, 30}), Vec3(0, 0, 255));
  EXPECT_EQ(shot.colour({110, 30}), Vec3(0, 0, 255));
  EXPECT_EQ(shot.colour({130, 30}), Vec3(0));
}

TEST_F(Mapping, FillsInWithoutWaitingAndKeepsFewSquares) {
  view.wait = false;
  while (!is_road(shoot_map().colour({80, 25})) && map.status()) {
  }
  std::vector<std::weak_ptr<const Bitmap>> seen;
  view.wait = true;
  view.range = 20;
  for (int step = 0; step < 64; ++step) {
    view.centre = tile.corner() + DVec2(IVec2(step % 8, step / 8)) * 128.0 + 64.0;
    map.draw(canvas, {}, Vec2(80), view);
    seen.push_back(canvas.overlay().batches.at(1).bitmap);
    start();
  }
  EXPECT_TRUE(seen.front().expired());
  EXPECT_FALSE(seen.back().expired());
}

}  // namespace
}  // namespace sprawl
