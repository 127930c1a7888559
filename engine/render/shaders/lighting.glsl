// Lights a point: the sun or moon through the shadow cascades, the sky, reflections, then haze.
#include "lamps.glsl"
#include "sky.glsl"
#include "smoke_shadow.glsl"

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

float shadow_tap(vec3 place, int cascade) {
  return textureGrad(shadow_cascades, vec4(place.xy, cascade, place.z), vec2(0), vec2(0));
}

// Four filtered taps make a tent three texels wide.
float filtered_shadow(vec3 place, int cascade) {
  if (!frame.soft_shadows) {
    return shadow_tap(place, cascade);
  }
  float texel = 1.0 / float(textureSize(shadow_cascades, 0).x);
  float lit = 0.0;
  for (int tap = 0; tap < 4; ++tap) {
    lit += shadow_tap(place + vec3((vec2(tap & 1, tap >> 1) - 0.5) * texel, 0.0), cascade);
  }
  return lit / 4.0;
}

// Takes the finest cascade that holds the point. Near its rim, a dither hands over to the next.
float light_reaching(vec3 position, vec3 normal, float distance) {
  float fade = saturate((1.0 - distance / frame.shadow_distance) * 6.0);
  float rim = 0.99 - 0.06 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
  int chosen = -1;
  vec3 place = vec3(0.0);
  for (int cascade = frame.cascades - 1; cascade >= 0; --cascade) {
    vec3 lifted = position + normal * (1.6 * frame.cascade_texels[cascade]);
    vec3 clip = (frame.to_clip[cascade + 1] * vec4(lifted, 1.0)).xyz;
    if (max(max(abs(clip.x), abs(clip.y)), abs(clip.z * 2.0 - 1.0)) < rim) {
      chosen = cascade;
      place = vec3(clip.xy * 0.5 + 0.5, clip.z);
    }
  }
  return chosen >= 0 && fade > 0.0 ? mix(1.0, filtered_shadow(place, chosen), fade) : 1.0;
}

vec3 ambient_on(vec3 normal) {
  float sunward = dot(normal.xz, normalize(frame.to_sun.xz + 1e-6)) * 0.5 + 0.5;
  return mix(mix(frame.ambient_away, frame.ambient_sunward, sunward),
             normal.y > 0.0 ? frame.ambient_up : frame.ambient_down, normal.y * normal.y);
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

// What a glossy surface mirrors: the sky above a made-up row of blocks.
vec3 surroundings(vec3 direction, float roughness, float openness) {
  float blur = 0.02 + 0.5 * roughness;
  float bearing = direction.x / (abs(direction.x) + abs(direction.z) + 1e-5) * 7.0;
  float block = fract(floor(bearing) * 0.618 + (direction.z > 0.0 ? 0.3 : 0.0));
  float skyline = 0.04 + 0.2 * block * block;
  vec3 ground = frame.ambient_down * mix(0.4, 0.6 + 0.9 * fract(block * 7.0), smoothstep(-0.12, 0.0, direction.y));
  float clear = smoothstep(-blur, blur, direction.y - skyline);
  clear = max(clear, openness * (1.0 + 0.45 * min(direction.y, 0.0)));
  return mix(ground, sky_colour(vec3(direction.x, abs(direction.y), direction.z)), clear);
}

// What reaches the eye of a point's light, and the share of it that was `occludable`.
vec4 through_haze(vec3 colour, float occludable, vec3 position) {
  float distance = length(position);
  vec3 to_eye = -position / distance;
  colour = min(colour, 3.0);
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
  vec3 direct = frame.light * (facing * shading.sunlit);
  if (facing > 0.0) {
    direct *= light_reaching(position, face + frame.to_light * shading.translucency * 4.0, distance);
    direct *= light_through_smoke(position);
  }
  float open = open_above(position);
  vec3 indirect = shading.albedo * ambient_on(shading.normal) * open;
  vec3 colour = shading.albedo * direct;
  if (frame.night > 0.0) {
    colour += shading.albedo * lamplight_on(position, shading.normal) * open;
  }
  colour += shading.albedo * flashlight_on(position, shading.normal);

  if (shading.gloss > 0.0) {
    vec3 around = surroundings(reflect(-to_eye, shading.normal), shading.roughness, shading.openness);
    float grazing = pow(1.0 - saturate(dot(shading.normal, to_eye)), 5.0);
    vec3 fresnel = shading.gloss * mix(shading.reflectance, vec3(1.0), grazing * (0.75 - shading.roughness));
    indirect = mix(indirect, around, fresnel);
    colour = colour * (1.0 - fresnel) + direct * shading.gloss * shading.reflectance *
                                            highlight(shading.normal, to_eye, shading.roughness);
  }
  float occludable = luminance(indirect + 0.35 * colour);
  return through_haze(colour + indirect + shading.glow, occludable, position);
}
