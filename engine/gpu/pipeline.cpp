#include "gpu/pipeline.hpp"

#include <array>

#include "core/process.hpp"

namespace sprawl::gpu {
namespace {

using ShaderModule = Owned<VkShaderModule, vkDestroyShaderModule>;

ShaderModule module_of(VkDevice device, std::span<const std::byte> code) {
  const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = code.size(),
                                      .pCode = reinterpret_cast<const std::uint32_t*>(code.data())};
  ShaderModule module;
  check(vkCreateShaderModule(device, &info, nullptr, module.receive(device)), "load a shader");
  return module;
}

ShaderModule load_shader(VkDevice device, std::string_view name,
                         std::span<const std::uint32_t> given = {}) {
  if (!given.empty()) {
    return module_of(device, std::as_bytes(given));
  }
  const Result<Bytes> code = read_file(resource_path(fmt::format("shaders/{}.spv", name)));
  if (!code) {
    throw Failure(code.error().message);
  }
  return module_of(device, std::as_bytes(std::span(*code)));
}

/// Gives a shader's constant 0 its value.
VkSpecializationInfo specialised_with(const std::int32_t& level) {
  static constexpr VkSpecializationMapEntry entry{0, 0, sizeof level};
  return {1, &entry, sizeof level, &level};
}

VkPipelineShaderStageCreateInfo stage_of(VkShaderStageFlagBits stage, const ShaderModule& module,
                                         const VkSpecializationInfo& constants) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = stage,
          .module = *module,
          .pName = "main",
          .pSpecializationInfo = &constants};
}

struct VertexInput {
  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;

  explicit VertexInput(std::span<const VertexStream> streams) {
    for (std::uint32_t index = 0; index < streams.size(); ++index) {
      bindings.push_back({index, streams[index].stride, streams[index].rate});
      for (const auto [format, offset] : streams[index].attributes) {
        attributes.push_back(
            {static_cast<std::uint32_t>(attributes.size()), index, format, offset});
      }
    }
  }

  [[nodiscard]] VkPipelineVertexInputStateCreateInfo state() const {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = static_cast<std::uint32_t>(bindings.size()),
            .pVertexBindingDescriptions = bindings.data(),
            .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(attributes.size()),
            .pVertexAttributeDescriptions = attributes.data()};
  }
};

VkPipelineRasterizationStateCreateInfo rasterisation_of(const PipelineSettings& settings) {
  const bool shadow = settings.depth == DepthMode::shadow;
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .depthClampEnable = shadow,
          .cullMode = settings.cull,
          .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
          .depthBiasEnable = shadow,
          .depthBiasConstantFactor = -2.0F,
          .depthBiasSlopeFactor = -1.0F,
          .lineWidth = 1.0F};
}

VkPipelineDepthStencilStateCreateInfo depth_state_of(DepthMode mode) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
          .depthTestEnable = mode != DepthMode::none,
          .depthWriteEnable = mode == DepthMode::solid || mode == DepthMode::shadow,
          .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
}

VkPipelineColorBlendAttachmentState blending_of(const PipelineSettings& settings) {
  const bool covers = settings.premultiplied;
  return {.blendEnable = settings.blend,
          .srcColorBlendFactor = covers ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_SRC_ALPHA,
          .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
          .srcAlphaBlendFactor = settings.adds_alpha ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ZERO,
          .dstAlphaBlendFactor = covers ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE,
          .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                            VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

VkPipelineInputAssemblyStateCreateInfo assembly_of(bool lines) {
  return {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = lines ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
}

constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo any_size{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = dynamic_states.size(),
    .pDynamicStates = dynamic_states.data()};

}  // namespace

Pipeline make_pipeline(const Bindings& bindings, const PipelineSettings& settings) {
  VkDevice device = bindings.device();
  const std::uint32_t colours = settings.colour_format == VK_FORMAT_UNDEFINED ? 0 : 1;
  const bool shaded = !settings.fragment_shader.empty();
  const ShaderModule vertex = load_shader(device, settings.vertex_shader);
  const ShaderModule fragment =
      shaded ? load_shader(device, settings.fragment_shader, settings.fragment_code)
             : ShaderModule();
  const std::int32_t level = bindings.level();
  const VkSpecializationInfo constants = specialised_with(level);
  const std::array stages{stage_of(VK_SHADER_STAGE_VERTEX_BIT, vertex, constants),
                          stage_of(VK_SHADER_STAGE_FRAGMENT_BIT, fragment, constants)};
  const VertexInput input(settings.streams);
  const auto input_state = input.state();
  const auto assembly = assembly_of(settings.lines);
  const auto rasterisation = rasterisation_of(settings);
  const auto depth = depth_state_of(settings.depth);
  const auto blending = blending_of(settings);
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = settings.samples,
      .alphaToCoverageEnable = settings.alpha_to_coverage};
  const VkPipelineColorBlendStateCreateInfo colour{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = colours,
      .pAttachments = &blending};
  const VkPipelineRenderingCreateInfo formats{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = colours,
      .pColorAttachmentFormats = &settings.colour_format,
      .depthAttachmentFormat = settings.depth_format};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &formats,
                                          .stageCount = shaded ? 2U : 1U,
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input_state,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &one_viewport,
                                          .pRasterizationState = &rasterisation,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &colour,
                                          .pDynamicState = &any_size,
                                          .layout = bindings.layout()};
  Pipeline pipeline;
  check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, pipeline.receive(device)),
        fmt::format("make the pipeline of {}", settings.vertex_shader));
  return pipeline;
}

Pipeline make_compute_pipeline(const Bindings& bindings, std::string_view shader) {
  VkDevice device = bindings.device();
  const ShaderModule module = load_shader(device, shader);
  const std::int32_t level = bindings.level();
  const VkSpecializationInfo constants = specialised_with(level);
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = stage_of(VK_SHADER_STAGE_COMPUTE_BIT, module, constants),
      .layout = bindings.layout()};
  Pipeline pipeline;
  check(vkCreateComputePipelines(device, nullptr, 1, &info, nullptr, pipeline.receive(device)),
        fmt::format("make the pipeline of {}", shader));
  return pipeline;
}

}  // namespace sprawl::gpu
