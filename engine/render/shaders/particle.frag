// Shapes and shades a particle. The colour is premultiplied, so one draw both covers and adds.
#version 460
#include "frame.glsl"
#define PASSED in
#include "particle.glsl"

layout(location = 0) out vec4 radiance;

struct Fleck {
  float density;
  vec3 normal;
  float openness;  // Less in a crease.
  float warmth;    // A factor on the heat.
};

vec4 billows(vec2 point) { return textureLod(billow_texture, point + pattern.xy, 0.0); }

vec4 wisps(vec2 point) { return textureLod(noise_texture, point + pattern.xy, 0.0) * 2.0 - 1.0; }

// From red at 0.3, through orange at 0.6 and yellow at 1, to white.
vec3 fire_colour(float heat) {
  float squared = heat * heat;
  return squared * vec3(4.0, 1.15 * heat + 0.16, 0.17 * squared * heat + 0.008);
}

// A ball of lumps, which well up in its middle and roll to its rim. As it cools, a crust of soot
// spreads from the rim and the tops of the lumps, and the fire under that stays bright.
Fleck puff(vec2 point, float squared) {
  vec2 on_ball = point * (1.0 + 0.3 * squared) / (1.0 + 0.5 * pattern.z);
  vec4 lumps = billows(0.17 * on_ball + 0.03 * pattern.z);
  vec4 torn = wisps(0.12 * on_ball + 0.05 * (lumps.xy - 0.5) - 0.03 * pattern.z);
  float height = mix(0.62, lumps.z, 0.3 + 0.7 * pattern.w);
  float erosion = paint.z;
  float body = 1.0 - sqrt(squared) - mix(0.55, 0.2, erosion) * (0.9 - min(height, 0.9));
  float density = smoothstep(0.0, mix(0.4, 0.16, pattern.w) + 0.5 * erosion, body) *
                  saturate(1.0 - erosion * (0.3 + 0.9 * torn.x * pattern.w));
  vec2 tilt = point * 0.9 - (lumps.xy - 0.5) * (3.2 * pattern.w * (1.0 - 0.6 * erosion));
  vec3 normal = normalize(vec3(tilt, 0.25 + 0.75 * sqrt(1.0 - squared)));

  float depth = 0.5 + 0.55 * torn.y + 0.75 * (0.62 - height) + 0.5 * (body - 0.35);
  float open = smoothstep(0.0, 0.55, depth + 1.35 * paint.y - 0.9);
  float limb = mix(0.74, 1.0, smoothstep(0.0, 0.35, body));  // Its thin rim is cooler, so balls stand apart.
  float heat = open * (0.42 + 0.5 * paint.y) * (0.5 + 0.4 * depth + 0.6 * height * (1.0 + torn.z)) * limb * smoothstep(0.0, 0.15, paint.y);
  return Fleck(density, normal, mix(0.35 + 0.95 * height, 1.0, erosion), heat / max(paint.y, 1e-3));
}

Fleck mist(vec2 point, float squared) {
  vec4 broad = wisps(0.09 * point + 0.04 * pattern.z);
  float fine = wisps(0.15 * point + 0.035 * broad.yz - 0.04 * pattern.z).w;
  float grain = (0.7 * broad.x + 0.5 * fine) * (0.3 + 0.7 * pattern.w);
  float fall = 1.0 - squared;
  float density = fall * fall * saturate(0.8 + 1.1 * grain - 1.2 * paint.z);
  return Fleck(density, normalize(vec3(point * 0.7 + 0.6 * broad.yz, 1.0)), 1.0, 0.6 + 0.6 * density);
}

// A tongue, broad at the foot, through which ripples climb.
Fleck flame(vec2 point, float squared) {
  float rise = 0.5 + 0.5 * point.y;
  vec4 ripple = wisps(vec2(0.11 * point.x, 0.1 * point.y - 0.22 * pattern.z));
  vec2 bent = vec2((point.x + 0.75 * ripple.x * rise) * (1.0 + 1.1 * rise * rise), point.y + 0.15);
  float body = (1.0 - length(bent) + 0.7 * ripple.y * rise - 0.8 * paint.z) * (1.0 - smoothstep(0.6, 1.0, squared));
  return Fleck(smoothstep(0.0, 0.25, body), vec3(0.0, 0.0, 1.0), 1.0, 0.5 + 0.85 * body);
}

