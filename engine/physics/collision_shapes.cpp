#include "physics/collision_shapes.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "assets/art_source.hpp"
#include "physics/jolt.hpp"

namespace sprawl {
namespace {

using JoltShape = JPH::RefConst<JPH::Shape>;

// Metres.
constexpr float smallest_shape = 0.001F;
constexpr float largest_shape = 10'000.0F;

Result<JoltShape> checked(const JPH::ShapeSettings::ShapeResult& made) {
  if (!made.IsValid()) {
    return fail("it makes no collision shape: {}", made.GetError().c_str());
  }
  return made.Get().GetPtr();
}

Result<> check_size(float least, float most) {
  if (!(least >= smallest_shape * 0.999F && most <= largest_shape)) {
    return fail("a shape measures from {} to {} m once scaled, not {:.3g} m", smallest_shape,
                largest_shape, most <= largest_shape ? least : most);
  }
  return {};
}

JoltShape primitive(ShapeKind kind, const Vec3& size) {
  const Vec3 half = size / 2.0F;
  if (kind == ShapeKind::box) {
    return new JPH::BoxShape(to_jolt(half), rounding_of(half));
  }
  if (kind == ShapeKind::capsule && half.y > half.x) {
    return new JPH::CapsuleShape(half.y - half.x, half.x);
  }
  return new JPH::SphereShape(half.x);
}

Result<JoltShape> shape_from(const Mesh& mesh, ShapeKind kind) {
  const MeshLevel level = mesh.levels.empty() ? MeshLevel{} : mesh.levels.front();
  if (level.index_count < 3 ||
      std::size_t{level.first_index} + level.index_count > mesh.indices.size()) {
    return fail("it has no triangles");
  }
  JPH::Array<JPH::Vec3> corners;
  std::vector<bool> taken(mesh.vertices.size());
  for (const std::uint32_t index :
       std::span(mesh.indices).subspan(level.first_index, level.index_count)) {
    if (index >= mesh.vertices.size() || !(glm::length(mesh.vertices[index].position) < 1e7F)) {
      return fail("it has a vertex that is missing or out of range");
    }
    if (kind != ShapeKind::hull || !taken[index]) {
      corners.push_back(to_jolt(mesh.vertices[index].position));
      taken[index] = true;
    }
  }
  if (kind == ShapeKind::hull) {
    return checked(JPH::ConvexHullShapeSettings(corners).Create());
  }
  // Jolt welds these, so that a seam in the texture is no edge to catch on.
  JPH::TriangleList triangles;
  for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
    triangles.emplace_back(corners[first], corners[first + 1], corners[first + 2]);
  }
  return checked(JPH::MeshShapeSettings(triangles).Create());
}

void add_edges(const JPH::TransformedShape& leaf, std::vector<Segment>& edges) {
  constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
  const auto before = [](const Vec3& first, const Vec3& second) {
    return std::tie(first.x, first.y, first.z) < std::tie(second.x, second.y, second.z);
  };
  const auto first_new = static_cast<std::ptrdiff_t>(edges.size());
  JPH::Shape::GetTrianglesContext context;
  leaf.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::Vec3::sZero());
  std::array<JPH::Float3, 3 * batch> corners;
  while (const int count = leaf.GetTrianglesNext(context, batch, corners.data())) {
    for (int corner = 0; corner < 3 * count; ++corner) {
      const Vec3 from = from_jolt(JPH::Vec3(corners[corner]));
      const Vec3 to = from_jolt(JPH::Vec3(corners[corner - corner % 3 + (corner + 1) % 3]));
      edges.push_back(before(from, to) ? Segment{from, to} : Segment{to, from});
    }
  }
  std::sort(edges.begin() + first_new, edges.end(), [&](const Segment& one, const Segment& other) {
    return std::ranges::lexicographical_compare(one, other, before);
  });
  edges.erase(std::unique(edges.begin() + first_new, edges.end()), edges.end());
}

}  // namespace

Box CollisionShape::bounds(const Quat& rotation) const {
  const JPH::Shape& shape = *jolt_->shape;
  const JPH::AABox box = shape.GetWorldSpaceBounds(
      JPH::Mat44::sRotation(to_jolt(rotation)).PreTranslated(shape.GetCenterOfMass()),
      JPH::Vec3::sOne());
  return {from_jolt(box.mMin), from_jolt(box.mMax)};
}

std::vector<Segment> CollisionShape::edges(const BodyPose& pose) const {
  const JPH::Quat rotation = to_jolt(pose.rotation);
  const JPH::TransformedShape whole(
      to_jolt(pose.position) + rotation * jolt_->shape->GetCenterOfMass(), rotation, jolt_->shape,
      JPH::BodyID());
  JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
  whole.CollectTransformedShapes(whole.GetWorldSpaceBounds(), leaves);
  std::vector<Segment> edges;
  for (const JPH::TransformedShape& leaf : leaves.mHits) {
    add_edges(leaf, edges);
  }
  return edges;
}

