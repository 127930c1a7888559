#include "art/sedan.hpp"

#include <algorithm>

#include "art/shapes.hpp"
#include "art/wheel.hpp"

namespace sprawl {
namespace {

constexpr Material paint{Colour::hex(0xFFFFFF), Surface::paint};
constexpr Material glass{Colour::hex(0x1C2830), Surface::glass};
constexpr Material black{Colour::hex(0x1A1B1D)};
constexpr Material chrome{Colour::hex(0xC8CCD0), Surface::metal};
constexpr Material plate{Colour::hex(0xE8E6DC)};
constexpr Material head_lamp{Colour::hex(0xFFF6E0), Surface::lamp};
constexpr Material tail_lamp{Colour::hex(0xC4120E), Surface::lamp};
constexpr Material indicator{Colour::hex(0xD98A24)};

// Metres.
constexpr Vec3 rear_right_hub{0.78F, 0.33F, 1.35F};
constexpr float wheel_radius = 0.33F;
constexpr float arch_radius = 0.385F;
constexpr float crease_drop = 0.13F;  ///< Of the line along the flank, below the shoulder.

/// A cross-section of the body below the windows.
struct Station {
  float z = 0.0F;
  float half_width = 0.0F;
  float bottom = 0.0F;
  float shoulder = 0.0F;
};

constexpr std::array<Station, 11> stations{{
    {-2.22F, 0.60F, 0.26F, 0.72F},
    {-2.17F, 0.75F, 0.23F, 0.76F},
    {-2.02F, 0.85F, 0.21F, 0.81F},
    {-1.735F, 0.90F, 0.20F, 0.87F},
    {-0.965F, 0.90F, 0.19F, 0.94F},
    {0.0F, 0.89F, 0.19F, 0.95F},
    {0.965F, 0.90F, 0.19F, 0.98F},
    {1.735F, 0.90F, 0.24F, 1.00F},
    {2.02F, 0.87F, 0.28F, 0.99F},
    {2.16F, 0.82F, 0.30F, 0.99F},
    {2.21F, 0.72F, 0.32F, 0.97F},
}};

Station station_at(float z) {
  const auto* after =
      std::ranges::upper_bound(stations.begin() + 1, stations.end() - 1, z, {}, &Station::z);
  const Station& before = *(after - 1);
  const float share = (z - before.z) / (after->z - before.z);
  return {z, glm::mix(before.half_width, after->half_width, share),
          glm::mix(before.bottom, after->bottom, share),
          glm::mix(before.shoulder, after->shoulder, share)};
}

/// The stations, and more whose bottoms rise over the wheels.
std::vector<Station> with_arches(int steps) {
  std::vector<Station> all(stations.begin(), stations.end());
  for (const float hub : {-rear_right_hub.z, rear_right_hub.z}) {
    for (int step = 0; step <= steps; ++step) {
      const float angle =
          glm::mix(0.2F, pi - 0.2F, static_cast<float>(step) / static_cast<float>(steps));
      all.push_back(station_at(hub - arch_radius * std::cos(angle)));
      all.back().bottom = rear_right_hub.y + arch_radius * std::sin(angle);
    }
  }
  std::ranges::sort(all, {}, &Station::z);
  return all;
}

/// The flank leans in below its crease.
Vec3 on_flank(const Station& station, float height) {
  const float below_crease = std::max(0.0F, station.shoulder - crease_drop - height);
  return {station.half_width - 0.06F * below_crease, height, station.z};
}

std::vector<Vec3> flank_of(const Station& station) {
  return {on_flank(station, station.bottom), on_flank(station, station.shoulder - crease_drop)};
}

/// From the crease, over the shoulder, to the middle of the bonnet or the boot.
std::vector<Vec3> deck_of(const Station& station) {
  const auto [z, half_width, bottom, shoulder] = station;
  return {on_flank(station, shoulder - crease_drop),
          {half_width - 0.045F, shoulder - 0.045F, z},
          {half_width - 0.13F, shoulder, z},
          {half_width * 0.5F, shoulder + 0.025F, z},
          {0.0F, shoulder + 0.035F, z}};
}

void add_both_sides(MeshBuilder& mesh, const Sheet& right, std::span<const Material> materials) {
  add_sheet(mesh, right, materials);
  add_sheet(mesh, mirrored(right), materials);
}

void add_both_sides(MeshBuilder& mesh, const Sheet& right, const Material& material) {
  add_both_sides(mesh, right, {&material, 1});
}

void add_box_pair(MeshBuilder& mesh, const Box& right, const Material& material) {
  add_box(mesh, right, material);
  add_box(mesh,
          {{-right.max.x, right.min.y, right.min.z}, {-right.min.x, right.max.y, right.max.z}},
          material);
}

/// Closes the nose or the tail.
void add_end(MeshBuilder& mesh, const Station& station) {
  std::vector<Vec3> rim = deck_of(station);
  rim.insert(rim.begin(), on_flank(station, station.bottom));
  std::vector<Vec3> middle = rim;
  for (Vec3& point : middle) {
    point.x = 0.0F;
  }
  add_both_sides(mesh, station.z < 0.0F ? Sheet{middle, rim} : Sheet{rim, middle}, paint);
}

void add_body(MeshBuilder& mesh, int arch_steps) {
  Sheet floor;
  Sheet flank;
  for (const Station& station : with_arches(arch_steps)) {
    flank.push_back(flank_of(station));
    floor.push_back({{0.0F, station.bottom, station.z}, flank.back().front()});
  }
  Sheet deck;
  for (const Station& station : stations) {
    deck.push_back(deck_of(station));
  }
  add_both_sides(mesh, floor, black);
  add_both_sides(mesh, flank, paint);
  add_both_sides(mesh, deck, paint);
  add_end(mesh, stations.front());
  add_end(mesh, stations.back());
  add_box(mesh, {{-0.6F, 0.18F, -1.8F}, {0.6F, 0.73F, 1.8F}}, black);  // Between the wheels.
}

/// Pillars and panes, from the middle of the windscreen round to that of the rear window.
void add_cabin(MeshBuilder& mesh) {
  constexpr std::array<std::array<Vec3, 2>, 10> posts{{
      {{{0.0F, 0.95F, -1.12F}, {0.0F, 1.385F, -0.36F}}},
      {{{0.40F, 0.94F, -1.07F}, {0.30F, 1.38F, -0.34F}}},
      {{{0.71F, 0.92F, -0.93F}, {0.53F, 1.365F, -0.27F}}},
      {{{0.775F, 0.92F, -0.82F}, {0.585F, 1.36F, -0.19F}}},
      {{{0.785F, 0.93F, 0.20F}, {0.605F, 1.385F, 0.27F}}},
      {{{0.785F, 0.93F, 0.30F}, {0.605F, 1.385F, 0.35F}}},
      {{{0.775F, 0.96F, 1.22F}, {0.585F, 1.36F, 0.82F}}},
      {{{0.66F, 0.98F, 1.58F}, {0.51F, 1.365F, 0.98F}}},
      {{{0.38F, 1.00F, 1.66F}, {0.29F, 1.38F, 1.03F}}},
      {{{0.0F, 1.01F, 1.69F}, {0.0F, 1.385F, 1.05F}}},
  }};
  constexpr std::array panes{glass, glass, paint, glass, black, glass, paint, glass, glass};
  constexpr Vec3 crown{0.0F, 1.46F, 0.33F};
  Sheet windows;
  Sheet roof;
  for (const auto& [foot, head] : posts) {
    const Vec3 bulge = Vec3(foot.x, 0.5F, foot.z - crown.z) * 0.025F;
    windows.push_back({foot, glm::mix(foot, head, 0.55F) + bulge, head});
    const Vec3 inside = glm::mix(head, crown, 0.16F) + Vec3(0.0F, 0.03F, 0.0F);
    roof.push_back({head, inside, crown});
  }
  add_both_sides(mesh, windows, panes);
  add_both_sides(mesh, roof, paint);
}

/// A strip that wraps the tail or the nose, from `inner` metres off the middle round to the flank
/// at `z`. It stands `proud` metres off the body.
struct Band {
  float inner = 0.0F;
  float z = 0.0F;
  float bottom = 0.0F;
  float top = 0.0F;
  float proud = 0.006F;
};

void add_band(MeshBuilder& mesh, const Band& band, const Material& material) {
  const float end = glm::sign(band.z);
  Sheet sheet;
  const auto add_row = [&](const Station& station, float widest, const Vec3& outwards) {
    const auto at = [&](float height, float proud) {
      Vec3 point = on_flank(station, height);
      point.x = std::min(point.x, widest);
      return point + outwards * proud;
    };
    const float bevel = band.proud * 0.7F;
    sheet.push_back({at(band.bottom, 0.0F), at(band.bottom + bevel, band.proud),
                     at(band.top - bevel, band.proud), at(band.top, 0.0F)});
  };
  add_row(station_at(band.z), 1.0F, {0.15F, 0.0F, 0.0F});
  std::vector<Station> outwards(stations.begin(), stations.end());
  if (end < 0.0F) {
    std::ranges::reverse(outwards);
  }
  for (const Station& station : outwards) {
    if (station.z * end > band.z * end) {
      const float round = glm::smoothstep(1.9F, 2.25F, std::abs(station.z));
      add_row(station, 1.0F, {1.0F - 0.7F * round, 0.0F, end * round});
    }
  }
  add_row(outwards.back(), band.inner, {0.0F, 0.0F, end});
  if (end < 0.0F) {
    std::ranges::reverse(sheet);
  }
  add_both_sides(mesh, sheet, material);
}

void add_lamps(MeshBuilder& mesh) {
  add_band(mesh, {0.36F, 1.98F, 0.735F, 0.84F, 0.012F}, tail_lamp);
  add_band(mesh, {0.40F, -2.0F, 0.5F, 0.59F, 0.012F}, head_lamp);
}

void add_fittings(MeshBuilder& mesh) {
  // The tail.
  add_band(mesh, {0.52F, 2.05F, 0.70F, 0.737F, 0.01F}, indicator);
  add_box(mesh, {{-0.37F, 0.775F, 2.2F}, {0.37F, 0.825F, 2.218F}}, black);
  add_box(mesh, {{-0.26F, 0.625F, 2.2F}, {0.26F, 0.735F, 2.218F}}, plate);
  for (const float x : {-0.2F, -0.14F, -0.08F, 0.02F, 0.08F, 0.14F}) {
    add_box(mesh, {{x + 0.012F, 0.65F, 2.2F}, {x + 0.048F, 0.71F, 2.221F}}, black);
  }
  add_band(mesh, {0.0F, 1.76F, 0.42F, 0.6F, 0.04F}, paint);
  add_band(mesh, {0.0F, 1.76F, 0.27F, 0.425F, 0.02F}, black);
  add_box_pair(mesh, {{0.44F, 0.315F, 2.15F}, {0.6F, 0.37F, 2.245F}}, chrome);
  add_box(mesh, {{-0.14F, 1.39F, 1.0F}, {0.14F, 1.405F, 1.065F}}, tail_lamp);
  // The nose.
  add_box(mesh, {{-0.37F, 0.5F, -2.232F}, {0.37F, 0.64F, -2.2F}}, black);
  add_box(mesh, {{-0.37F, 0.56F, -2.238F}, {0.37F, 0.578F, -2.2F}}, chrome);
  add_band(mesh, {0.0F, -1.76F, 0.34F, 0.48F, 0.026F}, paint);
  add_band(mesh, {0.0F, -1.76F, 0.22F, 0.345F, 0.015F}, black);
  add_box(mesh, {{-0.24F, 0.36F, -2.25F}, {0.24F, 0.46F, -2.2F}}, plate);
  // The flanks: sills, door handles and mirrors.
  add_box_pair(mesh, {{0.8F, 0.17F, -0.96F}, {0.872F, 0.26F, 0.96F}}, black);
  add_box_pair(mesh, {{0.87F, 0.775F, -0.02F}, {0.905F, 0.8F, 0.14F}}, chrome);
  add_box_pair(mesh, {{0.87F, 0.795F, 0.82F}, {0.91F, 0.82F, 0.98F}}, chrome);
  add_box_pair(mesh, {{0.76F, 0.95F, -0.69F}, {0.86F, 0.985F, -0.64F}}, black);
  add_box_pair(mesh, {{0.83F, 0.96F, -0.71F}, {0.99F, 1.06F, -0.63F}}, paint);
  add_box_pair(mesh, {{0.84F, 0.97F, -0.64F}, {0.98F, 1.05F, -0.626F}}, glass);
}

Mesh body_mesh() {
  MeshBuilder mesh;
  add_body(mesh, 8);
  add_cabin(mesh);
  add_lamps(mesh);
  add_fittings(mesh);
  mesh.end_level(45.0F);
  add_body(mesh, 3);
  add_cabin(mesh);
  add_lamps(mesh);
  mesh.end_level(140.0F);
  add_box(mesh, {{-0.88F, 0.2F, -2.2F}, {0.88F, 0.94F, 2.2F}}, paint);
  add_box(mesh, {{-0.68F, 0.94F, -0.65F}, {0.68F, 1.34F, 1.3F}}, glass);
  add_box(mesh, {{-0.66F, 1.34F, -0.5F}, {0.66F, 1.42F, 1.15F}}, paint);
  return std::move(mesh).finish();
}

}  // namespace

void add_sedan(Art& art) {
  constexpr float half_tread = 0.11F;
  const std::string name(sedan_prefab);
  Prefab& prefab = art.prefabs[name];
  art.meshes[name] = body_mesh();
  // The rest of its handling is what the components' defaults give.
  prefab.nodes.push_back(
      {.name = name,
       .mesh = name,
       .components = {{"vehicle", {}},
                      {"chassis", {{"size", {1.78, 1.42, 4.4}}, {"clearance", {0.27}}}},
                      {"tyres", {{"radius", {wheel_radius}}}}}});
  for (const auto& [axle, z] : {std::pair{"front", -1.0F}, {"rear", 1.0F}}) {
    for (const auto& [side, x] : {std::pair{"left", -1.0F}, {"right", 1.0F}}) {
      const std::string mesh = name + "_wheel_" + side;
      art.meshes[mesh] = wheel_mesh(wheel_radius, half_tread, x);
      prefab.nodes.push_back({.name = std::string("wheel_") + axle + "_" + side,
                              .parent = 0,
                              .position = rear_right_hub * Vec3(x, 1.0F, z),
                              .mesh = mesh});
    }
  }
  prefab.solids = {{{0.0F, 0.62F, 0.0F}, {0.89F, 0.34F, 2.23F}},
                   {{0.0F, 1.19F, 0.33F}, {0.68F, 0.23F, 0.95F}}};
}

}  // namespace sprawl