Fleck chip(vec2 point) {
  vec4 facet = billows(0.05 * point);
  float edge = max(abs(point.x) * (1.2 + pattern.x) + 0.4 * point.y, abs(point.y) + 0.5 * abs(point.x + pattern.y - 0.5));
  float tumble = 20.0 * pattern.z + 6.0 * pattern.x;
  return Fleck(1.0 - smoothstep(mix(0.4, 0.75, pattern.w), 0.85, edge),
               normalize(vec3(sin(tumble) + sign(point.x) * 0.4, cos(1.3 * tumble), 0.7)), 1.0, 0.4 + facet.z);
}

// White water that tears into beads as it erodes. From far away it is only a veil.
Fleck drops(vec2 point, float squared) {
  float fall = 1.0 - squared;
  vec2 spread = point / (1.0 + 0.4 * pattern.z);
  float beads = billows(0.3 * spread).w;
  vec4 torn = wisps(0.2 * spread * vec2(1.0, 0.6));
  float sheet = smoothstep(0.0, 0.55, fall * fall - 0.25 + (0.8 * torn.x + 0.4 * torn.y) * fall - 1.1 * paint.z);
  float near = max(0.85 * sheet, 0.7 * smoothstep(0.0, 0.7, beads - squared * squared)) + 0.12 * fall * fall;
  float density = mix((1.0 - 0.7 * paint.z) * fall * fall, near, pattern.w);
  return Fleck(saturate(density), normalize(vec3(0.5 * point + 0.8 * torn.zw, 1.0)), 1.05, 1.0);
}

Fleck fleck_of(uint shape, vec2 point, float squared) {
  if (shape == shape_puff) {
    return puff(point, squared);
  } else if (shape == shape_mist) {
    return mist(point, squared);
  } else if (shape == shape_flame) {
    return flame(point, squared);
  } else if (shape == shape_chip) {
    return chip(point);
  } else if (shape == shape_drops) {
    return drops(point, squared);
  }
  float fall = 1.0 - squared;
  Fleck plain = Fleck(fall * fall * fall / (1.0 + 6.0 * squared), vec3(0.0, 0.0, 1.0), 1.0, 1.0);
  if (shape == shape_spark) {
    plain.density = smoothstep(0.0, 0.8, fall);
    plain.warmth = 0.6 + 0.3 * fall + 0.2 * point.y;
  } else if (shape != shape_glow) {
    float radius = sqrt(squared);
    float grain = 0.7 * wisps(0.25 * point / (radius + 0.15)).x + 0.5 * wisps(0.3 * point).y;
    plain.density = shape == shape_ring ? smoothstep(0.55, 0.9, radius) * (1.0 - smoothstep(0.9, 1.0, radius)) * saturate(0.7 + grain - paint.z)
                                        : smoothstep(0.0, 0.75, (1.0 - radius) * (1.0 + 1.2 * grain) - paint.z);
  }
  return plain;
}

void main() {
  uint shape = uint(form.x);
  float squared = dot(place.xy, place.xy);
  float behind = frame.nearest / max(texelFetch(depth_image, ivec2(gl_FragCoord.xy), 0).x, 1e-9) - place.z;
  float clear = saturate(behind * form.y);
  if (shape == shape_stain) {  // It shows on what lies in its plane, and on nothing else.
    vec3 ray = ray_through(gl_FragCoord.xy / vec2(textureSize(depth_image, 0)));
    clear = saturate(2.0 - 2.0 * abs(behind * ray.y) * form.y);
  }
  radiance = vec4(0.0);
  if (squared >= 1.0 || clear <= 0.0) {
    return;
  }
  Fleck fleck = fleck_of(shape, place.xy, squared);
  float opacity = paint.x * fleck.density * clear * clear * (3.0 - 2.0 * clear);
  float facing = saturate(0.38 + 0.62 * dot(fleck.normal, to_light));
  float through = 0.8 * pow(saturate(-to_light.z), 3.0) * (1.0 - fleck.density * paint.x);
  vec3 lit = (direct * (facing + through) + ambient * (0.9 + 0.25 * dot(fleck.normal, upward))) * fleck.openness;
  vec3 own = glow + fire_colour(max(paint.y * fleck.warmth, 0.0)) * form.z;
  radiance = vec4(min(lit * paint.w + own, 12.0), paint.w) * opacity;
}
