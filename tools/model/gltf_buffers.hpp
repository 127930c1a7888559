// The binary half of a glTF file: gathers its buffers into one, and reads and rewrites accessors.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>

#include "model/file_finder.hpp"
#include "model/source_model.hpp"

namespace sprawl {

/// The elements of an object's array, which may be absent.
[[nodiscard]] std::span<nlohmann::json> items(nlohmann::json& object, const char* key);

/// Edits the document that it is given. Throws if the JSON has a value of the wrong type.
class GltfBuffers {
 public:
  explicit GltfBuffers(nlohmann::json& root) : root_(root) {}

  /// Comes first. `binary` is a GLB file's chunk. Appends the files that it reads to `files`.
  [[nodiscard]] Result<> merge(std::span<const std::byte> binary, FileFinder& finder,
                               std::vector<SourceFile>& files);

  /// All components of all elements, with sparse ones in place.
  [[nodiscard]] Result<std::vector<float>> floats(std::size_t accessor) const;
  /// Fails if the accessor reaches outside its view.
  [[nodiscard]] Result<> check(std::size_t accessor) const;
  /// Makes the accessor a dense one of floats.
  [[nodiscard]] Result<> widen(std::size_t accessor);
  /// Returns the number of a copy that has an alpha, since Assimp takes a missing one for 0.
  [[nodiscard]] Result<std::size_t> add_colours(std::size_t accessor);
  /// Returns the number of a new accessor.
  [[nodiscard]] std::size_t add_identities(std::size_t count);

  /// Comes last.
  [[nodiscard]] Bytes finish();

 private:
  /// Numbers of the `componentType` of `format`, from the view and offset of `place`.
  [[nodiscard]] Result<std::vector<double>> numbers(const nlohmann::json& place,
                                                    const nlohmann::json& format, std::size_t count,
                                                    std::size_t width) const;
  [[nodiscard]] std::size_t add_accessor(std::span<const std::byte> values, std::size_t count,
                                         const char* type);
  void append_view(nlohmann::json& view, std::span<const std::byte> bytes);

  nlohmann::json& root_;
  Bytes merged_;
};

}  // namespace sprawl
