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
constexpr Vec3 night_fill{0.0010F, 0.0012F, 0.0018F};
constexpr Vec3 dusk_blue{0.0010F, 0.0020F, 0.0050F};
constexpr float dusk_fading = 12.0F;  ///< Factors of e for each unit of the sun's sine below zero.

constexpr float axial_tilt = 0.409F;  ///< Radians.
constexpr float heaped_cloud_height = 2.2F;
constexpr float high_cloud_height = 9.0F;
constexpr float sun_lift =
    0.015F;  ///< Added to its sine, so that a setting sun stays golden longer.

// The look.
constexpr Vec3 ground_albedo{0.40F, 0.34F,
                             0.26F};  ///< Stands for sunlit walls too, so it is light.
constexpr float bounce_share =
    0.16F;                            ///< Of the light from the ground, that walls send down again.
constexpr float sky_strength = 1.9F;  ///< Above 1 it makes up for the bounces that are not traced.
constexpr float fill_strength = 1.25F;  ///< Above 1 it lightens shadows, as a photographer would.
constexpr float cloud_fill = 0.1F;      ///< Of the sunlight on clouds, that they pass to the shade.
constexpr float ambient_saturation = 0.58F;  ///< Below 1 it keeps shadows from turning deep blue.
constexpr float day_brightness = 1.35F;    ///< What paper shows that is turned halfway to the sun.
constexpr float night_brightness = 0.11F;  ///< Of the exposed picture, against the day's.
constexpr float overcast_brightness = 0.62F;
constexpr float sky_exposure = 0.95F;  ///< Against the ground's.
constexpr float brightest_sky = 0.9F;  ///< That the mean of its sunward half approaches.
constexpr float brightest_cloud = 5.0F;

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

/// `dust` multiplies the usual amount.
Vec3 sunlight_at(float altitude, float zenith_cosine, float dust) {
  return transmittance(column(air_height, altitude, zenith_cosine),
                       dust * column(dust_height, altitude, zenith_cosine));
}

struct SkyRay {
  Vec3 scattered{};  ///< Sunlight that was scattered once.
  Vec3 opacity{};
};

SkyRay trace(const Vec3& direction, const Vec3& to_sun, float dustiness) {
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
    const float dust = dustiness * std::exp(-altitude / dust_height) * stride;
    const Vec3 half_through = transmittance(air / 2, dust / 2);
    scattered += through * half_through *
                 sunlight_at(altitude, glm::dot(glm::normalize(point), to_sun), dustiness) *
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

void fill_clear_sky(Daylight& daylight, float dust) {
  const float height = daylight.to_sun.y;
  const Vec3 to_sun(std::sqrt(std::max(1.0F - height * height, 0.0F)), height, 0.0F);
  std::array<Vec3, sky_table_side * sky_table_side> opacity{};
  for (int index = 0; index < std::ssize(daylight.sky); ++index) {
    const SkyRay ray = trace(table_direction(index), to_sun, dust);
    daylight.sky[index] = ray.scattered;
    opacity[index] = ray.opacity;
  }
  // Later bounces are taken to come evenly from all round: from this sky and from the ground.
  const Vec3 ground = ground_albedo / pi * sunlight_at(0.0F, height, dust) * std::max(height, 0.0F);
  const Vec3 surround = 1.5F * mean_sky(daylight, {0, 1, 0}) + 0.2F * luminance(ground);
  // Once the sun is down, most of the light has been scattered many times, in air that it still
  // reaches.
  const Vec3 afterglow = dusk_blue * std::exp(dusk_fading * std::min(height, 0.0F));
  for (int index = 0; index < std::ssize(daylight.sky); ++index) {
    const float up = std::sqrt(table_direction(index).y);
    daylight.sky[index] = (daylight.sky[index] + surround * opacity[index]) * sky_strength +
                          afterglow * (1.3F - 0.6F * up) +
                          glm::mix(night_horizon, night_zenith, std::sqrt(up));
  }
}

/// A closed sheet of cloud spreads some of the direct light over the whole sky, and evens it out.
void cloud_over(Daylight& daylight) {
  const Vec3 mean = mean_sky(daylight, {0, 1, 0}) + 0.3F * daylight.light * daylight.to_light.y;
  const Vec3 grey = glm::mix(Vec3(luminance(mean)), mean, 0.3F);
  for (Vec3& colour : daylight.sky) {
    colour = glm::mix(colour, grey, 0.92F * daylight.overcast);
  }
  daylight.light *= 1.0F - 0.96F * daylight.overcast;
}

void fill_ambient(Daylight& daylight) {
  const Vec3 from_clouds = cloud_fill * daylight.weather.cloud_cover * (1.0F - daylight.overcast) *
                           daylight.sun_on_clouds[0];
  const auto softened = [&](const Vec3& normal) {
    const Vec3 sky = mean_sky(daylight, normal) * fill_strength;
    return glm::mix(Vec3(luminance(sky)), sky, ambient_saturation) + from_clouds + night_fill;
  };
  const Vec3 above = softened({0, 1, 0});
  const Vec3 below = ground_albedo * (above + daylight.light * daylight.to_light.y);
  daylight.ambient = {above + bounce_share * below, below, (softened({1, 0, 0}) + below) / 2.0F,
                      (softened({-1, 0, 0}) + below) / 2.0F};
}

/// As a light meter would, but it lets dusk and night stay darker than the day.
void expose(Daylight& daylight) {
  const float metered = luminance(daylight.ambient[0] + daylight.light * 0.62F);
  const float darkness = 1.0F - glm::smoothstep(-0.17F, 0.1F, daylight.to_sun.y);
  const float exposure = day_brightness * std::pow(night_brightness, darkness) *
                         std::pow(overcast_brightness, daylight.overcast) / metered;
  daylight.light *= exposure;
  for (Vec3& colour : daylight.ambient) {
    colour *= exposure;
  }
  // A low sun outshines the ground by more than a picture can hold, so the sky is held back
  // further.
  const float brightest = exposure * luminance(mean_sky(daylight, {1, 0, 0}));
  const float held =
      exposure * sky_exposure / std::sqrt(1.0F + std::pow(brightest / brightest_sky, 2.0F));
  for (Vec3& colour : daylight.sky) {
    colour *= held;
  }
  for (Vec3& colour : daylight.sun_on_clouds) {
    colour *= held;
    colour /= 1.0F + luminance(colour) / brightest_cloud;
  }
  daylight.moon_on_clouds *= held;
}

/// Columns: west at noon, the equator's height at noon, and the north pole.
Mat3 celestial_axes(float hour, float latitude) {
  const float turn = (hour - 12.0F) / 12.0F * pi;
  const Vec3 west(-1.0F, 0.0F, 0.0F);
  const Vec3 equator(0.0F, std::cos(latitude), std::sin(latitude));
  return {west * std::cos(turn) - equator * std::sin(turn),
          equator * std::cos(turn) + west * std::sin(turn),
          {0.0F, std::sin(latitude), -std::cos(latitude)}};
}

}  // namespace

