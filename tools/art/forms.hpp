// Solid forms as loose faces, which all look outwards.
#pragma once

#include "art/faces.hpp"

namespace sprawl {

/// The points round a cross-section, either way round.
using Ring = std::vector<Vec3>;
/// Convex, either way round.
using Outline = std::vector<Vec2>;

enum class Ends : std::uint8_t { closed, open };

/// Joins rings of equal length, with flat shading. `materials` has one for each strip between two
/// rings; the last stands for any that are left out.
[[nodiscard]] Faces loft(const std::vector<Ring>& rings, const std::vector<Material>& materials,
                         Ends ends = Ends::closed);

/// Level, with `radii` along X and Z. It is its own mirror image about X.
[[nodiscard]] Ring ellipse(const Vec3& centre, const Vec2& radii, int sides);
[[nodiscard]] Outline oval(const Vec2& centre, const Vec2& radii, int sides);
/// With its corners cut off by `bevel`.
[[nodiscard]] Outline rectangle(const Vec2& low, const Vec2& high, float bevel = 0.0F);
/// A stroke of that width.
[[nodiscard]] Outline line(const Vec2& from, const Vec2& to, float width);

[[nodiscard]] Faces block(const Vec3& low, const Vec3& high, const Material& material);
[[nodiscard]] Faces bevelled(const Vec3& low, const Vec3& high, float bevel,
                             const Material& material);

/// An outline in Z and Y, drawn out along X.
[[nodiscard]] Faces slab(const Outline& side, float left, float right, const Material& material);

/// Turned about Y. Each point of the profile is a radius and a height.
[[nodiscard]] Faces turned(const std::vector<Vec2>& profile, int sides,
                           const std::vector<Material>& materials, Ends ends = Ends::closed);

[[nodiscard]] Faces rod(const Vec3& from, const Vec3& to, float radius, int sides,
                        const Material& material);
[[nodiscard]] Faces egg(const Vec3& centre, const Vec3& radii, int sides, const Material& material);

}  // namespace sprawl
