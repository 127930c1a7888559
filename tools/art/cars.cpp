#include "art/coachwork.hpp"
#include "art/vehicles.hpp"

namespace sprawl {
namespace {

using namespace palette;

CarShape sedan_shape(const Material& colour = paint) {
  return {
      .hub = {0.78F, 0.33F, 1.35F},
      .half_width = 0.9F,
      .floor = 0.2F,
      .shoulder = {{-2.24F, 0.77F}, {-1.74F, 0.86F}, {-1.0F, 0.94F}, {1.6F, 1.0F}, {2.24F, 1.0F}},
      .cabin = {-1.1F, -0.3F, 0.98F, 1.68F},
      .roof = 1.45F,
      .cabin_width = {0.79F, 0.6F},
      .pillars = {0.2F, 0.86F},
      .paint = colour};
}

void add_usual(Coachwork& car, float head_lamps, float tail_lamps, float mirrors = 1.0F) {
  car.add_side_windows();
  car.add_windscreen();
  car.add_rear_window();
  car.add_nose(head_lamps);
  car.add_tail(tail_lamps);
  car.add_doors();
  car.add_mirrors(mirrors);
}

/// Plastic round the wheel arches and along the sills.
void add_cladding(Coachwork& car) {
  const Vec3& hub = car.shape.hub;
  for (const float z : {-hub.z, hub.z}) {
    if (car.is_fine()) {
      car.draw(From::sides, oval({z, hub.y}, Vec2(hub.y + 0.14F), 14), plastic, 3);
    }
  }
  if (!car.is_coarse()) {
    car.draw(From::sides, rectangle({-hub.z, 0.0F}, {hub.z, car.shape.floor + 0.15F}), plastic, 2);
  }
}

void fit_sedan(Coachwork& car) {
  add_usual(car, 0.1F, 0.11F);
}

void fit_taxi(Coachwork& car) {
  fit_sedan(car);
  if (car.wear == Wear::wrecked || car.is_coarse()) {
    return;
  }
  const Faces sign = slab({{0.16F, 1.44F}, {0.38F, 1.44F}, {0.32F, 1.59F}, {0.22F, 1.59F}}, -0.27F,
                          0.27F, {Colour::hex(0xFFE9A8), Surface::lamp});
  add(car.parts, sign);
  if (!car.is_fine()) {
    car.draw(From::sides, rectangle({-0.86F, 0.6F}, {0.86F, 0.7F}), plastic);
    return;
  }
  for (int square = 0; square < 22; ++square) {
    const Vec2 low(0.078F * static_cast<float>(square) - 0.86F, square % 2 == 0 ? 0.58F : 0.65F);
    car.draw(From::sides, rectangle(low, low + Vec2(0.078F, 0.07F)), black);
  }
  // The strokes of TAXI, as they are read from behind.
  for (const Vec4& stroke :
       {Vec4(-21, 9, -11, 9), Vec4(-16, 0, -16, 9), Vec4(-11, 0, -6, 10), Vec4(-6, 10, -1, 0),
        Vec4(-9, 3, -3, 3), Vec4(3, 0, 12, 10), Vec4(3, 10, 12, 0), Vec4(18, 0, 18, 10)}) {
    for (const float way : {0.01F, -0.01F}) {
      const auto at = [way](float x, float y) { return Vec2(way * x, 1.47F + 0.01F * y); };
      add(car.parts, decal(sign,
                           {way > 0.0F ? From::back : From::front,
                            line(at(stroke.x, stroke.y), at(stroke.z, stroke.w), 0.02F), -1.0F},
                           black));
    }
  }
}

void fit_police_car(Coachwork& car) {
  constexpr Material livery = glossy(0xF2F2F0);
  if (car.wear != Wear::wrecked) {
    car.draw(From::sides, rectangle({-0.88F, 0.28F}, {0.86F, 1.1F}), livery);
    car.cabin = repainted(std::move(car.cabin), [&](const Corner&) { return livery; });
    add(car.parts, block({-0.5F, 1.47F, 0.17F}, {-0.07F, 1.56F, 0.39F}, red_beacon));
    add(car.parts, block({0.07F, 1.47F, 0.17F}, {0.5F, 1.56F, 0.39F}, blue_beacon));
  }
  fit_sedan(car);
  if (car.is_fine() && car.wear != Wear::wrecked) {
    add(car.parts, block({-0.52F, 1.4F, 0.15F}, {0.52F, 1.475F, 0.41F}, plastic));
    add(car.parts, block({-0.07F, 1.47F, 0.17F}, {0.07F, 1.555F, 0.39F}, chrome));
    car.draw(From::sides, line({-0.88F, 0.4F}, {0.86F, 0.4F}, 0.07F), glossy(0x2450B0), 2);
    car.draw(From::sides,
             {{-0.46F, 0.73F},
              {-0.46F, 0.58F},
              {-0.36F, 0.48F},
              {-0.26F, 0.58F},
              {-0.26F, 0.73F},
              {-0.36F, 0.76F}},
             glossy(0xD9AE3A), 2);
  }
  if (car.is_fine() && car.wear == Wear::intact) {
    add_pair(car.parts, slab({{-2.2F, 0.3F}, {-2.32F, 0.36F}, {-2.32F, 0.7F}, {-2.26F, 0.78F}},
                             0.27F, 0.32F, black));
    add(car.parts, rod({-0.3F, 0.68F, -2.29F}, {0.3F, 0.68F, -2.29F}, 0.025F, 5, black));
  }
}

CarShape hatchback_shape() {
  return {.hub = {0.75F, 0.31F, 1.22F},
          .half_width = 0.86F,
          .floor = 0.2F,
          .shoulder = {{-1.96F, 0.78F}, {-1.5F, 0.88F}, {-1.0F, 0.95F}, {1.9F, 1.04F}},
          .cabin = {-1.12F, -0.3F, 1.38F, 1.8F},
          .roof = 1.49F,
          .cabin_width = {0.76F, 0.6F},
          .last_pillar = 0.2F,
          .pillars = {0.38F}};
}

void fit_hatchback(Coachwork& car) {
  add_usual(car, 0.12F, 0.15F);
  if (car.is_fine() && car.wear != Wear::wrecked) {
    add(car.parts, slab({{1.2F, 1.465F}, {1.54F, 1.44F}, {1.34F, 1.39F}}, -0.5F, 0.5F, paint));
  }
}

CarShape sports_car_shape() {
  return {.hub = {0.83F, 0.34F, 1.28F},
          .half_width = 0.95F,
          .floor = 0.14F,
          .shoulder = {{-2.2F, 0.6F},
                       {-1.7F, 0.76F},
                       {-1.28F, 0.83F},
                       {-0.7F, 0.83F},
                       {0.3F, 0.82F},
                       {1.28F, 0.9F},
                       {2.15F, 0.88F}},
          .rounding = 1.15F,
          .cabin = {-0.9F, 0.0F, 0.82F, 1.8F},
          .roof = 1.24F,
          .cabin_width = {0.78F, 0.55F},
          .last_pillar = 0.16F,
          .pillars = {0.6F},
          .headroom = 0.08F};
}

void fit_sports_car(Coachwork& car) {
  add_usual(car, 0.06F, 0.07F, 0.8F);
  if (car.is_coarse() || car.wear == Wear::wrecked) {
    return;
  }
  add(car.parts, slab({{1.8F, 1.06F}, {2.14F, 1.11F}, {1.86F, 1.09F}}, -0.8F, 0.8F, plastic));
  add_pair(car.parts, slab({{1.8F, 0.86F}, {1.92F, 0.86F}, {2.0F, 1.08F}, {1.92F, 1.07F}}, 0.56F,
                           0.59F, plastic));
  for (const float x : {-0.24F, 0.06F}) {
    car.draw(From::top, rectangle({x, -2.1F}, {x + 0.18F, -0.8F}), glossy(0x303236));
    car.draw_on_cabin(From::top, rectangle({x, -0.03F}, {x + 0.18F, 0.86F}), glossy(0x303236));
  }
  car.draw(From::sides, {{0.66F, 0.34F}, {0.82F, 0.36F}, {0.86F, 0.66F}, {0.64F, 0.62F}}, black);
}

CarShape suv_shape() {
  return {.hub = {0.82F, 0.39F, 1.38F},
          .half_width = 0.94F,
          .floor = 0.3F,
          .shoulder = {{-2.28F, 1.04F}, {-1.7F, 1.11F}, {-1.0F, 1.16F}, {2.28F, 1.22F}},
          .rounding = 0.8F,
          .cabin = {-1.08F, -0.42F, 1.92F, 2.2F},
          .roof = 1.78F,
          .cabin_width = {0.84F, 0.69F},
          .pillars = {0.2F, 1.1F},
          .headroom = 0.11F};
}

void fit_suv(Coachwork& car) {
  add_usual(car, 0.15F, 0.16F, 1.25F);
  add_cladding(car);
  if (car.is_fine() && car.wear != Wear::wrecked) {
    add_pair(car.parts, slab({{-0.15F, 1.75F}, {1.7F, 1.75F}, {1.6F, 1.825F}, {0.05F, 1.825F}},
                             0.53F, 0.57F, gunmetal));
  }
}

CarShape pickup_shape() {
  return {.hub = {0.84F, 0.4F, 1.6F},
          .half_width = 0.96F,
          .floor = 0.34F,
          .shoulder = {{-2.55F, 1.13F}, {-2.0F, 1.18F}, {-1.2F, 1.22F}, {2.62F, 1.22F}},
          .rounding = 0.6F,
          .cabin = {-1.25F, -0.68F, 0.42F, 0.54F},
          .roof = 1.83F,
          .cabin_width = {0.86F, 0.72F},
          .last_pillar = 0.02F,
          .pillars = {0.06F},
          .headroom = 0.11F};
}

void fit_pickup(Coachwork& car) {
  add_usual(car, 0.22F, 0.28F, 1.5F);
  add_cladding(car);
  const Outline bed = rectangle({-0.78F, 0.66F}, {0.78F, 2.46F});
  if (car.is_coarse()) {
    car.draw(From::top, bed, plastic);
    return;
  }
  car.body = cut(std::move(car.body), {From::top, bed});
  add(car.parts, inside_out(block({-0.8F, 0.86F, 0.64F}, {0.8F, 1.235F, 2.48F}, plastic)));
  add(car.parts, block({-0.9F, 0.45F, 2.5F}, {0.9F, 0.57F, 2.68F}, chrome));
  for (int rib = -2; rib <= 2 && car.is_fine(); ++rib) {
    const float x = 0.28F * static_cast<float>(rib);
    add(car.parts, block({x - 0.04F, 0.86F, 0.7F}, {x + 0.04F, 0.88F, 2.42F}, steel));
  }
}

CarShape van_shape() {
  return {.hub = {0.86F, 0.35F, 1.6F},
          .half_width = 0.98F,
          .floor = 0.26F,
          .shoulder = {{-2.45F, 1.0F}, {-2.1F, 1.15F}, {-1.75F, 1.25F}, {2.52F, 1.25F}},
          .rounding = 0.6F,
          .cabin = {-1.85F, -0.98F, 2.42F, 2.48F},
          .roof = 2.2F,
          .cabin_width = {0.945F, 0.84F},
          .last_pillar = 2.6F,
          .headroom = 0.26F};
}

void fit_van(Coachwork& car) {
  car.add_side_windows();
  car.add_windscreen();
  car.add_nose(0.18F);
  car.add_tail(0.36F);
  car.add_doors();
  car.add_mirrors(2.2F);
  car.glaze(From::back, rectangle({0.07F, 1.42F}, {0.7F, 1.92F}));
  car.glaze(From::back, rectangle({-0.7F, 1.42F}, {-0.07F, 1.92F}));
  if (!car.is_fine()) {
    return;
  }
  const auto seam = [&](From from, float along) {
    const Outline stroke = line({along, 0.45F}, {along, 2.05F}, 0.012F);
    car.draw(from, stroke, plastic);
    car.draw_on_cabin(from, stroke, plastic);
  };
  seam(From::back, 0.0F);
  for (const float z : {-0.2F, 1.1F}) {
    seam(From::sides, z);
  }
  car.draw(From::sides, line({-1.15F, 0.68F}, {1.15F, 0.68F}, 0.09F), plastic, 3);
  for (const float z : {-0.45F, -0.1F}) {
    car.draw(From::sides, line({z, 1.05F}, {z + 0.17F, 1.05F}, 0.04F), plastic, 3);
  }
}

CarShape bus_shape() {
  return {.hub = {1.06F, 0.5F, 2.8F},
          .half_width = 1.25F,
          .floor = 0.3F,
          .shoulder = {{-5.25F, 1.2F}, {-3.9F, 1.36F}, {5.25F, 1.4F}},
          .rounding = 0.5F,
          .cabin = {-5.17F, -5.02F, 5.15F, 5.22F},
          .roof = 2.9F,
          .cabin_width = {1.235F, 1.19F},
          .last_pillar = 0.4F,
          .pillars = {-3.65F, -2.25F, -0.85F, 0.55F, 1.95F, 3.35F},
          .headroom = 0.42F,
          .paint = glossy(0x1F7FA8)};
}

void fit_bus(Coachwork& car) {
  constexpr Material cream = glossy(0xF0EEE6);
  car.cabin = repainted(std::move(car.cabin), [&](const Corner&) { return cream; });
  car.add_side_windows();
  car.add_windscreen();
  car.glaze(From::back, rectangle({-0.9F, 1.85F}, {0.9F, 2.48F}));
  car.add_nose(0.16F);
  car.add_tail(0.4F);
  if (car.is_coarse()) {
    return;
  }
  add(car.parts, bevelled({-0.8F, 2.75F, 1.2F}, {0.8F, 3.08F, 3.8F}, 0.1F, cream));
  if (car.wear == Wear::wrecked) {
    return;
  }
  car.draw_on_cabin(From::front, rectangle({-1.05F, 2.48F}, {1.05F, 2.78F}), black);
  // There are doors on both sides, since it serves maps that drive on either.
  for (const float z : {-4.85F, -4.26F, -0.76F, -0.13F}) {
    car.draw(From::sides, rectangle({z - 0.04F, 0.36F}, {z + 0.61F, 1.5F}), plastic, 2);
    car.draw_on_cabin(From::sides, rectangle({z - 0.04F, 1.0F}, {z + 0.61F, 1.46F}), plastic, 2);
    car.draw(From::sides, rectangle({z + 0.04F, 0.5F}, {z + 0.53F, 1.22F}), glass, 3);
  }
  if (!car.is_fine()) {
    return;
  }
  for (const Vec2& word : {Vec2(0.62F, 0.9F), Vec2(-0.1F, 0.45F), Vec2(-0.85F, -0.2F)}) {
    car.draw_on_cabin(From::front, rectangle({word.x, 2.56F}, {word.y, 2.7F}),
                      {Colour::hex(0xFFA51E), Surface::lamp, {0, 8}}, 2);
  }
  car.draw(From::sides, line({-5.1F, 1.16F}, {5.1F, 1.16F}, 0.07F), glossy(0xF2C230));
  for (const float y : {1.0F, 1.08F, 1.16F}) {
    car.draw(From::back, line({-0.7F, y}, {0.7F, y}, 0.04F), black);
  }
  add(car.parts, bevelled({-0.4F, 2.8F, -2.6F}, {0.4F, 2.96F, -1.8F}, 0.04F, white));
  add_pair(car.parts, rod({1.15F, 2.5F, -5.0F}, {1.38F, 2.4F, -5.3F}, 0.025F, 4, plastic));
  add_pair(car.parts, block({1.3F, 2.0F, -5.34F}, {1.48F, 2.42F, -5.26F}, plastic));
}

void add_car(Art& art, const std::string& name, const CarShape& shape, void (&fit)(Coachwork&)) {
  const float size = shape.shoulder.back().x > 4.0F ? 1.6F : 1.0F;
  add_wearing(art, name, {24.0F * size, 75.0F * size, any_distance}, [&](Wear wear, Detail detail) {
    Coachwork car(shape, wear, detail);
    fit(car);
    return std::move(car).finish();
  });
}

/// The rest of its handling is what the components' defaults give.
Prefab bare_sedan() {
  const std::string name(sedan_prefab);
  const Vec3 hub = sedan_shape().hub;
  Prefab prefab{.solids = {{{0.0F, 0.62F, 0.0F}, {0.89F, 0.34F, 2.23F}},
                           {{0.0F, 1.19F, 0.33F}, {0.68F, 0.23F, 0.95F}}}};
  prefab.nodes.push_back(
      {.name = name,
       .mesh = name,
       .components = {{"vehicle", {}},
                      {"chassis", {{"size", {1.78, 1.42, 4.4}}, {"clearance", {0.27}}}},
                      {"tyres", {{"radius", {hub.y}}}}}});
  for (const auto& [axle, z] : {std::pair{"front", -1.0F}, {"rear", 1.0F}}) {
    for (const auto& [side, x] : {std::pair{"left", -1.0F}, {"right", 1.0F}}) {
      prefab.nodes.push_back({.name = std::string("wheel_") + axle + "_" + side,
                              .parent = 0,
                              .position = hub * Vec3(x, 1.0F, z),
                              .mesh = name + "_wheel_" + side});
    }
  }
  return prefab;
}

}  // namespace

void add_cars(Art& art) {
  art.prefabs[std::string(sedan_prefab)] = bare_sedan();
  add_car(art, "sedan", sedan_shape(), fit_sedan);
  add_car(art, "taxi", sedan_shape(glossy(0xF5BE1E)), fit_taxi);
  add_car(art, "police_car", sedan_shape(glossy(0x1A2238)), fit_police_car);
  add_car(art, "hatchback", hatchback_shape(), fit_hatchback);
  add_car(art, "sports_car", sports_car_shape(), fit_sports_car);
  add_car(art, "suv", suv_shape(), fit_suv);
  add_car(art, "pickup", pickup_shape(), fit_pickup);
  add_car(art, "van", van_shape(), fit_van);
  add_car(art, "bus", bus_shape(), fit_bus);
}

}  // namespace sprawl
