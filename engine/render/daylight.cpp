#include "render/daylight.hpp"

#include <algorithm>

namespace sprawl {
namespace {

// Lengths are kilometres, and coefficients are per kilometre at sea level, for red, green and blue.
constexpr float earth_radius = 6360.0F;
constexpr float air_top = 60.0F;
constexpr float air_height = 8.0F;  ///< Over which its density falls by a factor of e.
constexpr float dust_height = 1.2F;
constexpr Vec3 air_scattering{0.0058F, 0.0135F, 0.0331F};
constexpr Vec3 ozone_absorption{0.0016F, 0.0030F, 0.0002F};  ///< Spread like the air.
constexpr float dust_scattering = 0.008F;
constexpr float dust_forwardness = 0.7F;

// Shares of the sunlight above the air. Far brighter than in nature, so that nights are readable.
constexpr Vec3 moonlight{0.0016F, 0.0022F, 0.0036F};
constexpr Vec3 night_zenith{0.00008F, 0.00016F, 0.00048F};
constexpr Vec3 night_horizon{0.00050F, 0.00062F, 0.00110F};
constexpr Vec3 night_fill{0.0026F, 0.0030F, 0.0044F};

float luminance(const Vec3& colour) {
  return glm::dot(colour, Vec3(0.2126F, 0.7152F, 0.0722F));
}

/// Kilometres of sea-level density between a point and space, by a fit of Chapman's function.
float column(float scale_height, float altitude, float zenith_cosine) {
  const float grazing = std::sqrt(pi / 2 * earth_radius / scale_height);
  const float upward = std::exp(-altitude / scale_height) * grazing /
                       ((grazing - 1.0F) * std::abs(zenith_cosine) + 1.0F);
  if (zenith_cosine >= 0.0F) {
    return scale_height * upward;
  }
  const float lowest =
      (earth_radius + altitude) * std::sqrt(1.0F - zenith_cosine * zenith_cosine) - earth_radius;
  return scale_height *
         (2.0F * grazing * std::exp(std::min(-lowest / scale_height, 20.0F)) - upward);
}

Vec3 transmittance(float air, float dust) {
  return glm::exp(-((air_scattering + ozone_absorption) * air + dust_scattering * 1.1F * dust));
}

Vec3 sunlight_at(float altitude, float zenith_cosine) {
  return transmittance(column(air_height, altitude, zenith_cosine),
                       column(dust_height, altitude, zenith_cosine));
}

struct SkyRay {
  Vec3 scattered{};  ///< Sunlight that was scattered once.
  Vec3 opacity{};
};

SkyRay trace(const Vec3& direction, const Vec3& to_sun) {
  constexpr int steps = 12;
  const float cosine = glm::dot(direction, to_sun);
  const float air_phase = 3.0F / (16.0F * pi) * (1.0F + cosine * cosine);
  const float squared = dust_forwardness * dust_forwardness;
  const float dust_phase = (1.0F - squared) / (4.0F * pi) /
                           std::pow(1.0F + squared - 2.0F * dust_forwardness * cosine, 1.5F);
  const float rise = earth_radius * direction.y;
  const float length = std::sqrt(rise * rise + air_top * (2.0F * earth_radius + air_top)) - rise;

  Vec3 scattered{};
  Vec3 through{1.0F};
  for (int step = 0; step < steps; ++step) {
    const float share = (static_cast<float>(step) + 0.5F) / steps;
    const float stride = 2.0F * share * length / steps;
    const Vec3 point = Vec3(0.0F, earth_radius, 0.0F) + direction * (share * share * length);
    const float altitude = glm::length(point) - earth_radius;
    const float air = std::exp(-altitude / air_height) * stride;
    const float dust = std::exp(-altitude / dust_height) * stride;
    const Vec3 half_through = transmittance(air / 2, dust / 2);
    scattered += through * half_through *
                 sunlight_at(altitude, glm::dot(glm::normalize(point), to_sun)) *
                 (air_scattering * air * air_phase + dust_scattering * dust * dust_phase);
    through *= half_through * half_through;
  }
  return {scattered, 1.0F - through};
}

/// With the sun's bearing along +X.
Vec3 table_direction(int index) {
  const Vec2 place = Vec2(index % sky_table_side, index / sky_table_side) / (sky_table_side - 1.0F);
  const float bearing = 2.0F * std::asin(place.x);
  const float height = place.y * place.y;
  const float level = std::sqrt(1.0F - height * height);
  return {level * std::cos(bearing), height, level * std::sin(bearing)};
}

/// The sky's mean colour as a matte face sees it.
Vec3 mean_sky(const Daylight& daylight, const Vec3& normal) {
  Vec3 sum{};
  float weights = 0.0F;
  for (int index = 0; index < std::ssize(daylight.sky); ++index) {
    const Vec3 direction = table_direction(index);
    const float column_width =
        1.0F / std::sqrt(1.03F -
                         std::pow(static_cast<float>(index % sky_table_side) / (sky_table_side - 1),
                                  2.0F));
    const float weight =
        std::max(glm::dot(direction, normal), 0.0F) * std::sqrt(direction.y) * column_width;
    sum += daylight.sky[index] * weight;
    weights += weight;
  }
  return sum / weights;
}

void fill_sky(Daylight& daylight, const DaylightSettings& settings) {
  const float height = daylight.to_sun.y;
  const Vec3 to_sun(std::sqrt(1.0F - height * height), height, 0.0F);
  std::array<Vec3, sky_table_side * sky_table_side> opacity;
  for (int index = 0; index < std::ssize(daylight.sky); ++index) {
    const SkyRay ray = trace(table_direction(index), to_sun);
    daylight.sky[index] = ray.scattered;
    opacity[index] = ray.opacity;
  }
  // Later bounces are taken to come evenly from all round: from this sky and from the ground.
  const Vec3 ground =
      settings.ground_albedo / pi * sunlight_at(0.0F, height) * std::max(height, 0.0F);
  const Vec3 surround = 1.5F * mean_sky(daylight, {0, 1, 0}) + 0.2F * luminance(ground);
  for (int index = 0; index < std::ssize(daylight.sky); ++index) {
    const float up = std::sqrt(table_direction(index).y);
    daylight.sky[index] =
        (daylight.sky[index] + surround * opacity[index]) * settings.sky_strength +
        glm::mix(night_horizon, night_zenith, up);
  }
}

Vec3 sun_direction(float hour, const DaylightSettings& settings) {
  const float turn = (hour - 12.0F) / 12.0F * pi;
  const float to_equator = std::cos(settings.declination) * std::cos(turn);
  const float to_pole = std::sin(settings.declination);
  return {-std::cos(settings.declination) * std::sin(turn),
          to_equator * std::cos(settings.latitude) + to_pole * std::sin(settings.latitude),
          to_equator * std::sin(settings.latitude) - to_pole * std::cos(settings.latitude)};
}

}  // namespace

Daylight daylight_at(float hour, const DaylightSettings& settings) {
  Daylight daylight{.to_sun = sun_direction(hour, settings)};
  const float height = daylight.to_sun.y;
  daylight.night = 1.0F - glm::smoothstep(-0.08F, 0.1F, height);
  if (height > 0.0F) {
    daylight.to_light = daylight.to_sun;
    daylight.light = sunlight_at(0.0F, height) / pi * glm::smoothstep(0.0F, 0.03F, height);
  } else {
    daylight.to_light = glm::normalize(Vec3(0.0F, 0.4F, 0.5F) - daylight.to_sun);
    daylight.light = moonlight * glm::smoothstep(0.0F, 0.08F, -height);
  }
  fill_sky(daylight, settings);

  const auto softened = [&](const Vec3& normal) {
    const Vec3 sky = mean_sky(daylight, normal) * settings.fill_strength;
    return glm::mix(Vec3(luminance(sky)), sky, settings.ambient_saturation) + night_fill * 0.4F;
  };
  const Vec3 above = softened({0, 1, 0});
  const Vec3 below = settings.ground_albedo * (above + daylight.light * daylight.to_light.y);
  daylight.ambient = {above + settings.bounce_share * below, below,
                      (softened({1, 0, 0}) + below) / 2.0F, (softened({-1, 0, 0}) + below) / 2.0F};

  const float metered = luminance(above + daylight.light * 0.62F);
  const float darkness = 1.0F - glm::smoothstep(-0.14F, 0.16F, height);
  const float exposure =
      settings.day_brightness * std::pow(settings.night_brightness, darkness) / metered;
  daylight.light *= exposure;
  for (Vec3& colour : daylight.ambient) {
    colour *= exposure;
  }
  for (Vec3& colour : daylight.sky) {
    colour *= exposure / settings.day_brightness * 1.15F;  // Held back, or it would wash out.
  }
  return daylight;
}

Daylight studio_light() {
  const Vec3 to_lamp = glm::normalize(Vec3(0.22F, 0.72F, 0.66F));
  Daylight light{
      to_lamp, to_lamp, Vec3(0.72F), {Vec3(0.42F), Vec3(0.18F), Vec3(0.34F), Vec3(0.3F)}};
  constexpr float last = sky_table_side - 1;
  for (int row = 0; row < sky_table_side; ++row) {
    for (int column = 0; column < sky_table_side; ++column) {
      const Vec2 place = Vec2(column, row) / last;
      light.sky[row * sky_table_side + column] =
          Vec3(glm::mix(1.2F - 0.6F * place.x, 0.8F, place.y));
    }
  }
  return light;
}

}  // namespace sprawl
