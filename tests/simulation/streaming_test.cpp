#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "support/made_world.hpp"

namespace sprawl {
namespace {

constexpr TileRange wide{{-8, -8}, {7, 7}};

/// Sectors of a few kilobytes that load at once.
Result<SectorContents> tiny_sector(Sector sector) {
  static const TerrainPatch no_ground = [] {
    TerrainPatch patch;
    patch.cover.fill(Cover::hole);
    return patch;
  }();
  return SectorContents{SectorShapes::build(sector, no_ground, {}, {}).value(),
                        std::vector<Thing>(100)};
}
constexpr std::size_t sector_bytes = 100 * sizeof(Thing);

std::set<Sector> sectors_within(DVec2 focus, double radius) {
  std::set<Sector> near;
  for (int x = -70; x <= 70; ++x) {
    for (int z = -10; z <= 10; ++z) {
      const DVec2 gap = glm::max(glm::abs(DVec2(x + 0.5, z + 0.5) * 128.0 - focus) - 64.0, 0.0);
      if (glm::length(gap) <= radius) {
        near.insert({x, z});
      }
    }
  }
  return near;
}

/// Crosses the world at 80 m/s, and returns each activation with its tick.
std::vector<std::pair<int, Sector>> cross(
    SectorStream& stream, int ticks,
    const std::function<void(DVec2, const SectorChanges&)>& check = {}) {
  DVec2 focus(0.0, 30.0);
  EXPECT_TRUE(stream.settle({&focus, 1}));
  std::vector<std::pair<int, Sector>> history;
  for (int tick = 0; tick < ticks; ++tick) {
    focus.x += 80.0 / 60.0;
    const SectorChanges changes = stream.update({&focus, 1}).value();
    for (const SectorContents* contents : changes.activated) {
      history.emplace_back(tick, contents->shapes.sector());
    }
    if (check) {
      check(focus, changes);
    }
  }
  return history;
}

TEST(SectorStream, ActivatesExactlyTheSectorsRoundEveryFocus) {
  SectorStream stream(wide, tiny_sector, {.active_radius = 200.0F});
  const std::vector<DVec2> foci{{10, 20}, {3000, -500}, {60, 20}};
  std::set<Sector> expected;
  for (const DVec2& focus : foci) {
    expected.merge(sectors_within(focus, 200.0));
  }
  const SectorChanges changes = stream.settle(foci).value();
  EXPECT_EQ(changes.activated.size(), expected.size());
  for (const Sector sector : expected) {
    EXPECT_TRUE(stream.is_active(sector));
  }
  EXPECT_EQ(stream.settle({}).value().deactivated.size(), expected.size());
  EXPECT_EQ(stream.statistics().bytes, 0U);
}

TEST(SectorStream, KeepsUpWithOneChangeATick) {
  SectorStream stream(wide, tiny_sector, {});
  cross(stream, 600, [&](DVec2 focus, const SectorChanges& changes) {
    ASSERT_LE(changes.activated.size(), 1U);
    ASSERT_LE(changes.deactivated.size(), 1U);
    for (const Sector sector : sectors_within(focus, 300.0)) {
      ASSERT_TRUE(stream.is_active(sector));
    }
    ASSERT_LE(stream.statistics().active_sectors, sectors_within(focus, 400.0).size());
  });
}

TEST(SectorStream, ActivatesOnTheSameTicksHoweverSlowTheDisk) {
  SectorStream quick(wide, tiny_sector, {});
  SectorStream slow(wide,
                    [](Sector sector) {
                      std::this_thread::sleep_for(std::chrono::milliseconds(2));
                      return tiny_sector(sector);
                    },
                    {.lead = 0.0F});
  const auto history = cross(quick, 600);
  EXPECT_GT(history.size(), 30U);
  EXPECT_EQ(cross(slow, 600), history);
  EXPECT_GT(slow.statistics().stalls, 0U);
}

TEST(SectorStream, DoesNotStallOnWhatItLoadedAhead) {
  SectorStream stream(wide, tiny_sector, {.lead = 64.0F});
  const DVec2 start(0.0, 30.0);
  for (int round = 0; round < 5; ++round) {
    ASSERT_TRUE(stream.settle({&start, 1}));
  }
  const std::uint64_t before = stream.statistics().activations;
  const DVec2 ahead(60.0, 30.0);
  for (int tick = 0; tick < 20; ++tick) {
    ASSERT_TRUE(stream.update({&ahead, 1}));
  }
  EXPECT_GT(stream.statistics().activations, before);
  EXPECT_EQ(stream.statistics().stalls, 0U);
}

TEST(SectorStream, GivesGroundAtOnceAfterAJump) {
  SectorStream stream(wide, tiny_sector, {});
  const DVec2 far(5000.0, 0.0);
  ASSERT_TRUE(stream.update({&far, 1}));
  for (const Sector sector : sectors_within(far, 96.0)) {
    EXPECT_TRUE(stream.is_active(sector));
  }
}

TEST(SectorStream, StaysWithinItsBudget) {
  const std::size_t budget = 24 * sector_bytes;
  SectorStream stream(wide, tiny_sector, {.memory_budget = budget});
  cross(stream, 900, [&](DVec2 focus, const SectorChanges& /*changes*/) {
    ASSERT_LE(stream.statistics().bytes, budget + 3 * sector_bytes);
    ASSERT_TRUE(stream.is_active(Sector::containing(focus + DVec2(90.0, 0.0))));
  });
}

TEST(SectorStream, AsksForNothingOutsideTheWorld) {
  SectorStream stream({},
                      [](Sector sector) {
                        EXPECT_EQ(tile_of(sector), Tile{});
                        return tiny_sector(sector);
                      },
                      {.active_radius = 100.0F});
  const DVec2 corner(1.0, 1.0);
  EXPECT_EQ(stream.settle({&corner, 1}).value().activated.size(), 1U);
}

}  // namespace
}  // namespace sprawl
