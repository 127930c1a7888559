// How the cube of lumps lies in the image of cloud shapes: in slices, each with a texel to spare.

const float cloud_shapes_side = 256.0;
const float lump_side = 36.0;  // Texels, and slices.
const float slice_pitch = lump_side + 1.0;
const int slices_a_row = 6;
