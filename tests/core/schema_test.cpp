#include "core/schema.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "assets/mesh.hpp"

namespace sprawl {
namespace {

enum class Fuel : std::uint8_t { petrol, diesel };

struct Engine {
  bool running = false;
  std::int32_t cylinders = 4;
  float litres = 1.5F;
  Vec3 mount{1.0F, 2.0F, 3.0F};
  Quat tilt = no_rotation;
  Colour paint{10, 20, 30, 40};
  std::string maker = "Acme";
  Fuel fuel = Fuel::diesel;
  std::uint64_t serial = 7;
  Entity owner{};

  bool operator==(const Engine&) const = default;
};

Schema engine_schema() {
  return SchemaOf<Engine>("engine")
      .field("running", &Engine::running)
      .field("cylinders", &Engine::cylinders, {.min = 1, .max = 16})
      .field("litres", &Engine::litres, {.unit = "l", .min = 0.7, .max = 8.1, .replicated = true})
      .field("mount", &Engine::mount)
      .field("tilt", &Engine::tilt)
      .field("paint", &Engine::paint)
      .field("maker", &Engine::maker)
      .field("fuel", &Engine::fuel, {.choices = {"petrol", "diesel"}})
      .field("serial", &Engine::serial)
      .field("owner", &Engine::owner)
      .schema();
}

TEST(Schema, TakesDefaultsFromTheInitialisers) {
  const Schema schema = engine_schema();
  EXPECT_EQ(schema.find("cylinders")->default_value, FieldValue{{4}});
  EXPECT_EQ(schema.find("mount")->default_value, (FieldValue{{1, 2, 3}}));
  EXPECT_EQ(schema.find("tilt")->default_value, (FieldValue{{0, 0, 0, 1}}));
  EXPECT_EQ(schema.find("paint")->default_value, (FieldValue{{10, 20, 30, 40}}));
  EXPECT_EQ(schema.find("fuel")->default_value.text, "diesel");
  EXPECT_EQ(schema.find("serial")->default_value.text, "7");
}

TEST(Schema, WritesEachTypeOfField) {
  const Schema schema = engine_schema();
  Engine engine;
  const std::vector<std::pair<std::string, FieldValue>> values{
      {"running", {{1}}},
      {"cylinders", {{12}}},
      {"litres", {{6.5}}},
      {"mount", {{-1, 0, 9}}},
      {"tilt", {{0, 1, 0, 0}}},
      {"paint", {{1, 2, 3}}},
      {"maker", {.text = "Ørn"}},
      {"fuel", {.text = "petrol"}},
      {"serial", {.text = "18446744073709551615"}}};
  for (const auto& [name, value] : values) {
    EXPECT_TRUE(schema.write(&engine, name, value)) << name;
  }
  const Engine expected{true,           12,    6.5F,         {-1, 0, 9}, Quat(0, 0, 1, 0),
                        {1, 2, 3, 255}, "Ørn", Fuel::petrol, ~0ULL};
  EXPECT_TRUE(engine == expected);
}

TEST(Schema, RefusesBadValuesWithTheirCauseAndChangesNothing) {
  const Schema schema = engine_schema();
  const std::vector<std::tuple<std::string, FieldValue, std::string>> cases{
      {"litres", {{NAN}}, "engine.litres: nan is not a finite number"},
      {"litres", {{9}}, "engine.litres: 9 is above 8.1 l"},
      {"cylinders", {{0}}, "engine.cylinders: 0 is below 1"},
      {"cylinders", {{2.5}}, "not a whole number"},
      {"cylinders", {.text = "two"}, "takes 1 number"},
      {"running", {{2}}, "above 1"},
      {"mount", {{5, 5}}, "takes 3 numbers"},
      {"mount", {{5, 5, 1e300}}, "above"},
      {"tilt", {{0, 0, 0, 2}}, "length 1"},
      {"paint", {{0, 0, 256}}, "above 255"},
      {"maker", {{1}}, "takes text"},
      {"fuel", {.text = "coal"}, "'coal' is none of petrol, diesel"},
      {"serial", {.text = "12x"}, "not an id"},
      {"owner", {{1}}, "refers to an entity"},
      {"turbo", {{1}}, "engine has no field 'turbo'"}};
  for (const auto& [name, value, cause] : cases) {
    Engine engine;
    const Result<> written = schema.write(&engine, name, value);
    ASSERT_FALSE(written) << cause;
    EXPECT_TRUE(written.error().message.contains(cause)) << written.error().message;
    EXPECT_TRUE(engine == Engine{}) << cause;
  }
}

TEST(Schema, AdmitsLimitsThatNoFloatEquals) {
  const Schema schema = engine_schema();
  Engine engine;
  for (const double limit : {0.7, 8.1}) {
    EXPECT_TRUE(schema.write(&engine, "litres", {{limit}}));
    EXPECT_TRUE(schema.check(&engine));
  }
}

TEST(Schema, ChecksWhatCodeHasWritten) {
  const Engine too_small{.litres = 0.1F};
  const Engine lost{.mount = Vec3(NAN)};
  const Engine unknown_fuel{.fuel = Fuel{9}};
  for (const Engine* engine : {&too_small, &lost, &unknown_fuel}) {
    EXPECT_FALSE(engine_schema().check(engine));
  }
}

TEST(Schema, HashesValuesNotTheirBits) {
  const Field mount = *engine_schema().find("mount");
  const Engine zero{.mount = Vec3(0.0F)};
  const Engine minus_zero{.mount = Vec3(-0.0F)};
  const Engine other{.mount = {0.0F, 0.0F, 1e-30F}};
  EXPECT_EQ(mount.hash(&zero, 1), mount.hash(&minus_zero, 1));
  EXPECT_NE(mount.hash(&zero, 1), mount.hash(&other, 1));
}

}  // namespace
}  // namespace sprawl
