#include "model/gltf_buffers.hpp"

#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "model/model_limits.hpp"

namespace sprawl {
namespace {

using Json = nlohmann::json;

enum ComponentType { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };
constexpr std::size_t zero = 0;

Bytes from_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  Bytes bytes;
  std::uint32_t bits = 0;
  int held = 0;
  for (const char letter : text) {
    if (const std::size_t digit = digits.find(letter); digit != std::string_view::npos) {
      bits = bits << 6U | digit;
      held += 6;
    }
    if (held >= 8) {
      held -= 8;
      bytes.push_back(static_cast<std::byte>(bits >> held));
    }
  }
  return bytes;
}

Result<Bytes> load_buffer(const std::string& uri, FileFinder& finder,
                          std::vector<SourceFile>& files) {
  if (uri.starts_with("data:")) {
    return from_base64(std::string_view(uri).substr(uri.find(',') + 1));
  }
  const Path file = finder.side_file(uri);
  if (file.empty()) {
    return fail("its buffer '{}' is missing", uri);
  }
  if (file_size(file) > model_limits::file_bytes) {
    return fail("its buffer '{}' is larger than {} GiB", uri, model_limits::file_bytes >> 30U);
  }
  files.push_back({uri, file.string()});
  return read_file(file);
}

/// Each filter is defined for some strides only.
Result<> undo_filter(std::string_view filter, std::size_t stride, Bytes& bytes) {
  const std::size_t count = bytes.size() / stride;
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "COLOR" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterColor(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    return fail("a compressed buffer view has the filter {}, which cannot apply to it", filter);
  }
  return {};
}

Result<Bytes> decompressed(const Json& how, std::span<const std::byte> packed) {
  const std::size_t count = how.at("count");
  const std::size_t stride = how.at("byteStride");
  const std::string mode = how.at("mode");
  const std::string filter = how.value("filter", "NONE");
  const bool vertices = mode == "ATTRIBUTES";
  if (stride == 0 || stride > 256 || count > model_limits::file_bytes / stride ||
      (vertices ? stride % 4 != 0 : stride != 2 && stride != 4) ||
      (mode == "TRIANGLES" && count % 3 != 0)) {
    return fail("a compressed buffer view has a wrong size");
  }
  Bytes bytes(count * stride);
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
      meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") {
    decode = meshopt_decodeIndexBuffer;
  } else if (!vertices) {
    decode = meshopt_decodeIndexSequence;
  }
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    return fail("a compressed buffer view is damaged");
  }
  SPRAWL_TRY(undo_filter(filter, stride, bytes));
  return bytes;
}

std::size_t width_of(const Json& accessor) {
  const std::string type = accessor.at("type");
  const std::size_t side = type == "SCALAR" || type.empty() ? 1 : (type.back() - '0') & 7;
  return type.starts_with("MAT") ? side * side : side;
}

template <class Number>
double number_at(const std::byte* bytes, bool normalised) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  const double value = number;
  return normalised ? std::max(value / std::numeric_limits<Number>::max(), -1.0) : value;
}

}  // namespace

std::span<Json> items(Json& object, const char* key) {
  return object.contains(key) ? std::span(object[key].get_ref<Json::array_t&>())
                              : std::span<Json>();
}

void GltfBuffers::append_view(Json& view, std::span<const std::byte> bytes) {
  merged_.resize((merged_.size() + 3) / 4 * 4);
  view["buffer"] = 0;
  view["byteOffset"] = merged_.size();
  view["byteLength"] = bytes.size();
  view.erase("extensions");
  merged_.append_range(bytes);
}

Result<> GltfBuffers::merge(std::span<const std::byte> binary, FileFinder& finder,
                            std::vector<SourceFile>& files) {
  std::vector<Bytes> buffers;
  for (const Json& buffer : items(root_, "buffers")) {
    Result<Bytes> bytes = buffer.contains("uri") ? load_buffer(buffer["uri"], finder, files)
                          : buffers.empty()      ? Bytes(binary.begin(), binary.end())
                                                 : Bytes();
    SPRAWL_TRY(bytes);
    buffers.push_back(std::move(*bytes));
  }
  const Json::json_pointer older("/extensions/EXT_meshopt_compression");
  const Json::json_pointer newer("/extensions/KHR_meshopt_compression");
  for (Json& view : items(root_, "bufferViews")) {
    const Json::json_pointer& meshopt = view.contains(newer) ? newer : older;
    const bool compressed = view.contains(meshopt);
    const Json& place = compressed ? view[meshopt] : view;
    const std::size_t buffer = place.at("buffer");
    const std::size_t offset = place.value("byteOffset", zero);
    const std::size_t length = place.at("byteLength");
    if (buffer >= buffers.size() || offset > buffers[buffer].size() ||
        length > buffers[buffer].size() - offset) {
      return fail("its buffer {} is missing or cut off", buffer);
    }
    const auto bytes = std::span<const std::byte>(buffers[buffer]).subspan(offset, length);
    const Result<Bytes> plain = compressed ? decompressed(place, bytes) : Bytes();
    SPRAWL_TRY(plain);
    append_view(view, compressed ? std::span(*plain) : bytes);
    if (merged_.size() > 2 * model_limits::file_bytes) {
      return fail("its buffers hold more than {} GiB", 2 * model_limits::file_bytes >> 30U);
    }
  }
  return {};
}

