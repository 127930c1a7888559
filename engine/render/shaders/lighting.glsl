// Lights a point: the sun or moon through the shadow cascades, the sky, reflections, then haze.
#include "lamps.glsl"
#include "sky.glsl"
#include "ambient.glsl"
#include "reflections.glsl"
#include "shadows.glsl"
#include "smoke_shadow.glsl"
#include "tunnels.glsl"

// A matte base under a glossy coat.
struct Shading {
  vec3 albedo;
  vec3 normal;
  float gloss;        // The share of the pixel that has the coat.
  vec3 reflectance;   // Of the coat, face on.
  float roughness;    // Of the coat.
  vec3 glow;
  float sunlit;       // What detail too small for the cascades leaves of direct light.
  float translucency; // Light wraps this far round to the shaded side.
  float openness;     // From 0, where the coat mirrors a street, to 1, where it mirrors only sky.
};

Shading matte(vec3 albedo, vec3 normal) {
  return Shading(albedo, normal, 0.0, vec3(0.04), 0.1, vec3(0.0), 1.0, 0.0, 0.0);
}

// The share of the light from above that reaches ground under the frame's `ContactShadow`.
float open_above(vec3 position) {
  vec3 local = frame.to_contact * (position - frame.contact_position);
  vec2 inside = smoothstep(-0.55, 0.3, frame.contact_half_size - abs(local.xz));
  float grounded = saturate((0.2 - local.y) * 12.0) * saturate(1.5 + local.y);
  return 1.0 - 0.85 * inside.x * inside.y * grounded * sign(frame.contact_half_size.x);
}

// The GGX highlight with a cheap visibility term, for a reflectance of 1.
float highlight(vec3 normal, vec3 to_eye, float roughness) {
  vec3 halfway = normalize(to_eye + frame.to_light);
  float width = roughness * roughness;
  float facing = saturate(dot(normal, halfway));
  float spread = width / (facing * facing * (width * width - 1.0) + 1.0);
  float turn = dot(to_eye, halfway);
  return min(spread * spread / (4.0 * max(turn * turn, 0.1)), 120.0);
}

// What reaches the eye of a point's light, and the share of it that was `occludable`.
vec4 through_haze(vec3 colour, float occludable, vec3 position) {
  float distance = length(position);
  vec3 to_eye = -position / distance;
  colour = min(colour, 6.0);
  float haze = 0.0;
  if (distance > haze_start) {
    vec3 sky = sky_colour(-to_eye);
    haze = haze_before(position, distance);
    colour = mix(colour, sky * haze_tint(haze), haze);
    // Near the end of the drawn world, everything fades into what the sky pass shows behind it.
    float ending = smoothstep(0.72, 1.0, length(position.xz) / frame.horizon);
    colour = mix(colour, beyond_the_world(-to_eye, sky), ending);
    haze = max(haze, ending);
  }
  return vec4(colour, saturate(occludable * (1.0 - haze) / (luminance(colour) + 1e-5)));
}

// Returns the radiance, and the share of it that ambient occlusion may take. `face` is the normal
// of the geometry itself.
vec4 shade(Shading shading, vec3 position, vec3 face) {
  float distance = length(position);
  vec3 to_eye = -position / distance;
  float facing = saturate((dot(shading.normal, frame.to_light) + shading.translucency) /
                          (1.0 + shading.translucency));
  Shelter shelter = shelter_at(position, face);
  vec3 direct = frame.light * (facing * shading.sunlit * shelter.sun);
  if (facing > 0.0) {
    direct *= light_reaching(position, face + frame.to_light * shading.translucency * 4.0, distance);
    direct *= light_through_smoke(position);
  }
  float open = open_above(position);
  vec3 indirect = shading.albedo * (ambient_on(shading.normal) * shelter.sky + shelter.lamps) * open;
  vec3 colour = shading.albedo * direct;
  vec3 lamps = lamplit(position, shading.normal, shading.albedo, shading.gloss, shading.reflectance, shading.roughness) * open;
  colour += lamps;

  if (shading.gloss > 0.0) {
    vec3 around = surroundings_of(position, face, reflect(-to_eye, shading.normal), shading.roughness, shading.openness);
    around = around * shelter.sky + 0.5 * shelter.lamps;
    float grazing = pow(1.0 - saturate(dot(shading.normal, to_eye)), 5.0);
    vec3 fresnel = shading.gloss * mix(shading.reflectance, vec3(1.0), grazing * (0.75 - shading.roughness));
    indirect = mix(indirect, around, fresnel);
    colour = colour * (1.0 - fresnel) + direct * shading.gloss * shading.reflectance *
                                            highlight(shading.normal, to_eye, shading.roughness);
  }
  // Lamps cast no shadows, so occlusion stands in for those on the ground.
  float occludable = luminance(indirect + 0.12 * colour + 0.8 * saturate(face.y) * lamps);
  return through_haze(colour + indirect + shading.glow, occludable, position);
}
