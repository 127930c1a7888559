// Where the terrain's patches lie in their atlases. Cells are the finest, and count from the origin.

const int patch_cells = 64;
const int top_patch_level = 3;
const int atlas_columns = 16;
const float cell_metres = 2.0;

ivec2 slot_corner(uint slot) {
  return ivec2(slot % atlas_columns, slot / atlas_columns) * (patch_cells + 1);
}

ivec2 first_cell_of_patch(ivec2 cell, int level) { return cell & ~((patch_cells << level) - 1); }
