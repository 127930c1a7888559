// Lights an imported metal-roughness material.
#include "model.glsl"
#include "lighting.glsl"

// The tangents come from how the map lies on the screen, so meshes need none. Its green is up.
vec3 mapped_normal(vec3 face) {
  Material material = Material(material_address);
  if (material.maps[normal_map].entry < 0) {
    return face;
  }
  vec2 place = map_place(normal_map);
  vec2 right = dFdx(place);
  vec2 down = dFdy(place);
  float side = right.x * down.y < right.y * down.x ? -1.0 : 1.0;
  vec3 along_u = (dFdx(position) * down.y - dFdy(position) * right.y) * side;
  vec3 along_v = (dFdy(position) * right.x - dFdx(position) * down.x) * side;
  vec2 tilt = read_map(normal_map).xy * 2.0 - 1.0;
  along_u -= face * dot(face, along_u);
  if (dot(along_u, along_u) < 1e-36) {
    return face;
  }
  vec3 tangent = normalize(along_u);
  vec3 up = cross(face, tangent);
  up = dot(up, along_v) > 0.0 ? -up : up;
  return normalize((tangent * tilt.x + up * tilt.y) * material.normal_scale + face * sqrt(max(1.0 - dot(tilt, tilt), 1e-4)));
}

// The GGX highlight with Smith's visibility, for a reflectance of 1, against matte white.
float rough_highlight(vec3 normal, vec3 to_eye, float roughness) {
  float width = roughness * roughness;
  float facing = saturate(dot(normal, normalize(to_eye + frame.to_light)));
  float spread = width / (facing * facing * (width * width - 1.0) + 1.0);
  float lit = saturate(dot(normal, frame.to_light));
  float seen = saturate(dot(normal, to_eye));
  return min(spread * spread * 0.5 / max(mix(2.0 * lit * seen, lit + seen, width), 1e-3), 120.0);
}

// As `shade` in lighting.glsl.
vec4 shade_model(vec3 base) {
  Material material = Material(material_address);
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 face = normalize(normal + vec3(0.0, 1e-6, 0.0));
  vec3 bent = mapped_normal(face) * side;
  vec2 finish = read_map(metal_roughness_map).bg * vec2(material.metallic, material.roughness);
  float metal = saturate(finish.x);
  float roughness = clamp(finish.y, 0.08, 1.0);
  float open = mix(1.0, read_map(occlusion_map).r, material.occlusion_strength);
  vec3 glow = material.emissive * read_map(emissive_map).rgb;
  if (material.unlit != 0) {
    return through_haze(base, 0.0, position);
  }

  float distance = length(position);
  vec3 to_eye = -position / distance;
  Shelter shelter = shelter_at(position, face * side);
  vec3 direct = frame.light * (saturate(dot(bent, frame.to_light)) * shelter.sun);
  if (direct != vec3(0.0)) {
    direct *= light_reaching(position, face * side, distance) * light_through_smoke(position);
  }
  vec3 albedo = base * (1.0 - metal);
  vec3 reflectance = mix(vec3(0.04), base, metal);
  float grazing = pow(1.0 - saturate(dot(bent, to_eye)), 5.0);
  vec3 fresnel = mix(reflectance, vec3(1.0), grazing * 0.75 * (1.0 - roughness));
  vec3 mirrored = reflect(-to_eye, bent);
  vec3 ambient = ambient_on(bent) * shelter.sky + shelter.lamps;
  vec3 around = mix(surroundings(mirrored, roughness, 0.0) * shelter.sky + 0.5 * shelter.lamps, ambient, smoothstep(0.1, 0.7, roughness));

  vec3 indirect = mix(albedo * ambient, around, fresnel) * open;
  vec3 lit = direct * (albedo * (1.0 - fresnel) + reflectance * rough_highlight(bent, to_eye, roughness));
  lit += lamplit(position, bent, base * (1.0 - 0.7 * metal), 1.0, reflectance, roughness);
  return through_haze(lit + indirect + glow, luminance(indirect + 0.35 * lit), position);
}
