// What crashes and fire do to a vehicle's faces.
#pragma once

#include "art/built_in_art.hpp"
#include "art/faces.hpp"

namespace sprawl {

enum class Wear : std::uint8_t { intact, damaged, wrecked };

/// Buckles panels by up to `depth` metres unless they are intact, and readies them for decals.
[[nodiscard]] Faces dented(Faces panels, Wear wear, float depth = 0.05F);

/// Scrapes and soot on the sides and the top of `panels`.
[[nodiscard]] Faces scars(const Faces& panels, int count);

/// Burnt down to soot, rust and ash.
[[nodiscard]] Faces charred(Faces faces);

/// Adds the meshes NAME, NAME_damaged and NAME_wrecked, and chars the last.
void add_wearing(Art& art, const std::string& name, std::initializer_list<float> reaches,
                 const std::function<Faces(Wear, Detail)>& build);

/// Adds NAME, and NAME_wrecked of the same shape.
void add_burnable(Art& art, const std::string& name, std::initializer_list<float> reaches,
                  const std::function<Faces(Detail)>& build);

}  // namespace sprawl
