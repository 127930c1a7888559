#include "world/sector_lists.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <optional>

#include "core/random.hpp"

namespace sprawl {
namespace {

/// In eighths of a metre, so that the lists and their twin round alike.
Vec3 random_vector(Random& random, float extent) {
  const Vec3 unit{random.between(-1, 1), random.between(-0.1F, 0.1F), random.between(-1, 1)};
  return glm::round(unit * extent * 8.0F) / 8.0F;
}

Box random_box(Random& random) {
  const float reach = random.pick(std::array{0.0F, 3.0F, 3.0F, 3.0F, 20.0F, 64.0F, 300.0F});
  const Vec3 centre = random_vector(random, random.chance(0.3F) ? 20.0F : 700.0F);
  const Vec3 half_size = glm::abs(random_vector(random, reach));
  return {centre - half_size, centre + half_size};
}

/// How far along a segment, from 0 to 1, it first meets the box: found face by face.
std::optional<double> first_meeting(const Box& box, const Vec3& from, const Vec3& to) {
  std::optional<double> first = box.contains(from) ? std::optional(0.0) : std::nullopt;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const double plane = face % 2 == 0 ? box.min[axis] : box.max[axis];
    const double share = (plane - from[axis]) / (to[axis] - from[axis]);
    DVec3 point = DVec3(from) + DVec3(to - from) * share;
    point[axis] = plane;
    if (share >= 0 && share <= 1 && Bounds<DVec3>{box.min, box.max}.contains(point)) {
      first = std::min(first.value_or(1.0), share);
    }
  }
  return first;
}

/// The lists beside a twin that looks at everything.
class ListsAndTwin : public testing::Test {
 protected:
  void change_something() {
    const std::uint32_t choice = twin.empty() ? 0 : random.below(10);
    if (choice < 4) {
      const Thing thing{static_cast<Kind>(random.below(kind_count)), random_box(random),
                        random.next()};
      ASSERT_TRUE(twin.emplace(lists.add(thing), thing).second);
      return;
    }
    const auto picked = std::next(twin.begin(), random.below(twin.size()));
    Box& bounds = picked->second.bounds;
    if (choice < 8) {
      const Vec3 step = random_vector(random, 60);
      bounds = {bounds.min + step, bounds.max + step};
      lists.move(picked->first, bounds.centre());
    } else if (choice < 9) {
      bounds = random_box(random);
      lists.set_bounds(picked->first, bounds);
    } else {
      lists.remove(picked->first);
      twin.erase(picked);
    }
  }

  void expect_found(std::vector<Listing> found, Kinds kinds, const auto& touches) {
    std::vector<Listing> expected;
    for (const auto& [listing, thing] : twin) {
      if (kinds.has(thing.kind) && touches(thing.bounds)) {
        expected.push_back(listing);
      }
    }
    std::ranges::sort(found);
    EXPECT_EQ(found, expected);
    total_found += found.size();
  }

  void compare_queries() {
    Kinds kinds;
    kinds.bits = random.below(1U << kind_count);
    const Vec3 point = random_box(random).centre();
    const float radius = random.pick(std::array{0.0F, 5.0F, 20.0F, 200.0F, 1e12F});
    std::vector<Listing> found;
    lists.within_radius(point, radius, kinds, found);
    expect_found(found, kinds, [&](const Box& box) {
      return glm::distance(box.nearest(point), point) <= radius;
    });

    const Box area = random_box(random);
    lists.within_box(area, kinds, found);
    expect_found(found, kinds, [&](const Box& box) { return box.overlaps(area); });

    // Off the grid of eighths, so that it grazes no edge. Some run along an axis.
    const Vec3 from = point + Vec3(0.03F, 0.05F, 0.07F);
    const Vec3 axes{random.chance(0.8F), random.chance(0.5F), random.chance(0.8F)};
    const Vec3 to = from + random_vector(random, 900) * axes;
    std::vector<ListedHit> hits;
    lists.along_ray(from, to, kinds, hits);
    EXPECT_TRUE(std::ranges::is_sorted(hits, {}, &ListedHit::distance));
    found.clear();
    for (const ListedHit& hit : hits) {
      found.push_back(hit.listing);
      const double share = first_meeting(twin.at(hit.listing).bounds, from, to).value_or(-1);
      EXPECT_NEAR(hit.distance, share * glm::distance(from, to), 0.01);
    }
    expect_found(found, kinds, [&](const Box& box) { return first_meeting(box, from, to); });
  }

