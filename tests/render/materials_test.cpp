// Imported materials and their textures, and how long they stay loaded.
#include "render/daylight.hpp"
#include "render/made_art.hpp"
#include "render/made_cache.hpp"

namespace sprawl {
namespace {

constexpr Colour red = Colour::hex(0xFF0000);
constexpr Colour green = Colour::hex(0x00FF00);
constexpr Colour blue = Colour::hex(0x0000FF);
constexpr Colour clear{255, 255, 255, 0};

/// Which of red, green and blue are on, as bits from the highest.
int hue_at(const Photo& shot, double x, double y) {
  const Vec3 colour = shot.colour_at({x, y, 0});
  return (colour.r > 150 ? 0b100 : 0) | (colour.g > 150 ? 0b010 : 0) | (colour.b > 150 ? 0b001 : 0);
}

/// One BC1 block of a single 5:6:5 colour, over and over.
Texture compressed(std::uint32_t side, std::uint16_t colour) {
  Texture texture{TextureFormat::bc1, true, side, side};
  for (; side > 0; side /= 2) {
    const std::size_t blocks = (side + 3) / 4;
    const std::vector<std::uint64_t> level(blocks * blocks, colour);
    texture.levels.emplace_back(std::from_range, std::as_bytes(std::span(level)));
  }
  return texture;
}

class Materials : public testing::Test {
 protected:
  explicit Materials(const QualitySettings& settings = plain_settings()) : studio(settings) {
    EXPECT_TRUE(studio->attach_art(art));
  }
  Entity put(const Mesh& mesh, const Pose& pose = {}) {
    const std::string name = fmt::format("made.glb#{}", art->meshes.size());
    art->meshes[name] = mesh;
    return studio.put(pose, name);
  }
  Photo shoot_alone(const Mesh& mesh, const Pose& pose = {}) {
    const Entity entity = put(mesh, pose);
    Photo shot = studio.shoot(facing_cards());
    studio.scene().destroy(entity);
    return shot;
  }
  static ModelMaterial picture(TextureUse use) {
    return with_map({.unlit = true}, TextureSlot::base_colour, std::move(use));
  }

