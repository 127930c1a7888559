// The sun's path, the weather, the edges of shadows, ambient occlusion, bloom and exposure.
#include "effects/lights.hpp"
#include "render/daylight.hpp"
#include "render/studio.hpp"

namespace sprawl {
namespace {

float elevation_of(const Sky& sky) {
  return glm::degrees(std::asin(daylight_at(sky).to_sun.y));
}

/// Degrees east of north.
float bearing_of(const Sky& sky) {
  const Vec3 to_sun = daylight_at(sky).to_sun;
  return glm::degrees(std::atan2(to_sun.x, -to_sun.z));
}

// The figures are from spherical trigonometry, with the earth's axis tilted by 23.44 degrees.
TEST(SunPath, IsThatOfGreenwichAndSydneyAtTheSolstices) {
  EXPECT_NEAR(elevation_of({.hour = 12, .latitude = 51.48F, .day_of_year = 172}), 61.96F, 0.2F);
  EXPECT_NEAR(elevation_of({.hour = 12, .latitude = 51.48F, .day_of_year = 355}), 15.08F, 0.2F);
  const Sky sunrise{.hour = 3.80F, .latitude = 51.48F, .day_of_year = 172};
  EXPECT_NEAR(elevation_of(sunrise), 0.0F, 0.2F);
  EXPECT_NEAR(bearing_of(sunrise), 50.3F, 0.3F);
  const Sky sydney{.hour = 12, .latitude = -33.87F, .day_of_year = 355};
  EXPECT_NEAR(elevation_of(sydney), 79.57F, 0.2F);
  EXPECT_NEAR(bearing_of(sydney), 0.0F, 0.2F);
  EXPECT_NEAR(elevation_of({.hour = 0, .latitude = 90, .day_of_year = 172}), 23.44F, 0.2F);
}

TEST(SunPath, GivesFiniteLightAtEveryHourInAnyWeather) {
  for (const Sky& weather : {Sky{}, Sky{.cloud_cover = 1, .haze = 50, .latitude = -90},
                             Sky{.cloud_cover = 0, .haze = 0, .latitude = 0}}) {
    Sky sky = weather;
    for (int hour = 0; hour <= 24; ++hour) {
      sky.hour = static_cast<float>(hour);
      const Daylight light = daylight_at(sky);
      for (const Vec3& colour : {light.light, light.ambient[0], light.sky[0], light.sky.back()}) {
        const float sum = colour.r + colour.g + colour.b;
        EXPECT_TRUE(sum >= 0.0F && sum < 30.0F) << hour << ": " << sum;
      }
    }
  }
}

class Yard : public Studio {
 public:
  explicit Yard(const QualitySettings& settings) : Studio(settings) {
    add_sky(scene());
    add_lights(scene());
    EXPECT_TRUE((*this)->add_mesh(
        "floor", block_mesh({{-500, -1, -500}, {500, 0, 500}}, Colour::hex(0x909090))));
    put({}, "floor");
  }

  void set(const Sky& sky) {
    if (sky_) {
      scene().destroy(*sky_);
    }
    sky_ = scene().create({});
    scene().add(*sky_, sky);
  }

  /// Hangs a cube of 4 m so that its shadow's middle is on that spot.
  void shade(const Vec3& spot, float height, float hour) {
    const Vec3 to_sun = daylight_at(hour).to_sun;
    put({spot + to_sun * (height / to_sun.y), no_rotation, 2.0F});
  }

