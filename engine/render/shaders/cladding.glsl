// What walls are made of. Places and the pixel's `width` are in metres.

// Blocks, boards or sheets, laid in rows.
struct Bond {
  vec2 size;
  vec2 joint;
  float stagger;  // Of every other row, as a share of a block.
  float spread;   // Of the blocks' tones.
  float shade;    // Of a joint, as a share of the block's colour.
};

Bond bond_of(uint cladding) {
  switch (cladding) {
    case cladding_brick:
      return Bond(vec2(0.3, 0.1), vec2(0.016), 0.5, 0.5, 1.0);
    case cladding_stone:
      return Bond(vec2(1.1, 0.47), vec2(0.012, 0.02), 0.5, 0.17, 0.6);
    case cladding_concrete:
      return Bond(vec2(3.0, 1.65), vec2(0.02), 0.0, 0.09, 0.55);
    case cladding_boards:
      return Bond(vec2(3.6, 0.2), vec2(0.0, 0.03), 0.37, 0.07, 0.5);
    case cladding_sheet_metal:
      return Bond(vec2(0.34, 4.0), vec2(0.08, 0.03), 0.0, 0.04, 0.66);
    default:
      return Bond(vec2(4.0), vec2(0.0), 0.0, 0.0, 1.0);
  }
}

vec3 bonded(vec3 colour, Bond bond, vec3 joint_colour, vec2 metres, vec2 width) {
  vec2 place = metres / bond.size;
  width /= bond.size;
  place.x += floor(place.y) * bond.stagger;
  vec4 block = random4(ivec2(floor(place)), 3u) - 0.5;
  vec3 tone = (block.x + vec3(0.25, 0.0, -0.25) * block.y) * bond.spread * resolved(width);
  float face = rectangles(place, vec4(bond.joint / bond.size, 1.0, 1.0), width);
  return mix(joint_colour, colour * (1.0 + tone), face);
}

// With the blotches and the streaks that weather leaves.
vec3 clad(vec3 colour, uint cladding, vec2 metres, vec2 width) {
  const vec3 mortar = vec3(0.4, 0.36, 0.3);
  Bond bond = bond_of(cladding);
  vec3 joint = cladding == cladding_brick ? mix(colour, mortar, 0.7) : colour * bond.shade;
  vec4 stains = noise(metres * vec2(1.0, 0.3), 16.0);
  return bonded(colour, bond, joint, metres, width) * (1.0 + (cladding == cladding_brick ? 0.16 : 0.09) * stains.x);
}
