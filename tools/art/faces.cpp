#include "art/faces.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "core/hash.hpp"

namespace sprawl {
namespace {

constexpr float least_area = 2e-7F;  ///< Of an `area_vector`.

/// The same for points that round to the same `1 / steps` of a unit, within a million steps.
std::uint64_t key_of(const Vec3& point, float steps) {
  const glm::vec<3, std::uint64_t> cell(point * steps + (0x1p20F + 0.5F));
  return cell.x ^ (cell.y << 21U) ^ (cell.z << 42U);
}

}  // namespace

Vec3 area_vector(const Face& face) {
  Vec3 sum{};
  for (std::size_t index = 2; index < face.size(); ++index) {
    sum += glm::cross(face[index - 1].position - face[0].position,
                      face[index].position - face[0].position);
  }
  return sum;
}

void add_polygon(Faces& faces, std::span<const Vec3> points, const Material& material) {
  Face face;
  face.reserve(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (glm::distance(points[index], points[(index + 1) % points.size()]) > 1e-5F) {
      face.push_back({points[index], {}, material});
    }
  }
  if (const Vec3 area = area_vector(face); glm::length(area) > least_area) {
    for (Corner& corner : face) {
      corner.normal = glm::normalize(area);
    }
    faces.push_back(std::move(face));
  }
}

void add(Faces& faces, Faces more) {
  std::ranges::move(more, std::back_inserter(faces));
}

void add_pair(Faces& faces, const Faces& right) {
  add(faces, right);
  add(faces, mirrored(right));
}

Quat turn_of(const Vec3& degrees) {
  const Vec3 angle = glm::radians(degrees);
  return glm::angleAxis(angle.y, Vec3(0, 1, 0)) * glm::angleAxis(angle.x, Vec3(1, 0, 0)) *
         glm::angleAxis(angle.z, Vec3(0, 0, 1));
}

Faces placed(Faces faces, const Vec3& position, const Vec3& degrees) {
  const Quat turn = turn_of(degrees);
  for (Face& face : faces) {
    for (Corner& corner : face) {
      corner.position = position + turn * corner.position;
      corner.normal = turn * corner.normal;
    }
  }
  return faces;
}

Faces mirrored(Faces faces) {
  for (Face& face : faces) {
    std::reverse(face.begin() + 1, face.end());  // The first stays, and so do the diagonals.
    for (Corner& corner : face) {
      corner.position.x *= -1.0F;
      corner.normal.x *= -1.0F;
    }
  }
  return faces;
}

Faces inside_out(Faces faces) {
  for (Face& face : faces) {
    std::reverse(face.begin() + 1, face.end());
    for (Corner& corner : face) {
      corner.normal *= -1.0F;
    }
  }
  return faces;
}

Faces bent(Faces faces, const std::function<Vec3(const Vec3&)>& moved) {
  for (Face& face : faces) {
    for (Corner& corner : face) {
      corner.position = moved(corner.position);
    }
  }
  return faces;
}

Faces smoothed(Faces faces, float crease) {
  struct Use {
    std::uint64_t place;
    Corner* corner;
    Vec3 flat;
  };
  std::erase_if(faces,
                [](const Face& face) { return glm::length(area_vector(face)) < least_area; });
  std::vector<Use> uses;
  for (Face& face : faces) {
    const Vec3 flat = glm::normalize(area_vector(face));
    for (Corner& corner : face) {
      uses.push_back({key_of(corner.position, 4999.0F), &corner, flat});
    }
  }
  std::ranges::stable_sort(uses, {}, &Use::place);
  const float least = std::cos(glm::radians(crease)) - 1e-4F;
  for (auto first = uses.begin(); first != uses.end();) {
    const auto end =
        std::find_if(first, uses.end(), [&](const Use& use) { return use.place != first->place; });
    for (const Use& use : std::span(first, end)) {
      Vec3 sum{};
      for (const Use& other : std::span(first, end)) {
        sum += glm::dot(use.flat, other.flat) >= least ? other.flat : Vec3();
      }
      use.corner->normal = glm::normalize(sum);
    }
    first = end;
  }
  return faces;
}

Faces repainted(Faces faces, const std::function<Material(const Corner&)>& paint) {
  for (Face& face : faces) {
    for (Corner& corner : face) {
      corner.material = paint(corner);
    }
  }
  return faces;
}

float noise_at(const Vec3& place) {
  const Vec3 cell = glm::floor(place);
  const Vec3 share = glm::smoothstep(Vec3(0.0F), Vec3(1.0F), place - cell);
  float sum = 0.0F;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 step(corner % 2, corner / 2 % 2, corner / 4);
    const Vec3 weight = glm::mix(1.0F - share, share, step);
    const float value =
        static_cast<float>(hash_pair(key_of(cell + step, 1.0F), 3) >> 40U) * 0x1p-23F - 1.0F;
    sum += weight.x * weight.y * weight.z * value;
  }
  return sum;
}

Colour mix(Colour from, Colour to, float share) {
  const glm::vec<3, std::uint8_t> mixed(
      glm::round(glm::mix(Vec3(from.red, from.green, from.blue), Vec3(to.red, to.green, to.blue),
                          std::clamp(share, 0.0F, 1.0F))));
  return {mixed.r, mixed.g, mixed.b};
}

std::vector<Vec3> add_faces(MeshBuilder& mesh, const Faces& faces) {
  std::vector<Vec3> added;
  std::unordered_map<std::uint64_t, std::uint32_t> known;
  known.reserve(faces.size() * 3);
  const auto vertex = [&](const Corner& corner, const Vec3& flat) {
    // A sliver or a twisted face may have turned away from its corners' normals.
    const Vec3 normal = glm::dot(corner.normal, flat) > 0.1F ? glm::normalize(corner.normal) : flat;
    const auto [entry, is_new] =
        known.try_emplace(hash_pair(hash_pair(key_of(corner.position, 2e4F), key_of(normal, 60.0F)),
                                    std::bit_cast<std::uint64_t>(corner.material)));
    if (is_new) {
      entry->second = mesh.add_vertex(corner.position, normal, {}, corner.material);
      added.push_back(corner.position);
    }
    return entry->second;
  };
  for (const Face& face : faces) {
    for (std::size_t index = 2; index < face.size(); ++index) {
      const Vec3 area = glm::cross(face[index - 1].position - face[0].position,
                                   face[index].position - face[0].position);
      if (glm::length(area) > 1e-5F) {
        const Vec3 flat = glm::normalize(area);
        const std::array corners{vertex(face[0], flat), vertex(face[index - 1], flat),
                                 vertex(face[index], flat)};
        mesh.add_triangle(corners[0], corners[1], corners[2]);
      }
    }
  }
  return added;
}

Mesh mesh_of(std::initializer_list<float> reaches, const std::function<Faces(Detail)>& build) {
  MeshBuilder mesh;
  for (std::uint8_t level = 0; const float reach : reaches) {
    add_faces(mesh, build(Detail{level++}));
    mesh.end_level(reach);
  }
  return std::move(mesh).finish();
}

}  // namespace sprawl
