#include "model/placing.hpp"

#include <algorithm>

namespace sprawl {
namespace {

/// Like the inverse transpose, but for its length, and there is one for a flattened matrix too.
Mat3 normal_matrix(const Mat3& matrix) {
  const Mat3 unit = matrix / std::max({glm::length(matrix[0]), glm::length(matrix[1]),
                                       glm::length(matrix[2]), 1e-30F});
  const Mat3 cofactors(glm::cross(unit[1], unit[2]), glm::cross(unit[2], unit[0]),
                       glm::cross(unit[0], unit[1]));
  return glm::determinant(unit) < 0.0F ? -cofactors : cofactors;
}

void flip_faces(Mesh& mesh) {
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
  }
}

Mat4 skin_matrix(const VertexWeights& skin, const SourcePart& part, std::span<const Mat4> worlds) {
  Mat4 sum(0.0F);
  for (std::size_t slot = 0; slot < skin.bones.size() && skin.weights.at(slot) > 0; ++slot) {
    const Bone& bone = part.bones[skin.bones.at(slot)];
    sum += worlds[bone.joint] * bone.inverse_bind * (skin.weights.at(slot) / 65'535.0F);
  }
  return sum;
}

}  // namespace

bool is_finite(const Vec3& vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

bool is_finite(const Mat4& matrix) {
  return is_finite(Vec3(matrix * Vec4(1.0F)));
}

bool is_invertible(const Mat4& matrix) {
  return std::isnormal(glm::determinant(Mat3(matrix)));
}

Vec3 unit_or_up(const Vec3& vector) {
  const DVec3 wide(vector);
  const double length = glm::length(wide);
  return std::isnormal(length) ? Vec3(wide / length) : Vec3(0.0F, 1.0F, 0.0F);
}

Vec3 normal_of(const Vertex& vertex) {
  return Vec3(vertex.normal[0], vertex.normal[1], vertex.normal[2]) / 127.0F;
}

void set_normal(Vertex& vertex, const Vec3& direction) {
  const Vec3 steps = glm::round(unit_or_up(direction) * 127.0F);
  vertex.normal = {static_cast<std::int8_t>(steps.x), static_cast<std::int8_t>(steps.y),
                   static_cast<std::int8_t>(steps.z), 0};
}

Mat4 matrix_of(const JointPose& pose) {
  Mat4 matrix = glm::mat4_cast(pose.rotation);
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= pose.scale[axis];
  }
  matrix[3] = Vec4(pose.position, 1.0F);
  return matrix;
}

JointPose pose_of(const Mat4& matrix) {
  Mat3 axes(matrix);
  JointPose pose{Vec3(matrix[3]),
                 no_rotation,
                 {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}};
  if (!is_invertible(matrix)) {
    return pose;
  }
  int most_reversed = 0;
  for (int axis = 0; axis < 3; ++axis) {
    axes[axis] /= pose.scale[axis];
    most_reversed = axes[axis][axis] < axes[most_reversed][most_reversed] ? axis : most_reversed;
  }
  if (glm::determinant(axes) < 0.0F) {
    axes[most_reversed] *= -1.0F;
    pose.scale[most_reversed] *= -1.0F;
  }
  pose.rotation = glm::normalize(glm::quat_cast(axes));
  return pose;
}

void transform_mesh(Mesh& mesh, const Mat4& matrix) {
  const Mat3 linear(matrix);
  const Mat3 for_normals = normal_matrix(linear);
  for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
    Vertex& vertex = mesh.vertices[index];
    const Vec3 normal = for_normals * normal_of(vertex);
    vertex.position = Vec3(matrix * Vec4(vertex.position, 1.0F));
    set_normal(vertex, normal);
    for (MorphTarget& morph : mesh.morphs) {
      MorphDelta& delta = morph.deltas[index];
      delta.position = linear * delta.position;
      delta.normal = for_normals * delta.normal / std::max(glm::length(normal), 1e-12F);
    }
  }
  if (glm::determinant(linear) < 0.0F) {
    flip_faces(mesh);
  }
}

void convert_axes(SourceModel& model, float factor, const Quat& turn) {
  const Vec4 on_translation(factor, factor, factor, 1.0F);
  for (ModelNode& node : model.nodes) {
    node.local[3] *= on_translation;
    node.pose.position *= factor;
  }
  for (SourcePart& part : model.parts) {
    transform_mesh(part.mesh, matrix_of({.scale = Vec3(factor)}));
    for (Bone& bone : part.bones) {
      bone.inverse_bind[3] *= on_translation;
    }
  }
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) {
      for (Vec4& value : track.values) {
        value *= track.channel == Channel::position ? factor : 1.0F;
      }
    }
  }
  ModelNode& first = model.nodes[0];
  first.local = glm::mat4_cast(turn) * first.local;
  first.pose = pose_of(first.local);
}

std::vector<Mat4> world_matrices(const SourceModel& model) {
  std::vector<Mat4> worlds;
  worlds.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    worlds.push_back(node.parent < 0 ? node.local : worlds[node.parent] * node.local);
  }
  return worlds;
}

Mesh mesh_at_rest(const SourceModel& model, std::span<const Mat4> worlds, std::size_t node,
                  const SourcePart& part, const Mat4& into) {
  Mesh mesh{part.mesh.vertices, part.mesh.indices};
  for (const MorphTarget& morph : part.mesh.morphs) {
    const float weight = model.morph_weights[model.nodes[node].first_morph_weight + morph.weight];
    for (std::size_t index = 0; weight != 0.0F && index < mesh.vertices.size(); ++index) {
      Vertex& vertex = mesh.vertices[index];
      vertex.position += morph.deltas[index].position * weight;
      set_normal(vertex, normal_of(vertex) + morph.deltas[index].normal * weight);
    }
  }
  if (part.bones.empty()) {
    transform_mesh(mesh, into * worlds[node]);
    return mesh;
  }
  for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
    const VertexWeights& skin = part.mesh.skin[index];
    const Mat4 matrix =
        into * (skin.weights[0] > 0 ? skin_matrix(skin, part, worlds) : worlds[node]);
    Vertex& vertex = mesh.vertices[index];
    vertex.position = Vec3(matrix * Vec4(vertex.position, 1.0F));
    set_normal(vertex, normal_matrix(Mat3(matrix)) * normal_of(vertex));
  }
  if (glm::determinant(worlds[part.bones[0].joint] * part.bones[0].inverse_bind) < 0.0F) {
    flip_faces(mesh);
  }
  return mesh;
}

}  // namespace sprawl