 private:
  std::optional<Entity> sky_;
};

QualitySettings with_shadows(int resolution, int shading) {
  QualitySettings settings = plain_settings();
  settings.shading = shading;
  settings.bloom = false;
  settings.shadows = {.cascades = 1, .resolution = resolution, .last_distance = 40.0F};
  return settings;
}

TEST(Shadows, HoldStillAsTheCameraSlidesAndTurns) {
  Yard yard(with_shadows(128, 1));  // A texel is several pixels, so any swimming shows.
  yard.shade({}, 14.0F, 10.0F);
  const Photo first = yard.shoot({looking_down({0, 8, 0}), 10.0F});
  ASSERT_LT(first.colour_at({}).g, 0.75F * first.colour_at({7, 0, 0}).g);
  const double pixel = 8.0 / first.focal_pixels();
  for (const int step : {1, 2, 3, 10}) {
    Camera camera = looking_down({step * pixel, 8, -2 * step * pixel});
    camera.rotation =
        glm::angleAxis(static_cast<float>(step) * pi / 2, Vec3(0, 1, 0)) * camera.rotation;
    const Photo moved = yard.shoot({camera, 10.0F});
    for (const IVec2 at : first.pixels()) {
      if (const DVec3 point = first.point(at); glm::length(point) < 2.4) {
        ASSERT_NEAR(moved.colour_at(point).g, first.colour(at).g, 3.0F) << step;
      }
    }
  }
}

TEST(Shadows, SoftenWithTheDistanceFromWhatCastsThem) {
  const auto pixels_of_edge = [](float height) {
    Yard yard(with_shadows(4096, 3));
    EXPECT_TRUE(yard->add_mesh("awning", block_mesh({{-2, 0, -8}, {2, 0.05F, 8}})));
    yard.put({{0, height, 0}}, "awning");
    const Photo shot = yard.shoot({looking_down({2, 1, 0}), 12.0F});
    const float shaded = shot.colour({0, 45}).g;
    const float lit = shot.colour({159, 45}).g;
    EXPECT_LT(shaded, 0.75F * lit);
    int count = 0;
    for (int x = 0; x < 160; ++x) {
      const float level = shot.colour({x, 45}).g;
      count += level > shaded + 3.0F && level < lit - 3.0F ? 1 : 0;
    }
    return count;
  };
  EXPECT_GT(pixels_of_edge(10.0F), 2 * pixels_of_edge(1.5F));
}

TEST(Weather, CloudsWhitenTheSkyAndTakeTheShadowsAway) {
  Yard yard(with_shadows(512, 1));
  yard.shade({}, 14.0F, 10.0F);
  struct Seen {
    float blue_share = 0.0F;
    float shadow_depth = 0.0F;
  };
  const auto seen_under = [&](float cover) {
    yard.set({.cloud_cover = cover, .cloud_shadows = 0.0F});
    const Photo up = yard.shoot({Camera::looking_at({50, 2, 0}, {50, 12, -5}), 10.0F});
    const auto blue = std::ranges::count_if(
        up.pixels(), [&](IVec2 pixel) { return up.colour(pixel).b > up.colour(pixel).r + 40.0F; });
    const Photo down = yard.shoot({looking_down({0, 8, 0}), 10.0F});
    return Seen{static_cast<float>(blue) / (studio_size.x * studio_size.y),
                1.0F - down.colour_at({}).g / down.colour_at({7, 0, 0}).g};
  };
  const Seen clear = seen_under(0.0F);
  const Seen overcast = seen_under(1.0F);
  EXPECT_GT(clear.blue_share, 0.95F);
  EXPECT_LT(overcast.blue_share, 0.02F);
  EXPECT_GT(clear.shadow_depth, 0.25F);
  EXPECT_LT(overcast.shadow_depth, 0.06F);
}

TEST(Exposure, AStopDoublesTheLight) {
  Yard yard(with_shadows(128, 0));
  const auto light_at = [&](float stops) {
    yard.set({.exposure = stops});
    const float encoded = yard.shoot({looking_down({0, 8, 0}), 12.0F}).colour_at({}).g;
    return std::pow((encoded / 255.0F + 0.055F) / 1.055F, 2.4F);
  };
  EXPECT_NEAR(light_at(-1.0F) / light_at(-2.0F), 2.0F, 0.25F);
}

TEST(AmbientOcclusion, DarkensAnAlleyAndLeavesOpenGround) {
  const auto shot_with = [](bool occlusion) {
    QualitySettings settings = with_shadows(512, 2);
    settings.ambient_occlusion = occlusion;
    Yard yard(settings);
    yard.set({.cloud_cover = 1.0F});
    for (const float side : {-12.0F, 12.0F}) {
      yard.put({{side, 10, 0}, no_rotation, 10.0F});
    }
    return std::array{yard.shoot({looking_down({0, 6, 0}), 12.0F}).colour_at({}).g,
                      yard.shoot({looking_down({300, 6, 0}), 12.0F}).colour_at({300, 0, 0}).g};
  };
  const auto [alley, open] = shot_with(true);
  const auto [plain_alley, plain_open] = shot_with(false);
  EXPECT_LT(alley, 0.85F * plain_alley);
  EXPECT_NEAR(open, plain_open, 2.0F);
}

TEST(Bloom, SpreadsABrightPoolBeyondTheLampsReach) {
  const auto gained_with = [](bool bloom) {
    QualitySettings settings = with_shadows(128, 0);
    settings.bloom = bloom;
    Yard yard(settings);
    yard.scene().add(yard.scene().create({.pose = {{0, 1, 0}}}),
                     Light{.strength = 200.0F, .radius = 2.0F});
    const Photo shot = yard.shoot({looking_down({0, 20, 0}), 0.0F});
    return shot.colour_at({3, 0, 0}).g - shot.colour_at({19, 0, 10}).g;
  };
  EXPECT_NEAR(gained_with(false), 0.0F, 2.0F);
  EXPECT_GT(gained_with(true), 8.0F);
}

}  // namespace
}  // namespace sprawl
