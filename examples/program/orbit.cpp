// A program with a scene of its own: a planet spins, and its moon goes round with it.
#include <sprawl/plugin.hpp>

#include <cmath>
#include <cstdio>

namespace orbit {

struct Spin {
  float degrees_a_second = 45.0F;
};

void spin(sprawl::View<const Spin> spinners, sprawl::Transforms& transforms) {
  for (auto [entity, spinner] : spinners) {
    const float radians = glm::radians(spinner.degrees_a_second) * sprawl::tick_seconds;
    const sprawl::Quat turn = glm::angleAxis(radians, sprawl::Vec3(0.0F, 1.0F, 0.0F));
    transforms.set_rotation(entity, glm::normalize(transforms.local(entity).rotation * turn));
  }
}

}  // namespace orbit

int main() {
  sprawl::Jobs jobs;
  sprawl::Scene scene(jobs);
  sprawl::add_system(scene, {.name = "spin", .phase = sprawl::Phase::update}, orbit::spin);

  const sprawl::Entity planet = scene.create({});
  scene.add(planet, orbit::Spin{});
  const sprawl::Entity moon = scene.create({.pose = {{10.0F, 0.0F, 0.0F}}, .parent = planet});
  for (int tick = 0; tick < 2 * sprawl::ticks_per_second; ++tick) {
    scene.tick();
  }
  const sprawl::DVec3 place = glm::round(scene.world_position(moon) * 10.0) / 10.0 + 0.0;
  std::printf("After 2 s, the moon is at %.1f, %.1f, %.1f.\n", place.x, place.y, place.z);
}
