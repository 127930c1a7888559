// What the particles' two shaders share. The numbers are twins of those in effects/definition.hpp.
const uint shape_puff = 0, shape_mist = 1, shape_flame = 2, shape_spark = 3, shape_glow = 4,
           shape_chip = 5, shape_ring = 6, shape_stain = 7, shape_drops = 8;
const uint facing_camera = 0, facing_motion = 1, facing_upright = 2, facing_flat = 3;

// Directions are on the sprite's own axes: across it, along it, and out of it.
layout(location = 0) PASSED vec3 place;  // From -1 to 1 over the sprite; and metres ahead.
layout(location = 1) PASSED vec3 direct;  // The albedo times the sun's light, through shadows and haze.
layout(location = 2) PASSED vec3 ambient;  // Likewise, with lamps and flashes.
layout(location = 3) flat PASSED vec3 to_light;
layout(location = 4) flat PASSED vec3 upward;
layout(location = 5) flat PASSED vec3 glow;  // With the haze's own light.
layout(location = 6) flat PASSED vec4 paint;  // Opacity, heat, erosion, cover.
layout(location = 7) flat PASSED vec4 pattern;  // Its place in the texture, churn, and detail.
layout(location = 8) flat PASSED vec3 form;  // The shape, one over the softness, and the air's clearness.
