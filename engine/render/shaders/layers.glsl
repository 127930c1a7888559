// The tiling layers of the ground and the water, which layers.frag paints.

layout(binding = 35) uniform sampler2DArray layer_image;

// These hold the slope along each axis, the height, and a tone. All have their middle at a half.
const int layer_grass = 0;
const int layer_soil = 1;
const int layer_sand = 2;
const int layer_litter = 3;
const int layer_rock = 4;
const int layer_lumps = 5;  // Tussocks, bushes or boulders, as it is scaled.
// The slopes of an octave of waves, and then those of a quarter of their period later.
const int layer_ripples = 6;
// The lace of foam, the web of caustics, and pebbles' heights and tones.
const int layer_shallows = 7;

// The point that is `position` from the eye, in world metres. It is good to 2 mm at the world's
// edge, so finer patterns take `frame.pattern_eye` instead.
vec2 world_place(vec3 position) { return vec2(frame.eye_cell) * 2.0 + frame.eye_in_cell + position.xz; }

// Turns and scales at once. With whole numbers over a power of two, a pattern still repeats when
// `frame.pattern_eye` wraps.
mat2 turned(float along, float across, float period) { return mat2(along, across, -across, along) / period; }