void turn_heavens(Daylight& daylight, float hour) {
  const Sky& sky = daylight.weather;
  const Mat3 axes = celestial_axes(hour, glm::radians(sky.latitude));
  const float declination = -axial_tilt * std::cos(2.0F * pi * (sky.day_of_year + 10.0F) / 365.0F);
  daylight.to_stars = glm::transpose(axes);
  daylight.to_sun = axes * Vec3(0.0F, std::cos(declination), std::sin(declination));
  // The moon is opposite the sun, but lifted and drawn to the equator, so that it is up all night.
  const Vec3 lift(0.0F, 0.4F, std::copysign(0.5F, sky.latitude));
  daylight.to_moon = glm::normalize(lift - daylight.to_sun);
  daylight.to_light = daylight.to_sun.y > 0.0F ? daylight.to_sun : daylight.to_moon;
}

Daylight daylight_at(const Sky& sky) {
  Daylight daylight{.weather = sky, .overcast = glm::smoothstep(0.6F, 1.0F, sky.cloud_cover)};
  turn_heavens(daylight, sky.hour);
  const float height = daylight.to_sun.y;
  const float dust =
      std::sqrt(sky.haze);  // Thick haze lies low, and dims the sun less than the view.
  daylight.night = 1.0F - glm::smoothstep(-0.08F, 0.1F, height);
  daylight.moon_on_clouds = moonlight * glm::smoothstep(0.0F, 0.08F, -height);
  daylight.light =
      sunlight_at(0.0F, height + sun_lift, dust) / pi * glm::smoothstep(0.0F, 0.03F, height) +
      daylight.moon_on_clouds;
  daylight.sun_on_clouds = {sunlight_at(heaped_cloud_height, height + sun_lift, dust) / pi,
                            sunlight_at(high_cloud_height, height + sun_lift, dust) / pi};
  fill_clear_sky(daylight, dust);
  cloud_over(daylight);
  fill_ambient(daylight);
  expose(daylight);
  return daylight;
}

Daylight studio_light() {
  const Vec3 to_lamp = glm::normalize(Vec3(0.22F, 0.72F, 0.66F));
  Daylight light{
      to_lamp, to_lamp, Vec3(0.72F), {Vec3(0.42F), Vec3(0.18F), Vec3(0.34F), Vec3(0.3F)}};
  light.weather.cloud_cover = 0.0F;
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