  Random random{1};
  SectorLists lists;
  std::map<Listing, Thing> twin;
  std::size_t total_found = 0;
};

TEST_F(ListsAndTwin, AgreeThroughChangesAndShiftsOfTheOrigin) {
  Sector origin;
  for (int round = 0; round < 20 && !HasFailure(); ++round) {
    for (int change = 0; change < 250; ++change) {
      change_something();
    }
    const Sector step{static_cast<int>(random.below(3)) - 1, static_cast<int>(random.below(3)) - 1};
    origin = {origin.x + step.x, origin.z + step.z};
    lists.move_origin(origin);
    const Vec3 offset(at_height(step.corner(), 0.0));
    for (auto& [listing, thing] : twin) {
      thing.bounds = {thing.bounds.min - offset, thing.bounds.max - offset};
      const Sector home =
          Sector::containing(origin.corner() + DVec2(from_above(thing.bounds.centre())));
      ASSERT_EQ(lists.sector_of(listing), home);
      ASSERT_TRUE(std::ranges::contains(lists.in_sector(home, thing.kind), listing));
      ASSERT_EQ(lists.thing(listing).id, thing.id);
    }
    ASSERT_EQ(lists.size(), twin.size());
    for (int query = 0; query < 40; ++query) {
      compare_queries();
    }
  }
  EXPECT_GT(total_found, 10'000U);
}

TEST(SectorLists, AnswerManyQueriesAtOnceAsTheyAnswerEach) {
  Random random(2);
  SectorLists lists;
  std::vector<Vec3> centres{Vec3(NAN), Vec3(1e30F)};
  for (int index = 0; index < 1500; ++index) {
    const Vec3 centre = random_vector(random, 400);
    lists.add({Kind::pedestrian, {centre, centre}});
    lists.add({Kind::vehicle, Box{-centre, -centre}.grown(2)});
    if (index % 10 == 0) {
      lists.add({Kind::building, random_box(random)});
      centres.push_back(random_vector(random, 600));
    }
  }
  Neighbours together;
  std::vector<Listing> alone;
  for (const Kinds kinds : {Kinds(), Kind::pedestrian | Kind::vehicle, all_kinds}) {
    for (const float radius : {-1.0F, 0.0F, 20.0F, 70.0F, 300.0F}) {
      lists.within_radius(centres, radius, kinds, together);
      for (std::size_t query = 0; query < centres.size(); ++query) {
        lists.within_radius(centres[query], radius, kinds, alone);
        ASSERT_TRUE(std::ranges::is_permutation(together.of(query), alone));
      }
    }
  }
  EXPECT_GT(together.listings.size(), 10'000U);
}

TEST(SectorLists, FindAThingFromASectorThatItOnlyReachesInto) {
  SectorLists lists;
  const Listing hall = lists.add({Kind::building, {{90, 0, 90}, {150, 10, 150}}});
  std::vector<Listing> found;
  lists.within_radius({152, 5, 140}, 2, all_kinds, found);
  EXPECT_EQ(found, std::vector{hall});
  lists.within_radius({152, 5, 140}, 2, Kind::vehicle | Kind::object, found);
  EXPECT_TRUE(found.empty());
}

TEST(SectorLists, KeepNothingForSectorsThatAMoverHasLeft) {
  SectorLists lists;
  const Listing car = lists.add({Kind::vehicle, {Vec3(-1), Vec3(1)}});
  for (int metres = 0; metres < 100'000; metres += 50) {
    lists.move(car, Vec3(metres, 0, -metres));
    ASSERT_EQ(lists.lists_in_use(), 1U);
  }
  lists.remove(car);
  EXPECT_EQ(lists.lists_in_use(), 0U);
}

TEST(SectorLists, FindNothingForQueriesThatMakeNoSense) {
  SectorLists lists;
  lists.add({Kind::dummy, {Vec3(-500), Vec3(500)}});
  std::vector<Listing> found(1);
  lists.within_radius(Vec3(NAN), 10, all_kinds, found);
  EXPECT_TRUE(found.empty());
  lists.within_radius(Vec3(), -1, all_kinds, found);
  EXPECT_TRUE(found.empty());
  lists.within_box({}, all_kinds, found);
  EXPECT_TRUE(found.empty());
  std::vector<ListedHit> hits;
  lists.along_ray({}, Vec3(INFINITY), all_kinds, hits);
  EXPECT_TRUE(hits.empty());
}

}  // namespace
}  // namespace sprawl
