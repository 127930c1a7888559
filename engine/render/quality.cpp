#include "render/quality.hpp"

#include <utility>

#include "scene/cases.hpp"

namespace sprawl {
namespace {

constexpr QualitySettings software{
    .samples = 1,
    .anisotropy = 1.0F,
    .lod_scale = 0.6F,
    .shadows = {.cascades = 2,
                .resolution = 1024,
                .first_distance = 28.0F,
                .last_distance = 180.0F,
                .cast_by_terrain = false,
                .soft = false},
    .terrain = {.pixel_error = 2.5F, .detail_reach = 7.0F},
    .stream = {.look_distance = 300.0F, .outline_distance = 900.0F, .frame_upload = 8'000'000},
    .budget = {.triangles = 130'000, .fewest_pixels = 640 * 360, .milliseconds = 36.0F}};

constexpr QualitySettings medium{
    .anisotropy = 8.0F,
    .lod_scale = 1.3F,
    .ambient_occlusion = true,
    .shadows = {.cascades = 4, .first_distance = 20.0F, .last_distance = 900.0F},
    .terrain = {.pixel_error = 1.5F, .detail_reach = 14.0F, .memory = 24'000'000},
    .stream = {.look_distance = 800.0F,
               .outline_distance = 2500.0F,
               .horizon = 10'000.0F,
               .mesh_memory = 320'000'000,
               .texture_memory = 1'000'000'000,
               .frame_upload = 4'000'000}};

constexpr QualitySettings ultra{
    .samples = 8,
    .anisotropy = 16.0F,
    .lod_scale = 2.2F,
    .ambient_occlusion = true,
    .shadows = {.cascades = 4,
                .resolution = 4096,
                .first_distance = 30.0F,
                .last_distance = 1600.0F},
    .terrain = {.pixel_error = 1.0F, .detail_reach = 22.0F, .memory = 56'000'000},
    .stream = {.look_distance = 1400.0F,
               .outline_distance = 4000.0F,
               .horizon = 16'000.0F,
               .mesh_memory = 800'000'000,
               .texture_memory = 2'000'000'000,
               .frame_upload = 8'000'000}};

}  // namespace

QualitySettings settings_for(Quality quality) {
  switch (quality) {
    case Quality::software:
      return software;
    case Quality::minimal:
      return {};
    case Quality::medium:
      return medium;
    case Quality::ultra:
      return ultra;
  }
  std::unreachable();
}

QualityTier tier_of(Quality quality) {
  if (quality == Quality::ultra) {
    return QualityTier::ultra;
  }
  return quality == Quality::medium ? QualityTier::medium : QualityTier::minimal;
}

}  // namespace sprawl
