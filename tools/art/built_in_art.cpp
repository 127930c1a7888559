#include "art/built_in_art.hpp"

#include "art/people.hpp"
#include "art/props.hpp"
#include "art/shapes.hpp"
#include "art/things.hpp"
#include "art/trees.hpp"
#include "art/vehicles.hpp"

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
  add_cars(art);
  add_wheels(art);
  add_motorcycle(art);
  add_boat(art);
  add_tank(art);
  add_props(art);
  add_fixture(art, street_lamp_prefab, street_lamp_mesh(), 0.09F, 6.6F);
  for (std::size_t index = 0; index < species_names.size(); ++index) {
    add_fixture(art, species_names[index].prefab, tree_mesh(static_cast<Species>(index)), 0.2F,
                4.0F);
  }
  add_people(art);
  add_street_furniture(art);
  add_weapons(art);
  add_rubble(art);
  return art;
}

}  // namespace sprawl