  std::shared_ptr<MadeArt> art = std::make_shared<MadeArt>();
  Studio studio;
};

TEST_F(Materials, TexturesLieAsTheirTransformsAndWrapsSay) {
  art->textures["quarters"] = texture_of({red, green, blue, Colour()});
  const Photo upright = shoot_alone(card(picture({.texture = "quarters", .nearest = true})));
  EXPECT_EQ(hue_at(upright, -0.5, 0.5), 0b100);
  EXPECT_EQ(hue_at(upright, 0.5, 0.5), 0b010);
  EXPECT_EQ(hue_at(upright, -0.5, -0.5), 0b001);

  const auto top_row_moved_on = [&](Wrap wrap) {
    const Photo shot = shoot_alone(
        card(picture({"quarters", {Vec3(1, 0, 1), Vec3(0, 1, 0)}, {wrap, Wrap::repeat}, true})));
    return std::pair(hue_at(shot, -0.5, 0.5), hue_at(shot, 0.5, 0.5));
  };
  EXPECT_EQ(top_row_moved_on(Wrap::repeat), std::pair(0b100, 0b010));
  EXPECT_EQ(top_row_moved_on(Wrap::clamp), std::pair(0b010, 0b010));
  EXPECT_EQ(top_row_moved_on(Wrap::mirror), std::pair(0b010, 0b100));
}

TEST_F(Materials, TheBaseColourIsTheProductOfFactorVertexAndMap) {
  art->textures["yellow"] = compressed(8, 0xFFE0);
  ModelMaterial material = picture({"yellow"});
  material.base_colour = {1.0F, 0.2F, 1.0F, 1.0F};
  const Vec3 seen = shoot_alone(card(material, Colour::hex(0x7CFFFF))).colour_at({});
  EXPECT_NEAR(seen.r, 0x7C, 3.0F);  // Which is 0.2 in sRGB.
  EXPECT_NEAR(seen.g, 0x7C, 3.0F);
  EXPECT_LT(seen.b, 3.0F);
}

TEST_F(Materials, EachMapChangesTheLightAsItShould) {
  const ModelMaterial grey{.base_colour = {0.3F, 0.3F, 0.3F, 1.0F}};
  const auto lit = [&](const ModelMaterial& material, TextureSlot slot, Colour texel,
                       const Pose& pose = {}) {
    const std::string name = std::to_string(art->textures.size());
    art->textures[name] = texture_of({texel}, false);
    return shoot_alone(card(with_map(material, slot, {name})), pose).colour_at({});
  };
  const float plain = lit(grey, TextureSlot::normal, Colour::hex(0x8080FF)).g;
  // A normal that leans by 30 degrees is lit as the card is when it leans so.
  for (const auto& [texel, axis] : {std::pair(Colour::hex(0x80BFEE), Vec3(-1, 0, 0)),
                                    {Colour::hex(0x4080EE), Vec3(0, -1, 0)}}) {
    const float leaning =
        shoot_alone(card(grey), {{}, glm::angleAxis(pi / 6, axis)}).colour_at({}).g;
    EXPECT_GT(std::abs(leaning - plain), 5.0F);
    EXPECT_NEAR(lit(grey, TextureSlot::normal, texel).g, leaning, 2.0F);
  }
  EXPECT_LT(lit(grey, TextureSlot::occlusion, green).g, plain - 20.0F);
  const Vec3 glowing =
      lit({.base_colour = {0, 0, 0, 1}, .emissive = Vec3(1.0F)}, TextureSlot::emissive, blue);
  EXPECT_GT(glowing.b, glowing.r + 120.0F);
  // Blue makes it metal, which has no matte part; green makes it rough.
  const ModelMaterial metal{.base_colour = grey.base_colour, .metallic = 1.0F};
  EXPECT_NEAR(lit(metal, TextureSlot::metal_roughness, green).g, plain, 2.0F);
  EXPECT_LT(lit(metal, TextureSlot::metal_roughness, Colour()).g, plain - 10.0F);
}

TEST_F(Materials, OnlyTwoSidedOnesShowFromBehindAndAreLitThere) {
  const Pose turned{{}, glm::angleAxis(pi, Vec3(0, 1, 0))};
  const float nothing = studio.shoot(facing_cards()).colour_at({}).r;
  const float front = shoot_alone(card({})).colour_at({}).r;
  for (const AlphaMode alpha : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
    EXPECT_NEAR(shoot_alone(card({.alpha = alpha}), turned).colour_at({}).r, nothing, 1.0F);
    EXPECT_NEAR(shoot_alone(card({.alpha = alpha, .two_sided = true}), turned).colour_at({}).r,
                front, 1.0F);
  }
}

TEST_F(Materials, WhatBlendsIsDrawnFromFarToNearInOneCall) {
  const auto pane = [](const Vec3& colour) {
    return card({.base_colour = {colour, 0.5F},
                 .alpha = AlphaMode::blend,
                 .two_sided = true,
                 .unlit = true});
  };
  put(card({.base_colour = {0, 0, 0, 1}, .two_sided = true, .unlit = true}), {{0, 0, -2}});
  put(pane({0.4F, 0, 0}), {{0, 0, 1}});
  put(pane({0, 0.4F, 0}), {{0, 0, 0}});
  studio.shoot(facing_cards());
  const std::uint32_t calls = studio->statistics().draw_calls;
  studio.put({{0, 0, -1}}, "made.glb#1");
  const Vec3 seen = studio.shoot(facing_cards()).colour_at({});
  EXPECT_NEAR(seen.r, 137.0F, 4.0F);  // 0.4 * (1/2 + 1/8) in sRGB.
  EXPECT_NEAR(seen.g, 89.0F, 4.0F);   // 0.4 / 4.
  EXPECT_EQ(studio->statistics().draw_calls, calls);
}

TEST_F(Materials, MeshesAndTexturesGoWithTheLastEntityThatUsesThem) {
  studio.shoot(facing_cards());
  const std::uint64_t empty = studio->statistics().mesh_bytes;
  art->textures["shared"] = compressed(8, 0xF800);
  const std::array both{put(card(picture({"shared"}))), put(card(picture({"shared"})))};
  for (const Entity entity : both) {
    EXPECT_EQ(hue_at(studio.shoot(facing_cards()), 0, 0), 0b100);
    EXPECT_EQ(studio->statistics().texture_bytes, 32U + 3 * 8);
    EXPECT_GT(studio->statistics().mesh_bytes, empty);
    studio.scene().destroy(entity);
  }
  studio.shoot(facing_cards());
  EXPECT_EQ(studio->statistics().texture_bytes, 0U);
  EXPECT_EQ(studio->statistics().mesh_bytes, empty);
}

TEST_F(Materials, ArriveByThemselvesWhileFramesGoOn) {
  art->textures["red"] = compressed(8, 0xF800);
  put(card(picture({"red"})));
  studio.scene().tick();
  ASSERT_TRUE(studio->take_changes(studio.scene()));
  for (int frame = 0; frame < 10'000 && studio->statistics().instances == 0; ++frame) {
    ASSERT_TRUE(studio->draw(facing_cards()));
  }
  EXPECT_EQ(hue_at({facing_cards().camera, studio->capture(facing_cards()).value()}, 0, 0), 0b100);
}

TEST_F(Materials, UnsoundArtIsRefusedByName) {
  const auto refusal = [&](const Mesh& mesh) {
    put(mesh);
    EXPECT_TRUE(studio->take_changes(studio.scene()));
    const Result<> loaded = studio->load_view({});
    return loaded ? "" : loaded.error().message;
  };
  art->textures["cut"] = compressed(8, 0);
  art->textures["cut"].levels[0].pop_back();
  EXPECT_TRUE(refusal(card(picture({"cut"}))).contains("'cut'"));
  Mesh astray = card({});
  astray.indices[0] = 4;
  EXPECT_TRUE(refusal(astray).contains("made.glb#1"));
  studio.shoot(facing_cards());
  EXPECT_EQ(studio->statistics().instances, 1U) << "the first is drawn without its texture";
}

class TightMaterials : public Materials {
 protected:
  TightMaterials()
      : Materials({.samples = 1,
                   .shadows = {.cascades = 1,
                               .resolution = 512,
                               .first_distance = 10.0F,
                               .last_distance = 20.0F},
                   .stream = {.mesh_memory = 1'000'000, .texture_memory = 100'000}}) {}
};

TEST_F(TightMaterials, ATextureThatWouldNotFitLosesItsFinestLevels) {
  art->textures["large"] = compressed(1024, 0x001F);
  EXPECT_EQ(hue_at(shoot_alone(card(picture({"large"}))), 0, 0), 0b001);
  EXPECT_LT(studio->statistics().texture_bytes, 100'000U);
}

TEST_F(TightMaterials, AMaskCutsHolesInTheDepthAndInTheShadow) {
  art->textures["left"] = texture_of({Colour(), clear, Colour(), clear});
  put(card(with_map({.alpha = AlphaMode::mask}, TextureSlot::base_colour,
                    {.texture = "left", .nearest = true})));
  put(card({}), {{0, 0, -3}, no_rotation, 8.0F});
  const Photo shot = studio.shoot(facing_cards(6.0));
  EXPECT_NEAR(shot.depth(shot.pixel_of({-0.5, 0, 0})), 6.0F, 1e-3F);
  EXPECT_NEAR(shot.depth(shot.pixel_of({0.5, 0, 0})), 9.0F, 1e-3F);
  const Vec3 to_light = studio_light().to_light;
  const auto behind = [&](float x) {
    return shot.colour_at(Vec3(x, 0, 0) - to_light * (3.0F / to_light.z)).g;
  };
  EXPECT_NEAR(behind(0.5F), behind(2.0F), 3.0F);
  EXPECT_LT(behind(-0.5F), behind(2.0F) - 20.0F);
}

TEST(PlacedModels, ComeAndGoWithTheirSectors) {
  const ScratchFolder folder;
  const Placement placement{
      .position = {64, 20, 64}, .scale = 10.0F, .prefab = hash_text("fixture")};
  const auto world =
      CacheRecipe{.tiles = {{0, 0}, {0, 0}}, .look = {.placements = {placement}}}.write(folder);
  PackWriter prefabs;
  prefabs.add(prefab_piece("fixture"), Prefab{.nodes = {{.mesh = "sign.glb#0"}}});
  ASSERT_TRUE(prefabs.write(art_pack(folder.path()), 0));
  PackWriter model;
  model.add(mesh_piece("sign.glb#0"), card(with_map({}, TextureSlot::base_colour, {"sign.glb#1"})));
  model.add(texture_piece("sign.glb#1"), compressed(8, 0xF800));
  ASSERT_TRUE(model.write(art_pack(folder.path(), "sign.glb"), 0));

  Studio studio;
  ASSERT_TRUE(studio->attach(world));
  for (int visit = 0; visit < 2; ++visit) {
    EXPECT_NEAR(studio.shoot({{.position = {64, 20, 100}}}).depth(studio_size / 2), 36.0F, 0.01F);
    EXPECT_GT(studio->statistics().texture_bytes, 0U);
    studio.shoot({{.position = {64, 20, 2000}}});
    EXPECT_EQ(studio->statistics().texture_bytes, 0U);
  }
}

}  // namespace
}  // namespace sprawl