struct ShapeLibrary::Shelves {
  using Key = std::tuple<ShapeKind, float, float, float, std::string>;

  [[nodiscard]] Result<Mesh> read(const std::string& name) const {
    if (name.empty()) {
      return fail("a hull or a mesh needs the name of a mesh");
    }
    return art ? art->mesh(name) : fail("there is no mesh '{}'", name);
  }

  Result<JoltShape> built(ShapeKind kind, const std::string& name) {
    const Key key{kind, 0.0F, 0.0F, 0.0F, name};
    if (const std::scoped_lock lock(mutex); shapes.contains(key)) {
      return shapes[key];
    }
    const Result<Mesh> mesh = read(name);
    SPRAWL_TRY(mesh);
    const Result<JoltShape> made = shape_from(*mesh, kind);
    if (!made) {
      return fail("mesh '{}': {}", name, made.error().message);
    }
    const std::scoped_lock lock(mutex);
    return shapes.emplace(key, *made).first->second;
  }

  Result<JoltShape> from_mesh(const ShapePart& part) {
    const Result<JoltShape> found = built(part.kind, part.mesh);
    SPRAWL_TRY(found);
    const JoltShape& shape = *found;
    const float across = shape->GetLocalBounds().GetSize().ReduceMax() * part.scale;
    SPRAWL_TRY(check_size(across, across));
    if (part.scale == 1.0F) {
      return shape;
    }
    return new JPH::ScaledShape(shape, JPH::Vec3::sReplicate(part.scale));
  }

  Result<JoltShape> find(const ShapePart& part) {
    if (part.kind >= ShapeKind::hull) {
      return from_mesh(part);
    }
    const Vec3 size = part.size * part.scale;
    SPRAWL_TRY(check_size(std::min({size.x, size.y, size.z}), std::max({size.x, size.y, size.z})));
    const std::scoped_lock lock(mutex);
    JoltShape& shape = shapes[{part.kind, size.x, size.y, size.z, {}}];
    if (shape == nullptr) {
      shape = primitive(part.kind, size);
    }
    return shape;
  }

  /// Drops the shapes that nothing uses, whenever their number has doubled.
  void sweep() {
    const std::scoped_lock lock(mutex);
    if (shapes.size() >= sweep_at) {
      std::erase_if(shapes, [](const auto& entry) { return entry.second->GetRefCount() == 1; });
      sweep_at = std::max(least_to_sweep, 2 * shapes.size());
    }
  }

  static constexpr std::size_t least_to_sweep = 256;

  std::shared_ptr<const ArtSource> art;
  std::mutex mutex;  ///< Never held while a mesh is read or built.
  std::map<Key, JoltShape> shapes;
  std::map<std::string, Box> bounds;
  std::size_t sweep_at = least_to_sweep;
};

ShapeLibrary::ShapeLibrary(std::shared_ptr<const ArtSource> art)
    : shelves_(std::make_unique<Shelves>(std::move(art))) {
  start_jolt();
}

ShapeLibrary::~ShapeLibrary() = default;

Result<CollisionShape> ShapeLibrary::shape_of(std::span<const ShapePart> parts) {
  shelves_->sweep();
  JPH::StaticCompoundShapeSettings compound;
  for (const ShapePart& part : parts) {
    const Result<JoltShape> shape = shelves_->find(part);
    SPRAWL_TRY(shape);
    if (!(glm::length(part.pose.position) <= largest_shape)) {
      return fail("a shape lies over {} m from its body", largest_shape);
    }
    compound.AddShape(to_jolt(part.pose.position), to_jolt(part.pose.rotation).Normalized(),
                      *shape);
  }
  // For one part that is neither moved nor turned, this gives that part itself.
  return checked(compound.Create()).transform(shared_shape);
}

Result<CollisionShape> ShapeLibrary::prepare(ShapeKind kind, const std::string& mesh) {
  return shelves_->built(kind, mesh).transform(shared_shape);
}

Result<Box> ShapeLibrary::mesh_bounds(const std::string& mesh) {
  if (const std::scoped_lock lock(shelves_->mutex); shelves_->bounds.contains(mesh)) {
    return shelves_->bounds[mesh];
  }
  const Result<Mesh> read = shelves_->read(mesh);
  SPRAWL_TRY(read);
  const std::scoped_lock lock(shelves_->mutex);
  return shelves_->bounds[mesh] = read->bounds;
}

std::size_t ShapeLibrary::size() const {
  const std::scoped_lock lock(shelves_->mutex);
  return shelves_->shapes.size();
}

}  // namespace sprawl
