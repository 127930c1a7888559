#include "render/quality.hpp"

#include <utility>

#include "scene/cases.hpp"

namespace sprawl {
namespace {

constexpr QualitySettings software{
    .samples = 1,
    .anisotropy = 1.0F,
    .lod_scale = 0.6F,
    .shading = 0,
    .bloom = false,
    .shadows = {.cascades = 2,
                .resolution = 1024,
                .first_distance = 28.0F,
                .last_distance = 180.0F,
                .cast_by_terrain = false,
                .soft = false},
    .terrain = {.pixel_error = 2.5F, .detail_reach = 7.0F},
    .stream = {.look_distance = 300.0F, .outline_distance = 900.0F, .frame_upload = 8'000'000},
    .lights = {256, 200.0F},
    .decals = {128, 60.0F},
    .water = {60.0F, false},
    .vegetation = {90.0F, 1200.0F, 0.0F, 0.25F},
    .occlusion = {true, false},
    .budget = {.triangles = 130'000, .fewest_pixels = 640 * 360, .milliseconds = 36.0F}};

constexpr QualitySettings medium{
    .anisotropy = 8.0F,
    .lod_scale = 1.3F,
    .shading = 2,
    .ambient_occlusion = true,
    .shadows = {.cascades = 4, .first_distance = 20.0F, .last_distance = 900.0F},
    .terrain = {.pixel_error = 1.5F, .detail_reach = 14.0F, .memory = 24'000'000},
    .stream = {.look_distance = 800.0F,
               .outline_distance = 2500.0F,
               .horizon = 10'000.0F,
               .mesh_memory = 320'000'000,
               .texture_memory = 1'000'000'000,
               .frame_upload = 4'000'000},
    .lights = {4096, 800.0F},
    .decals = {2048, 200.0F},
    .water = {250.0F, true},
    .vegetation = {260.0F, 8000.0F, 70.0F, 1.0F}};

constexpr QualitySettings ultra{
    .samples = 8,
    .anisotropy = 16.0F,
    .lod_scale = 2.2F,
    .shading = 3,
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
               .frame_upload = 8'000'000},
    .lights = {16384, 1400.0F},
    .decals = {4096, 320.0F},
    .water = {500.0F, true},
    .vegetation = {450.0F, 16000.0F, 120.0F, 1.6F}};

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
