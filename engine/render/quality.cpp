#include "render/quality.hpp"

#include <utility>

namespace sprawl {
namespace {

constexpr QualitySettings software{
    .anisotropy = 1.0F,
    .lod_scale = 0.6F,
    .ambient_occlusion = true,
    .shadows = {.cascades = 2,
                .first_distance = 40.0F,
                .last_distance = 240.0F,
                .cast_by_terrain = false},
    .terrain = {.pixel_error = 2.5F, .detail_reach = 7.0F},
    .stream = {.look_distance = 300.0F, .outline_distance = 900.0F, .frame_upload = 8'000'000}};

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
               .frame_upload = 8'000'000}};

QualitySettings hurried(QualitySettings settings) {
  settings.samples = 1;
  settings.most_pixels = 640 * 360;
  settings.ambient_occlusion = false;
  settings.shadows.resolution = 1024;
  return settings;
}

}  // namespace

QualitySettings settings_for(Quality quality, bool in_window) {
  switch (quality) {
    case Quality::software:
      return in_window ? hurried(software) : software;
    case Quality::minimal:
      return {};
    case Quality::medium:
      return medium;
    case Quality::ultra:
      return ultra;
  }
  std::unreachable();
}

}  // namespace sprawl
