#include "physics/body_components.hpp"

#include "scene/scene.hpp"

namespace sprawl {

void add_body_components(Scene& scene) {
  const FieldRules layer{.min = 0, .max = collision_layer_count - 1};
  scene.register_component(
      SchemaOf<Body>("body")
          .field("kind", &Body::kind, {.choices = {"static", "kinematic", "dynamic"}})
          .field("mass", &Body::mass, {.unit = "kg", .min = 0.001, .max = 1e7})
          .field("friction", &Body::friction, {.min = 0, .max = 10})
          .field("bounce", &Body::bounce, {.min = 0, .max = 1})
          .field("layer", &Body::layer, layer)
          .field("ignores", &Body::ignores, layer)
          .field("contacts", &Body::contacts)
          .field("may_sleep", &Body::may_sleep)
          .field("velocity", &Body::velocity, {.unit = "m/s", .min = -1000, .max = 1000})
          .field("spin", &Body::spin, {.unit = "rad/s", .min = -100, .max = 100})
          .field("awake", &Body::awake)
          .server_only({"velocity", "spin", "awake"}));
  scene.register_component(
      SchemaOf<Collider>("collider")
          .field("shape", &Collider::shape,
                 {.choices = {"box", "sphere", "capsule", "hull", "mesh"}})
          .field("size", &Collider::size, {.unit = "m", .min = 0.001, .max = 1e4})
          .field("centre", &Collider::centre, {.unit = "m", .min = -1e4, .max = 1e4})
          .field("mesh", &Collider::mesh)
          .field("surface", &Collider::surface,
                 {.choices = {"object", "road", "terrain", "building"}}));
}

}  // namespace sprawl
