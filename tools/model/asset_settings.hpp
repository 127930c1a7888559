// An asset's asset.xml: which file is its model, and how that is cooked.
#pragma once

#include <string>

#include "core/files.hpp"
#include "core/math.hpp"
#include "model/material_settings.hpp"

namespace sprawl {

enum class UpAxis { y, z };
enum class Facing { minus_z, plus_z, minus_x, plus_x };
/// `automatic` is a mesh for a model that stands still, and none for one with a rig.
enum class Collision { automatic, none, box, hull, mesh };

/// A bare model file is cooked with the defaults.
struct AssetSettings {
  std::string model;                ///< Its file, from the asset's folder.
  double scale = 1.0;               ///< On top of the file's own unit.
  UpAxis up = UpAxis::y;            ///< After the file's own up axis has been applied.
  Facing facing = Facing::minus_z;  ///< Where the front points once it is upright.
  Collision collision = Collision::automatic;
  bool rig = true;  ///< Otherwise the model is frozen at rest, and keeps its nodes.
  bool lods = true;
  int texture_size = 4096;  ///< The longest side.
  /// Metres at which each coarser level takes over. Those left out are worked out.
  std::vector<double> lod_distances;
  std::vector<MaterialSettings> materials;

  /// Stands the model up and makes it face -Z.
  [[nodiscard]] Quat turn() const;
  bool operator==(const AssetSettings&) const = default;
};

[[nodiscard]] Result<AssetSettings> read_asset_settings(const Path& file);
/// Spells out every default, and names no model yet.
[[nodiscard]] Result<> write_default_asset_settings(const Path& file);

/// Sets one attribute of the file, and keeps the others and any comments.
[[nodiscard]] Result<> set_asset_attribute(const Path& file, const std::string& name,
                                           const std::string& value);

}  // namespace sprawl
