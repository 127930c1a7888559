#include "art/trees.hpp"

#include "art/shapes.hpp"
#include "core/random.hpp"

namespace sprawl {
namespace {

constexpr Material bark{Colour::hex(0x65503E)};
constexpr float near_reach = 60.0F;     ///< Metres, of the finest level.
constexpr float middle_reach = 170.0F;  ///< Likewise.

/// A circle of a crown. The lowest and the highest have no radius.
struct Tier {
  float height = 0.0F;
  float radius = 0.0F;
};

class Gardener {
 public:
  explicit Gardener(Colour leaves) : leaves_(leaves) {}

  MeshBuilder mesh;

  void add_trunk(float radius, float height, int sides) {
    add_tube(mesh, {{0.0F, -0.4F, 0.0F}, radius}, {{0.0F, height, 0.0F}, radius * 0.55F}, sides,
             bark);
  }

  /// Each tier is turned by half a side against the last, so that all faces are triangles.
  void add_crown(const Vec3& foot, std::initializer_list<Tier> tiers, int sides) {
    const float height = std::rbegin(tiers)->height;
    std::vector<Vec3> below;
    float turn = random_.unit();
    for (const Tier& tier : tiers) {
      std::vector<Vec3> ring;
      for (int side = 0; side < sides; ++side) {
        const float angle =
            -2.0F * pi * (static_cast<float>(side) + turn) / static_cast<float>(sides);
        const Vec2 out = Vec2(std::cos(angle), std::sin(angle)) * random_.between(0.9F, 1.1F);
        ring.push_back(foot +
                       at_height(out * tier.radius,
                                 tier.height + tier.radius * random_.between(-0.08F, 0.08F)));
      }
      for (std::size_t side = 0; side < below.size(); ++side) {
        const std::size_t next = (side + 1) % below.size();
        add_facet({below[side], below[next], ring[side]}, foot, height);
        add_facet({below[next], ring[next], ring[side]}, foot, height);
      }
      below = std::move(ring);
      turn += 0.5F;
    }
  }

  /// A rounded mass of leaves.
  void add_clump(const Vec3& centre, float radius, int sides) {
    const float height = radius * 1.7F;
    add_crown(centre - Vec3(0.0F, height / 2.0F, 0.0F),
              {{0.0F, 0.0F}, {0.25F * height, radius}, {0.74F * height, 0.92F * radius}, {height}},
              sides);
  }

 private:
  /// Darker below, where leaves shade each other. Normals lean towards those of a ball, which
  /// softens the facets.
  void add_facet(const std::array<Vec3, 3>& corners, const Vec3& foot, float height) {
    const Vec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (glm::length(across) < 1e-4F) {
      return;
    }
    const float mottle = random_.between(0.95F, 1.05F);
    const auto vertex = [&](const Vec3& corner) {
      const Vec3 from_centre = corner - foot - Vec3(0.0F, 0.35F * height, 0.0F);
      const float light = mottle * glm::mix(0.74F, 1.12F, (corner.y - foot.y) / height);
      const glm::vec<3, std::uint8_t> colour(Vec3(leaves_.red, leaves_.green, leaves_.blue) *
                                             light);
      return mesh.add_vertex(
          corner, glm::normalize(glm::normalize(across) + 0.8F * glm::normalize(from_centre)), {},
          {{colour.r, colour.g, colour.b}, Surface::foliage});
    };
    const std::array vertices{vertex(corners[0]), vertex(corners[1]), vertex(corners[2])};
    mesh.add_triangle(vertices[0], vertices[1], vertices[2]);
  }

  Colour leaves_;
  Random random_;
};

}  // namespace

Mesh broadleaf_mesh() {
  Gardener tree(Colour::hex(0x628C40));
  // The crown starts above the chase camera, even on a street's young trees.
  tree.add_trunk(0.27F, 5.2F, 5);
  add_tube(tree.mesh, {{0.0F, 3.3F, 0.0F}, 0.13F}, {{1.5F, 5.2F, 0.4F}, 0.08F}, 3, bark);
  add_tube(tree.mesh, {{0.0F, 3.6F, 0.0F}, 0.13F}, {{-1.1F, 5.4F, -1.1F}, 0.08F}, 3, bark);
  tree.add_crown({0.0F, 4.7F, 0.0F}, {{}, {0.8F, 1.9F}, {2.4F, 2.5F}, {3.9F, 1.7F}, {4.6F}}, 7);
  tree.add_clump({1.8F, 5.9F, 0.5F}, 1.6F, 6);
  tree.add_clump({-1.3F, 6.1F, -1.4F}, 1.7F, 6);
  tree.add_clump({-0.9F, 5.8F, 1.6F}, 1.45F, 5);
  tree.add_clump({0.8F, 7.0F, -1.5F}, 1.4F, 5);
  tree.mesh.end_level(near_reach);
  tree.add_trunk(0.3F, 4.9F, 3);
  tree.add_clump({0.0F, 6.7F, 0.0F}, 3.0F, 6);
  tree.mesh.end_level(middle_reach);
  tree.add_crown({}, {{}, {4.9F, 3.2F}, {8.0F, 2.8F}, {9.2F}}, 4);
  return std::move(tree.mesh).finish();
}

Mesh conifer_mesh() {
  Gardener tree(Colour::hex(0x426A42));
  tree.add_trunk(0.24F, 3.4F, 5);
  tree.add_crown({0.0F, 2.2F, 0.0F}, {{0.4F, 0.0F}, {0.0F, 2.5F}, {4.2F}}, 8);
  tree.add_crown({0.0F, 4.1F, 0.0F}, {{0.4F, 0.0F}, {0.0F, 2.0F}, {3.8F}}, 8);
  tree.add_crown({0.0F, 5.9F, 0.0F}, {{0.3F, 0.0F}, {0.0F, 1.5F}, {3.4F}}, 7);
  tree.add_crown({0.0F, 7.6F, 0.0F}, {{0.3F, 0.0F}, {0.0F, 1.0F}, {3.0F}}, 6);
  tree.mesh.end_level(near_reach);
  tree.add_trunk(0.26F, 3.0F, 3);
  tree.add_crown({0.0F, 2.2F, 0.0F}, {{0.3F, 0.0F}, {0.0F, 2.6F}, {6.0F}}, 5);
  tree.add_crown({0.0F, 5.6F, 0.0F}, {{0.0F, 1.7F}, {5.0F}}, 5);
  tree.mesh.end_level(middle_reach);
  tree.add_crown({0.0F, 0.3F, 0.0F}, {{}, {1.9F, 2.8F}, {10.3F}}, 4);
  return std::move(tree.mesh).finish();
}

Mesh poplar_mesh() {
  Gardener tree(Colour::hex(0x779A48));
  tree.add_trunk(0.22F, 3.4F, 5);
  tree.add_crown({0.0F, 2.2F, 0.0F},
                 {{}, {0.9F, 1.2F}, {2.8F, 1.75F}, {5.0F, 1.6F}, {7.2F, 1.05F}, {9.2F}}, 7);
  tree.mesh.end_level(near_reach);
  tree.add_trunk(0.25F, 3.2F, 3);
  tree.add_crown({0.0F, 2.2F, 0.0F}, {{}, {1.8F, 1.75F}, {5.8F, 1.6F}, {9.2F}}, 5);
  tree.mesh.end_level(middle_reach);
  tree.add_crown({0.0F, 0.5F, 0.0F}, {{}, {4.4F, 2.3F}, {11.0F}}, 4);
  return std::move(tree.mesh).finish();
}

}  // namespace sprawl
