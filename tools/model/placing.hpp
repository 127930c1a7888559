// Moves a model's meshes between the spaces of its nodes.
#pragma once

#include <vector>

#include "model/source_model.hpp"

namespace sprawl {

[[nodiscard]] bool is_finite(const Vec3& vector);
[[nodiscard]] bool is_finite(const Mat4& matrix);
[[nodiscard]] bool is_invertible(const Mat4& matrix);
[[nodiscard]] Vec3 unit_or_up(const Vec3& vector);

[[nodiscard]] Vec3 normal_of(const Vertex& vertex);
void set_normal(Vertex& vertex, const Vec3& direction);

[[nodiscard]] Mat4 matrix_of(const JointPose& pose);
/// Drops shear. A mirror goes to the axis that leaves the least rotation.
[[nodiscard]] JointPose pose_of(const Mat4& matrix);

/// Front faces stay in front if `matrix` mirrors.
void transform_mesh(Mesh& mesh, const Mat4& matrix);

/// Scales all lengths, so that no node need carry the factor, and then turns the first node.
void convert_axes(SourceModel& model, float factor, const Quat& turn);

/// Each node's matrix in the model's space.
[[nodiscard]] std::vector<Mat4> world_matrices(const SourceModel& model);

/// A part of a node with its morphs and skin applied as they are at rest, in the model's space or
/// in the one that `into` leads to from there.
[[nodiscard]] Mesh mesh_at_rest(const SourceModel& model, std::span<const Mat4> worlds,
                                std::size_t node, const SourcePart& part,
                                const Mat4& into = Mat4(1.0F));

}  // namespace sprawl
