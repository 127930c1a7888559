// The names of shops, in capitals of five dots by five.

// Five bits a letter from the lowest, with 1 for A.
uint shop_name(float chance) {
  const uint names[32] = {
      0x00029823u, 0x0135BDE2u, 0x0004B0A4u, 0x3322AC22u,  // CAFE BOOKS DELI BAKERY
      0x2855C82Du, 0x001D6930u, 0x00C2D1E8u, 0x1F2A4D22u,  // MARKET PIZZA HOTEL BISTRO
      0x0132BD13u, 0x0005B822u, 0x0034CEADu, 0x0034D20Fu,  // SHOES BANK MUSIC OPTIC
      0x00944EB3u, 0x0002B937u, 0x24F62434u, 0x24514822u,  // SUSHI WINE TAILOR BARBER
      0x00193D86u, 0x1F40B0A7u, 0x0009E5F4u, 0x00FA3D10u,  // FLORA GELATO TOYS PHOTO
      0x26560F23u, 0x00C62647u, 0x00E2B432u, 0x1E925693u,  // CYCLES GRILL RAMEN STUDIO
      0x0122B924u, 0x0130C034u, 0x01493E13u, 0x000091EDu,  // DINER TAPAS SPORT MODA
      0x2451BE47u, 0x00E7B033u, 0x00CCB936u, 0x0A5319E3u,  // GROCER SALON VINYL COFFEE
  };
  return names[int(chance * 31.99)];
}

float letters_in(uint name) { return float(findMSB(name) / 5 + 1); }

// Five bits a row, from the lower left.
uint glyph_of(uint letter) {
  const uint glyphs[26] = {
      0x0E8FE31u, 0x0F8BE2Fu, 0x1E0843Eu, 0x0F8C62Fu, 0x1F0BC3Fu, 0x1F0BC21u, 0x1E0E63Eu,
      0x118FE31u, 0x0E2108Eu, 0x108422Eu, 0x1149D31u, 0x010843Fu, 0x11DD631u, 0x119D731u,
      0x0E8C62Eu, 0x0F8BC21u, 0x0E8C536u, 0x0F8BD31u, 0x1E0BA0Fu, 0x1F21084u, 0x118C62Eu,
      0x118C544u, 0x118D771u, 0x1151151u, 0x1151084u, 0x1F4105Fu};
  return glyphs[clamp(letter, 1u, 26u) - 1u];
}

float dot_of(uint glyph, ivec2 place) {
  return all(lessThan(uvec2(place), uvec2(5))) ? float(glyph >> (5 * place.y + place.x) & 1u) : 0.0;
}

// The share of the pixel that is inked. Places are in heights of a letter, from the name's middle.
float lettering(uint name, vec2 place, vec2 width) {
  const float pitch = 6.5;  // Dots from one letter to the next.
  float count = letters_in(name);
  vec2 dots = place * 5.0 + vec2(0.5 * count * pitch, 2.5);
  width *= 5.0;
  float line = between(dots.x, 0.0, count * pitch, width.x) * between(dots.y, 0.0, 5.0, width.y);
  if (line <= 0.0) {
    return 0.0;
  }
  float letter = clamp(floor(dots.x / pitch), 0.0, count - 1.0);
  uint glyph = glyph_of(name >> 5u * uint(letter) & 31u);
  vec2 inside = dots - vec2(letter * pitch + 1.25, 0.5);
  ivec2 low = ivec2(floor(inside));
  vec2 share = fract(inside);
  // The contour of the blended dots rounds corners and joins diagonals.
  float ink = mix(mix(dot_of(glyph, low), dot_of(glyph, low + ivec2(1, 0)), share.x),
                  mix(dot_of(glyph, low + ivec2(0, 1)), dot_of(glyph, low + 1), share.x), share.y);
  float blur = max(width.x, width.y);
  ink = saturate((ink - 0.43) / min(blur, 1.0) + 0.5 - 0.07 * saturate(blur));
  return mix(0.42 * line, ink, resolved(vec2(blur * 0.3)));
}
