#include "art/built_in_art.hpp"

#include "art/people.hpp"
#include "art/props.hpp"
#include "art/sedan.hpp"
#include "art/shapes.hpp"
#include "art/trees.hpp"

namespace sprawl {
namespace {

/// Its arm reaches towards -Z, over the road.
Mesh street_lamp_mesh() {
  constexpr Material steel{Colour::hex(0x4A5055)};
  constexpr Material light{Colour::hex(0xFFF2D0), Surface::lamp};
  MeshBuilder mesh;
  add_tube(mesh, {{0.0F, -0.4F, 0.0F}, 0.12F}, {{0.0F, 0.9F, 0.0F}, 0.1F}, 5, steel);
  add_tube(mesh, {{0.0F, 0.8F, 0.0F}, 0.08F}, {{0.0F, 6.6F, 0.0F}, 0.05F}, 5, steel);
  add_tube(mesh, {{0.0F, 6.55F, 0.0F}, 0.05F}, {{0.0F, 7.05F, -1.1F}, 0.04F}, 4, steel);
  add_box(mesh, {{-0.15F, 7.0F, -1.8F}, {0.15F, 7.12F, -1.0F}}, steel);
  add_box(mesh, {{-0.12F, 6.95F, -1.75F}, {0.12F, 7.0F, -1.2F}}, light);
  mesh.end_level(70.0F);
  add_tube(mesh, {{0.0F, -0.4F, 0.0F}, 0.11F}, {{0.0F, 6.7F, 0.0F}, 0.06F}, 3, steel);
  add_tube(mesh, {{0.0F, 6.6F, 0.0F}, 0.05F}, {{0.0F, 7.1F, -1.7F}, 0.13F}, 3, steel);
  mesh.end_level(240.0F);
  return std::move(mesh).finish();
}

/// A prefab of one mesh, of which only the post or trunk is solid.
void add_fixture(Art& art, std::string_view name, Mesh mesh, float radius, float height) {
  const std::string key(name);
  art.meshes[key] = std::move(mesh);
  art.prefabs[key] = {{{.name = key, .mesh = key}},
                      {{{0.0F, height / 2.0F, 0.0F}, {radius, height / 2.0F, radius}}}};
}

}  // namespace

Art built_in_art() {
  Art art;
  add_sedan(art);
  add_props(art);
  add_fixture(art, street_lamp_prefab, street_lamp_mesh(), 0.09F, 6.6F);
  add_fixture(art, tree_prefab, broadleaf_mesh(), 0.2F, 4.0F);
  add_fixture(art, conifer_prefab, conifer_mesh(), 0.18F, 4.0F);
  add_fixture(art, poplar_prefab, poplar_mesh(), 0.18F, 4.0F);
  add_people(art);
  // These have no shape of their own yet.
  for (const char* name : {"barrel",
                           "barrel_broken",
                           "boat",
                           "boat_damaged",
                           "boat_lamps",
                           "boat_wrecked",
                           "burnt_wheel_left",
                           "burnt_wheel_right",
                           "bus",
                           "bus_damaged",
                           "bus_lamps",
                           "bus_wrecked",
                           "crate",
                           "crate_broken",
                           "debris_branch",
                           "debris_glass",
                           "debris_metal",
                           "debris_panel",
                           "debris_plank",
                           "debris_stone",
                           "debris_tyre",
                           "fence",
                           "fence_broken",
                           "hatchback",
                           "hatchback_damaged",
                           "hatchback_lamps",
                           "hatchback_wrecked",
                           "hydrant",
                           "hydrant_broken",
                           "launcher",
                           "motorcycle",
                           "motorcycle_damaged",
                           "motorcycle_lamps",
                           "motorcycle_wheel",
                           "motorcycle_wheel_wrecked",
                           "motorcycle_wrecked",
                           "pickup",
                           "pickup_damaged",
                           "pickup_lamps",
                           "pickup_wrecked",
                           "pistol",
                           "police_car",
                           "police_car_damaged",
                           "police_car_wrecked",
                           "post_stump",
                           "rifle",
                           "rock",
                           "rock_large",
                           "rugged_wheel_left",
                           "rugged_wheel_right",
                           "ruin_house",
                           "ruin_wall",
                           "sedan_damaged",
                           "sedan_lamps",
                           "sedan_wheel_left",
                           "sedan_wheel_right",
                           "sedan_wrecked",
                           "siren_blue",
                           "siren_red",
                           "sport_wheel_left",
                           "sport_wheel_right",
                           "sports_car",
                           "sports_car_damaged",
                           "sports_car_lamps",
                           "sports_car_wrecked",
                           "steel_wheel_left",
                           "steel_wheel_right",
                           "street_lamp_broken",
                           "suv",
                           "suv_damaged",
                           "suv_lamps",
                           "suv_wrecked",
                           "tank",
                           "tank_barrel",
                           "tank_barrel_wrecked",
                           "tank_damaged",
                           "tank_lamps",
                           "tank_track",
                           "tank_track_broken",
                           "tank_turret",
                           "tank_turret_damaged",
                           "tank_turret_wrecked",
                           "tank_wheel",
                           "tank_wheel_wrecked",
                           "tank_wrecked",
                           "taxi",
                           "taxi_damaged",
                           "taxi_wrecked",
                           "traffic_light",
                           "traffic_light_amber",
                           "traffic_light_green",
                           "traffic_light_red",
                           "tree_stump",
                           "van",
                           "van_damaged",
                           "van_lamps",
                           "van_wrecked",
                           "grenade",
                           "rocket",
                           "molotov",
                           "tear_gas",
                           "remote_charge",
                           "tank_shell",
                           "bullet"}) {
    art.meshes.try_emplace(
        name,
        art.meshes.at(std::string_view(name).contains("wheel") ? "sedan_wheel_left" : "cone"));
  }
  return art;
}

}  // namespace sprawl
