// Pipelines, made from the compiled shaders among the engine's resources.
#pragma once

#include "gpu/bindings.hpp"

namespace sprawl::gpu {

/// Depth is reversed: nearer is greater.
enum class DepthMode {
  none,
  solid,       ///< Tested and written.
  background,  ///< Only tested.
  shadow,      ///< Clamped, so that what lies before the near plane still casts; and biased.
};

struct VertexStream {
  struct Attribute {
    VkFormat format;
    std::uint32_t offset;
  };
  std::uint32_t stride = 0;
  VkVertexInputRate rate = VK_VERTEX_INPUT_RATE_VERTEX;
  std::vector<Attribute> attributes;  ///< Locations count on from the stream before.
};

struct PipelineSettings {
  std::string_view vertex_shader;    ///< The name of its source file.
  std::string_view fragment_shader;  ///< Empty for depth alone.
  std::vector<VertexStream> streams;
  VkFormat colour_format = VK_FORMAT_UNDEFINED;
  VkFormat depth_format = VK_FORMAT_UNDEFINED;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  DepthMode depth = DepthMode::none;
  VkCullModeFlags cull = VK_CULL_MODE_NONE;
  bool blend = false;          ///< By the source's alpha.
  bool premultiplied = false;  ///< With `blend`: its colour adds, and it covers the alpha too.
  bool adds_alpha = false;     ///< With `premultiplied`: its alpha adds as its colour does.
  bool lines = false;          ///< Or else triangles.
  bool alpha_to_coverage = false;
  /// SPIR-V, in place of that of `fragment_shader`, which then only names it.
  std::span<const std::uint32_t> fragment_code;
};

[[nodiscard]] Pipeline make_pipeline(const Bindings& bindings, const PipelineSettings& settings);
[[nodiscard]] Pipeline make_compute_pipeline(const Bindings& bindings, std::string_view shader);

}  // namespace sprawl::gpu
