// Where groves lie, and what stands in for trees where they are too far away to be drawn one by
// one.
#pragma once

#include "cook/site.hpp"

namespace sprawl {

/// Smooth noise from 0 to 1, which changes over the width of a grove.
[[nodiscard]] float grove_noise(const DVec2& point, std::uint64_t seed);

/// A lumpy blanket over the woods in `area`, relative to its north-west corner, with a corner every
/// `spacing` metres.
void add_tree_tops(const Site& site, const Rect& area, double spacing, MeshBuilder& mesh);

/// Gives each sector's outline its woods, and a few of the trees that are placed outside them.
void add_tree_outlines(const Site& site, TileGeometry& geometry);

}  // namespace sprawl
