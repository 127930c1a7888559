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

const uint ground_windows = 0;
const uint ground_shopfronts = 1;
const uint ground_loading_doors = 2;

// Twins of those in assets/finishes.hpp.
const uint family_house = 0;
const uint family_tenement = 1;
const uint family_shuttered = 2;
const uint family_mansion = 3;
const uint family_balconied = 4;
const uint family_civic = 5;
const uint family_loft = 6;
const uint family_shed = 7;
const uint family_ribbon = 8;
const uint family_grid = 9;
const uint family_piers = 10;
const uint family_curtain = 11;
const uint family_finned = 12;

const uint cladding_stucco = 0;
const uint cladding_brick = 1;
const uint cladding_stone = 2;
const uint cladding_concrete = 3;
const uint cladding_boards = 4;
const uint cladding_sheet_metal = 5;

const uint finish_none = 0;
const uint finish_wall = 1;
const uint finish_awning = 2;
const uint finish_shop_sign = 3;
const uint finish_railing = 4;
const uint finish_balustrade = 5;
const uint finish_louvres = 6;
const uint finish_fans = 7;
const uint finish_solar_cells = 8;
const uint finish_skylight = 9;
const uint finish_helipad = 10;
const uint finish_planting = 11;

const uint tiling_pantiles = 0;
const uint tiling_slates = 1;
const uint tiling_seamed_metal = 2;

const uint decking_gravel = 0;
const uint decking_felt = 1;
const uint decking_pavers = 2;
const uint decking_sedum = 3;