Result<std::vector<double>> GltfBuffers::numbers(const Json& place, const Json& format,
                                                 std::size_t count, std::size_t width) const {
  if (count > 3 * model_limits::triangles) {
    return fail("an accessor has {} elements, and the limit is {}", count,
                3 * model_limits::triangles);
  }
  if (!place.contains("bufferView") || count == 0) {
    return std::vector<double>(count * width);
  }
  const int type = format.at("componentType");
  const std::size_t size = type <= uint8 ? 1 : type <= uint16 ? 2 : 4;
  const auto read = type == int8     ? number_at<std::int8_t>
                    : type == uint8  ? number_at<std::uint8_t>
                    : type == int16  ? number_at<std::int16_t>
                    : type == uint16 ? number_at<std::uint16_t>
                    : type == uint32 ? number_at<std::uint32_t>
                                     : number_at<float>;
  const bool normalised = type != float32 && format.value("normalized", false);
  const Json& view = root_.at("bufferViews").at(place["bufferView"].get<std::size_t>());
  const std::size_t given_stride = view.value("byteStride", zero);
  const std::size_t stride = given_stride > 0 ? given_stride : size * width;
  const std::size_t offset = place.value("byteOffset", zero);
  const std::size_t length = view.at("byteLength");
  if (offset > length || stride > 256 || (count - 1) * stride + size * width > length - offset) {
    return fail("an accessor reaches outside its buffer view");
  }
  const std::byte* first = merged_.data() + view.at("byteOffset").get<std::size_t>() + offset;
  std::vector<double> values(count * width);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = read(first + index / width * stride + index % width * size, normalised);
  }
  return values;
}

Result<std::vector<float>> GltfBuffers::floats(std::size_t accessor) const {
  const Json& entry = root_.at("accessors").at(accessor);
  const std::size_t count = entry.at("count");
  const std::size_t width = width_of(entry);
  Result<std::vector<double>> values = numbers(entry, entry, count, width);
  SPRAWL_TRY(values);
  if (entry.contains("sparse")) {
    const Json& sparse = entry["sparse"];
    const auto places = numbers(sparse.at("indices"), sparse.at("indices"), sparse.at("count"), 1);
    SPRAWL_TRY(places);
    const auto others = numbers(sparse.at("values"), entry, places->size(), width);
    SPRAWL_TRY(others);
    for (std::size_t index = 0; index < places->size(); ++index) {
      const auto place = static_cast<std::size_t>((*places)[index]);
      if (place >= count) {
        return fail("a sparse accessor names an element that it does not have");
      }
      std::copy_n(others->data() + index * width, width, values->data() + place * width);
    }
  }
  return std::vector<float>(values->begin(), values->end());
}

Result<> GltfBuffers::check(std::size_t accessor) const {
  SPRAWL_TRY(floats(accessor));
  return {};
}

Result<> GltfBuffers::widen(std::size_t accessor) {
  const Result<std::vector<float>> values = floats(accessor);
  SPRAWL_TRY(values);
  Json& entry = root_["accessors"][accessor];
  if (entry.value("componentType", 0) != float32 || entry.contains("sparse") ||
      !entry.contains("bufferView")) {
    Json view;
    append_view(view, std::as_bytes(std::span(*values)));
    entry = {{"bufferView", root_["bufferViews"].size()},
             {"componentType", static_cast<int>(float32)},
             {"count", entry["count"]},
             {"type", entry["type"]}};
    root_["bufferViews"].push_back(view);
  }
  return {};
}

Result<std::size_t> GltfBuffers::add_colours(std::size_t accessor) {
  const Result<std::vector<float>> values = floats(accessor);
  SPRAWL_TRY(values);
  const std::size_t width = width_of(root_["accessors"][accessor]);
  if (width != 3 && width != 4) {
    return fail("its vertex colours have {} components", width);
  }
  std::vector<Vec4> colours(values->size() / width, Vec4(1.0F));
  for (std::size_t index = 0; index < colours.size(); ++index) {
    std::copy_n(values->data() + index * width, width, &colours[index].x);
  }
  return add_accessor(std::as_bytes(std::span(colours)), colours.size(), "VEC4");
}

std::size_t GltfBuffers::add_identities(std::size_t count) {
  const std::vector<Mat4> matrices(count, Mat4(1.0F));
  return add_accessor(std::as_bytes(std::span(matrices)), count, "MAT4");
}

std::size_t GltfBuffers::add_accessor(std::span<const std::byte> values, std::size_t count,
                                      const char* type) {
  Json view;
  append_view(view, values);
  root_["accessors"].push_back({{"bufferView", root_["bufferViews"].size()},
                                {"componentType", static_cast<int>(float32)},
                                {"count", count},
                                {"type", type}});
  root_["bufferViews"].push_back(view);
  return root_["accessors"].size() - 1;
}

Bytes GltfBuffers::finish() {
  // Assimp wants a whole stride after an accessor's last item.
  merged_.resize(merged_.size() + 256);
  root_["buffers"] = Json::array({Json::object({{"byteLength", merged_.size()}})});
  return std::move(merged_);
}

}  // namespace sprawl
