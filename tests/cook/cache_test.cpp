#include <thread>

#include "map/source.hpp"
#include "test_world.hpp"

namespace sprawl {
namespace {

constexpr TileRange strip{{0, 0}, {2, 0}};

Map village() {
  Map map = level_map(strip);
  map.features.roads = {{.id = 1, .points = {{100, 300}, {1500, 400}}}};
  map.features.buildings = {block(2, {{200, 200}, {212, 209}}, 8, Roof::gabled)};
  map.features.areas = {{3, "", LandUse::wood, polygon_of({{900, 500}, {1100, 700}})}};
  return map;
}

std::vector<Bytes> tile_packs(const Path& folder) {
  std::vector<Bytes> packs(strip.count());
  for (int index = 0; index < strip.count(); ++index) {
    packs[index] = read_file(tile_pack(folder, strip.at(index))).value();
  }
  return packs;
}

Result<std::size_t> cook(const Path& folder) {
  Jobs jobs(1);
  return cook_world(folder, jobs);
}

/// Cooks, and says which tiles were written again.
std::vector<bool> recooked_tiles(const Path& folder) {
  const std::filesystem::file_time_type long_ago =
      std::chrono::file_clock::now() - std::chrono::days(9);
  for (int index = 0; index < strip.count(); ++index) {
    std::filesystem::last_write_time(tile_pack(folder, strip.at(index)), long_ago);
  }
  EXPECT_TRUE(cook(folder));
  std::vector<bool> written(strip.count());
  for (int index = 0; index < strip.count(); ++index) {
    written[index] =
        last_write_time(tile_pack(folder, strip.at(index))) > long_ago + std::chrono::days(1);
  }
  return written;
}

TEST(Cache, HasTheSameBytesAtAnyThreadCountAndWithTwoCookersAtOnce) {
  const TestWorld serial(village(), 1);
  const TestWorld parallel(village(), 4);
  EXPECT_TRUE(tile_packs(serial.folder()) == tile_packs(parallel.folder()));

  std::filesystem::remove_all(parallel.folder() / ".cache");
  {
    const std::jthread other([&] { EXPECT_TRUE(cook(parallel.folder())); });
    EXPECT_TRUE(cook(parallel.folder()));
  }
  EXPECT_TRUE(tile_packs(serial.folder()) == tile_packs(parallel.folder()));
}

TEST(Cache, AnEditRecooksOnlyTheTilesThatCanSeeIt) {
  const TestWorld world(village());
  EXPECT_EQ(recooked_tiles(world.folder()), std::vector({false, false, false}));

  Map edited = village();
  edited.features.roads.clear();
  edited.features.buildings.push_back(block(4, {{300, 200}, {320, 220}}, 12));
  const TestWorld other(std::move(edited));
  const Bytes file = read_file(features_file(other.folder(), {0, 0})).value();
  ASSERT_TRUE(write_file(features_file(world.folder(), {0, 0}), file));
  EXPECT_EQ(recooked_tiles(world.folder()), std::vector({true, true, false}));
  EXPECT_EQ(CookedWorld::open(world.folder()).value()->manifest().tiles[0].buildings, 2U);
}

TEST(Cache, DamagedAndMissingPacksAreMadeAgain) {
  const TestWorld world(village());
  const std::vector<Bytes> sound = tile_packs(world.folder());
  Bytes damaged = sound[1];
  damaged[damaged.size() - 100] ^= std::byte{1};
  ASSERT_TRUE(write_file(tile_pack(world.folder(), {1, 0}), damaged));
  std::filesystem::remove(art_pack(world.folder()));

  EXPECT_EQ(recooked_tiles(world.folder()), std::vector({false, true, false}));
  EXPECT_TRUE(tile_packs(world.folder()) == sound);
  EXPECT_TRUE(Pack::open(art_pack(world.folder()))->read<Prefab>(prefab_piece("sedan")));
}

TEST(Cache, AnUnknownPrefabIsRefusedByNameAndLeavesNoManifest) {
  Map map = level_map({});
  map.features.props = {{9, "fountain", {10, 10}}};
  const ScratchFolder folder;
  Jobs jobs(1);
  const Result<> built = build_world(std::move(map), folder.path(), jobs);
  ASSERT_FALSE(built);
  EXPECT_TRUE(built.error().message.contains("0_0.xml"));
  EXPECT_TRUE(built.error().message.contains("fountain"));
  EXPECT_FALSE(exists(manifest_pack(folder.path())));
}

}  // namespace
}  // namespace sprawl
