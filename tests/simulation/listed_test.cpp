#include <gtest/gtest.h>

#include <algorithm>

#include "scene/scene.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {
namespace {

class ListedEntities : public testing::Test {
 protected:
  /// Those within a metre of `place`, once a tick has passed.
  std::vector<Entity> found_at(const Vec3& place, Kinds kinds = all_kinds) {
    EXPECT_TRUE(simulation.tick());
    std::vector<Listing> listings;
    simulation.sector_lists().within_radius(place, 1.0F, kinds, listings);
    std::vector<Entity> entities(listings.size());
    std::ranges::transform(listings, entities.begin(), [&](Listing listing) {
      return simulation.sector_lists().thing(listing).entity;
    });
    return entities;
  }

  Jobs jobs{1};
  Simulation simulation{jobs};
  Scene& scene = simulation.scene();
};

TEST_F(ListedEntities, FollowAParentAcrossSectorsAndGoWithIt) {
  const Entity lorry = scene.create();
  const Entity lamp = scene.create({{{0, 3, 0}}, lorry});
  scene.add(lamp, Listed{Kind::dummy, {10, 0, 0}});
  EXPECT_EQ(found_at({10, 3, 0}), std::vector{lamp});

  scene.transforms().set_position(lorry, {-500, 0, 300});
  EXPECT_TRUE(found_at({10, 3, 0}).empty());
  EXPECT_EQ(found_at({-490, 3, 300}, Kind::dummy), std::vector{lamp});
  EXPECT_TRUE(found_at({-490, 3, 300}, Kind::vehicle).empty());

  scene.destroy(lorry);
  EXPECT_TRUE(found_at({-490, 3, 300}).empty());
  EXPECT_EQ(simulation.sector_lists().size(), 0U);
}

TEST_F(ListedEntities, ChangeKindAndSizeWhenTheComponentIsReplaced) {
  const Entity bystander = scene.create();
  scene.add(bystander, Listed{Kind::pedestrian});
  const Entity car = scene.create({{{50, 0, 0}}});
  scene.add(car, Listed{Kind::vehicle});
  EXPECT_TRUE(found_at({55, 0, 0}).empty());

  scene.add(car, Listed{.kind = Kind::object, .radius = 5.0F});
  scene.transforms().set_position(car, {60, 0, 0});
  EXPECT_EQ(found_at({65, 0, 0}, Kind::object), std::vector{car});
  EXPECT_EQ(found_at({0, 0, 0}), std::vector{bystander});
  EXPECT_EQ(simulation.sector_lists().size(), 2U);
}

}  // namespace
}  // namespace sprawl
