#include <gtest/gtest.h>

#include "assets/loader.hpp"
#include "assets/mesh_builder.hpp"
#include "assets/pack.hpp"
#include "support/scratch_folder.hpp"

namespace sprawl {
namespace {

Mesh square_then_triangle() {
  MeshBuilder builder;
  builder.add_face({{{0, 0, 0}}, {{0, 0, 2}}, {{3, 0, 2}}, {{3, 0, 0}}}, {});
  builder.add_face({{{0, 0, 0}}, {{1, 0, 0}}, {{2, 0, 0}}}, {});  // It has no area.
  builder.end_level(50);
  builder.add_face({{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}, {});
  return std::move(builder).finish();
}

TEST(MeshBuilder, MakesLevelsNormalsAndBounds) {
  const Mesh mesh = square_then_triangle();
  ASSERT_EQ(mesh.levels.size(), 2U);
  EXPECT_EQ(mesh.levels[0].index_count, 6U);
  EXPECT_EQ(mesh.levels[0].farthest, 50);
  EXPECT_EQ(mesh.levels[1].first_index, 6U);
  EXPECT_EQ(mesh.levels[1].index_count, 3U);
  EXPECT_EQ(mesh.vertices.front().normal[1], 127);
  EXPECT_EQ(mesh.vertices.back().normal[2], 127);
  EXPECT_EQ(mesh.bounds.max, Vec3(3, 1, 2));
}

TEST(Pack, IsNotWrittenThroughALink) {
  const ScratchFolder folder;
  ASSERT_TRUE(write_file(folder / "precious", "kept"));
  std::filesystem::create_symlink("precious", folder / "linked.pack");
  ASSERT_TRUE(PackWriter().write(folder / "linked.pack", 42));
  EXPECT_EQ(read_file(folder / "precious")->size(), 4U);
  EXPECT_EQ(Pack::open(folder / "linked.pack")->key(), 42U);
}

TEST(Pack, ReturnsItsPiecesAndNoticesAnyChangedByte) {
  const ScratchFolder folder;
  PackWriter writer;
  writer.add("mesh", square_then_triangle());
  writer.add("name", std::string("東京"));
  ASSERT_TRUE(writer.write(folder / "sound.pack", 42));

  const Pack pack = Pack::open(folder / "sound.pack").value();
  EXPECT_EQ(pack.key(), 42U);
  EXPECT_EQ(pack.read<Mesh>("mesh")->indices, square_then_triangle().indices);
  EXPECT_EQ(pack.read<std::string>("name").value(), "東京");
  EXPECT_FALSE(pack.read<Mesh>("name"));
  EXPECT_FALSE(pack.read<Mesh>("absent"));

  const Bytes sound = read_file(folder / "sound.pack").value();
  for (std::size_t index = 0; index < sound.size(); index += 3) {
    Bytes damaged = sound;
    damaged[index] ^= std::byte{0x10};
    ASSERT_TRUE(write_file(folder / "damaged.pack", damaged));
    EXPECT_FALSE(Pack::open(folder / "damaged.pack").and_then(&Pack::verify)) << index;
  }
}

TEST(Loader, WorksInOrderOnAnotherThread) {
  std::vector<int> order;
  Loader loader;
  const auto first = loader.load([&] { order.push_back(1); });
  auto second = loader.load([&] {
    order.push_back(2);
    return std::this_thread::get_id();
  });
  EXPECT_NE(second.get(), std::this_thread::get_id());
  EXPECT_TRUE(is_ready(first));
  EXPECT_EQ(order, (std::vector{1, 2}));
}

}  // namespace
}  // namespace sprawl
