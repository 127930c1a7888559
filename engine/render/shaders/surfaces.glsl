// Twins of the enumerations in assets/mesh.hpp.
const uint surface_matte = 0;
const uint surface_paint = 1;
const uint surface_metal = 2;
const uint surface_glass = 3;
const uint surface_lamp = 4;
const uint surface_foliage = 5;
const uint surface_water = 6;
const uint surface_asphalt = 7;
const uint surface_lanes = 8;
const uint surface_crossing = 9;
const uint surface_paving = 10;
const uint surface_concrete = 11;
const uint surface_facade = 12;
const uint surface_roof_tiles = 13;
const uint surface_roof_flat = 14;
const uint surface_imported = 15;

const uint facade_house = 0;
const uint facade_apartments = 1;
const uint facade_ribbon_windows = 2;
const uint facade_curtain_wall = 3;
const uint facade_shed = 4;

const uint ground_windows = 0;
const uint ground_shopfronts = 1;
const uint ground_loading_doors = 2;
