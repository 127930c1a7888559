// Where the terrain's patches lie in their atlases. Cells are the finest, and count from the origin.

const int patch_cells = 64;
const int top_patch_level = 3;
const int atlas_columns = 16;
const float cell_metres = 2.0;

ivec2 slot_corner(uint slot) {
  return ivec2(slot % atlas_columns, slot / atlas_columns) * (patch_cells + 1);
}

ivec2 first_cell_of_patch(ivec2 cell, int level) { return cell & ~((patch_cells << level) - 1); }

// Twins of `Cover` in world/terrain.hpp.
const int cover_meadow = 0;
const int cover_lawn = 1;
const int cover_forest = 2;
const int cover_field = 3;
const int cover_sand = 4;
const int cover_rock = 5;
const int cover_dirt = 6;
const int cover_yard = 7;
const int cover_paved = 8;
const int cover_asphalt = 9;
const int cover_bed = 10;
const int cover_hole = 11;
