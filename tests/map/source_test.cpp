#include "map/source.hpp"

#include <gtest/gtest.h>

#include "support/scratch_folder.hpp"

namespace sprawl {
namespace {

constexpr std::string_view awkward_name = "Rue \"<&>\"\tЖ 東京 القاهرة 🚗";

Map sample_map() {
  Map map{.info = {.name = std::string(awkward_name),
                   .tiles = {{-1, 0}, {0, 0}},
                   .driving_side = DrivingSide::left,
                   .on_earth = true,
                   .origin_lonlat = {-76.123456, 39.654321},
                   .credits = {"© Somebody"},
                   .skipped = {{"too large", 3}}},
          .elevation = [](const DVec2& point) { return static_cast<float>(90 + point.x / 8); }};
  map.features.roads = {{.id = ~StableId{0},
                         .name = std::string(awkward_name),
                         .points = {{10.004, 20}, {30, 40.126}},
                         .heights = {1.5F, -2.25F},
                         .road_class = RoadClass::motorway,
                         .structure = Structure::bridge,
                         .layer = 2,
                         .lanes_forward = 3,
                         .lanes_backward = 0}};
  const Polygon courtyard{polygon_of({{-40, 5}, {10, 50}}).outer,
                          {polygon_of({{-30, 15}, {0, 40}}).outer}};
  map.features.buildings = {{.id = 9,
                             .use = BuildingUse::civic,
                             .parts = {{courtyard, 3.0F, 12.5F, 3, Roof::hipped}},
                             .wall_colour = Colour::hex(0x0A80FF)},
                            {.id = 8, .parts = {{polygon_of({{-90, 5}, {-80, 15}})}}}};
  map.features.areas = {{5, "Lake", LandUse::water, polygon_of({{-100, 200}, {300, 300}}), 7.5F}};
  map.features.strips = {{7, StripUse::hedge, 0.75F, {{-10, 500}, {30, 540}}}};
  map.features.props = {{6, "tree", {1, 2}}};
  return map;
}

void write(const Map& map, const ScratchFolder& world) {
  Jobs jobs(1);
  ASSERT_TRUE(write_source(map, world.path(), jobs));
}

TEST(Source, KeepsTheWorldsDescriptionAndHeights) {
  const ScratchFolder world;
  const Map map = sample_map();
  write(map, world);
  const WorldInfo info = read_world_info(world.path()).value();
  EXPECT_EQ(info.name, awkward_name);
  EXPECT_EQ(info.tiles.first, map.info.tiles.first);
  EXPECT_EQ(info.tiles.last, map.info.tiles.last);
  EXPECT_EQ(info.driving_side, DrivingSide::left);
  EXPECT_EQ(info.origin_lonlat, map.info.origin_lonlat);
  EXPECT_EQ(info.credits, map.info.credits);
  EXPECT_EQ(info.skipped.at(0).count, 3U);
  EXPECT_NEAR(read_heights(world.path(), {-1, 0})->height_at({-1001, 77}), 90 - 1001 / 8.0, 0.01);
}

TEST(Source, KeepsFeaturesToTheCentimetreInTheTilesOfTheirCentres) {
  const ScratchFolder world;
  write(sample_map(), world);
  const Features west = read_features(world.path(), {-1, 0}).value();
  const Features east = read_features(world.path(), {0, 0}).value();

  const Road& road = east.roads.at(0);
  EXPECT_EQ(road.id, ~StableId{0});
  EXPECT_EQ(road.name, awkward_name);
  EXPECT_EQ(road.points, (std::vector<DVec2>{{10, 20}, {30, 40.13}}));
  EXPECT_EQ(road.heights, (std::vector{1.5F, -2.25F}));
  EXPECT_EQ(std::tuple(road.road_class, road.structure, road.layer, road.lanes_forward),
            std::tuple(RoadClass::motorway, Structure::bridge, 2, 3));

  ASSERT_EQ(west.buildings.size(), 2U);
  const Building& hall = west.buildings[1];  // They come sorted by id.
  const BuildingPart& part = hall.parts.at(0);
  EXPECT_EQ(hall.wall_colour, Colour::hex(0x0A80FF));
  EXPECT_FALSE(hall.roof_colour);
  EXPECT_EQ(std::tuple(part.bottom, part.top, part.storeys, part.roof, area(part.shape)),
            std::tuple(3.0F, 12.5F, 3, Roof::hipped, 50 * 45 - 30 * 25.0));

  EXPECT_EQ(area(west.areas.at(0).shape), 100 * 100);
  EXPECT_EQ(area(east.areas.at(0).shape), 300 * 100);
  EXPECT_EQ(east.areas[0].water_level, 7.5F);
  EXPECT_EQ(west.strips.at(0).points, (std::vector<DVec2>{{-10, 500}, {0, 510}}));
  EXPECT_EQ(std::pair(east.strips.at(0).use, east.strips[0].width),
            std::pair(StripUse::hedge, 0.75F));
  EXPECT_EQ(east.props.at(0).position, DVec2(1, 2));
}

/// Users keep such files, so this text must go on meaning the same in every later release.
TEST(Source, ReadsVersionOneWithEveryDefault) {
  const ScratchFolder world;
  ASSERT_TRUE(write_file(world / "world.xml", R"(<world version="1">
    <tiles west="0" north="0" east="0" south="0"/></world>)"));
  ASSERT_TRUE(write_file(world / "map/0_0.xml", R"(<map version="1"> <!-- A comment. -->
    <building id="2"><part top="9.5" outline="0,0 10,0
                                              10,10 0,0"/></building>
    <road id="1" points="0,2,30  50, 2, 30"/></map>)"));
  const WorldInfo info = read_world_info(world.path()).value();
  EXPECT_EQ(std::pair(info.on_earth, info.driving_side), std::pair(false, DrivingSide::right));
  EXPECT_EQ(read_heights(world.path(), {})->height_at({5, 5}), 2.0F);

  const Features features = read_features(world.path(), {}).value();
  const Road& road = features.roads.at(0);
  EXPECT_EQ(std::tuple(road.road_class, road.structure, road.layer, road.lanes_forward,
                       road.lanes_backward, road.lane_width, road.pavement_width),
            std::tuple(RoadClass::residential, Structure::ground, 0, 1, 1, 3.0F, 2.0F));
  EXPECT_NEAR(road.speed_limit, 50 / 3.6, 0.02);
  const BuildingPart& part = features.buildings.at(0).parts.at(0);
  EXPECT_EQ(std::tuple(features.buildings[0].use, part.storeys, part.roof, part.shape.outer.size()),
            std::tuple(BuildingUse::house, 3, Roof::flat, 3U));
}

TEST(Source, AMistakeInATileIsNamedWithItsLine) {
  const ScratchFolder world;
  for (const auto& [line, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"(<road id="2" points="0,0,0 9,0,9">)", "not well-formed"},
           {R"(<street id="2"/>)", "does not belong"},
           {R"(<road id="2" lanes="2" points="0,0,0 9,0,9"/>)", "unknown attribute 'lanes'"},
           {R"(<road id="2" class="Primary" points="0,0,0 9,0,9"/>)", "none of motorway"},
           {R"(<road id="2" lane-width="3,5" points="0,0,0 9,0,9"/>)", "not a number"},
           {R"(<road id="2" points="0,0 9,9"/>)", "write x,y,z"},
           {R"(<road id="2" points="0,0,0 nan,0,9"/>)", "point 2"},
           {R"(<road id="2" points="0,0,0 900,0,9"/>)", "split it"},
           {R"(<prop id="1" prefab="tree" at="5,5"/>)", "already in use"},
           {R"(<prop id="2" prefab="tree" at="-5,5"/>)", "-1_0.xml"},
           {R"(<building id="2"/>)", "at least one <part>"},
           {R"(<area id="2" use="wood" outline="0,0 2000,0 0,9"/>)", "leaves its tile"},
           {"<area id='2' name='Caf\xE9' use='wood' outline='0,0 9,0 0,9'/>", "not UTF-8"},
       }) {
    const auto text =
        fmt::format("<map version='1'>\n<prop id='1' prefab='tree' at='1,1'/>\n{}</map>", line);
    ASSERT_TRUE(write_file(world / "map/0_0.xml", text));
    const std::string message = read_features(world.path(), {}).error_or(Error{}).message;
    EXPECT_TRUE(message.contains("0_0.xml:3:") && message.contains(cause)) << line << message;
  }
}

TEST(Source, ANewerVersionAnOversizedWorldAndABrokenPictureAreRefused) {
  const ScratchFolder world;
  const auto complaint_about = [&](std::string_view text) {
    EXPECT_TRUE(write_file(world / "world.xml", text));
    return read_heights(world.path(), {}).error_or(Error{}).message;
  };
  ASSERT_TRUE(write_file(world / "heights/0_0.png", "No picture"));
  EXPECT_TRUE(complaint_about("<world version='2'/>").contains("newer Sprawl"));
  EXPECT_TRUE(
      complaint_about("<world version='1'><tiles west='0' north='0' east='64' south='0'/></world>")
          .contains("limit is 64"));
  EXPECT_TRUE(
      complaint_about("<world version='1'><tiles west='0' north='0' east='63' south='0'/></world>")
          .contains("0_0.png"));
}

}  // namespace
}  // namespace sprawl
