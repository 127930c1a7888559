#include "net/entries.hpp"

#include <set>
#include <utility>

#include "scene/prefabs.hpp"

namespace sprawl::net {
namespace {

constexpr std::uint64_t source_bits = 3;
constexpr std::uint64_t has_tint = 4;
constexpr std::uint64_t has_scale = 8;
constexpr float pose_steps = 1000.0F;   ///< To a metre.
constexpr float turn_steps = 8191.0F;   ///< To a rotation's unit.
constexpr float largest_factor = 1e6F;  ///< Of a scale, and of its inverse.
constexpr std::uint64_t largest_key = std::numeric_limits<NodeKey>::max();

std::int64_t steps_in(double value) {
  return std::isnan(value) ? 0 : std::llrint(std::clamp(value, -1e15, 1e15));
}

bool is_scale(float scale) {
  return scale >= 1.0F / largest_factor && scale <= largest_factor;
}

std::size_t floats_in(FieldType type) {
  return type == FieldType::number ? 1 : type == FieldType::vector ? 3 : 4;
}

void write_floats(Writer out, std::span<const float> numbers, double step) {
  if (step <= 0.0) {
    out.raw(std::as_bytes(numbers));
    return;
  }
  for (const float number : numbers) {
    out.whole(steps_in(number / step));
  }
}

}  // namespace

void write_entry(Bytes& entries, EntryKey key, ByteSpan value) {
  Writer out{entries};
  out.count(key.node);
  out.count(key.type);
  out.count(key.field);
  out.blob(value);
}

Result<std::vector<EntryView>> read_entries(ByteSpan entries) {
  Reader in{entries};
  std::vector<EntryView> views;
  while (!in.left.empty() && !in.failed) {
    views.push_back({{static_cast<NodeKey>(in.count_up_to(largest_key)),
                      static_cast<std::uint16_t>(in.count_up_to(0xFFFF)),
                      static_cast<std::uint16_t>(in.count_up_to(0xFFFF))},
                     in.blob()});
  }
  if (in.failed) {
    return fail("an entity's description is damaged");
  }
  return views;
}

void write_header(Bytes& bytes, const TreeHeader& header, const Catalogue& catalogue) {
  Writer out{bytes};
  const bool tinted = header.tint != Colour{};
  out.count(std::to_underlying(header.source) | (tinted ? has_tint : 0) |
            (header.scale != 1.0F ? has_scale : 0));
  if (header.source == TreeHeader::Source::sector) {
    out.whole(header.sector.x);
    out.whole(header.sector.y);
  } else if (header.source == TreeHeader::Source::prefab) {
    const auto listed = std::ranges::equal_range(catalogue.prefabs, header.prefab);
    out.count(listed.empty() ? 0 : 1 + (listed.begin() - catalogue.prefabs.begin()));
    if (listed.empty()) {
      out.text(header.prefab);
    }
  }
  if (tinted) {
    out.plain(header.tint);
  }
  if (header.scale != 1.0F) {
    out.plain(header.scale);
  }
  out.count(header.gone_at);
}

std::optional<TreeHeader> read_header(ByteSpan bytes, const Catalogue& catalogue) {
  Reader in{bytes};
  const std::uint64_t flags = in.count();
  TreeHeader header{.source = static_cast<TreeHeader::Source>(flags & source_bits)};
  if (header.source == TreeHeader::Source::sector) {
    header.sector.x = static_cast<std::int16_t>(in.whole());
    header.sector.y = static_cast<std::int16_t>(in.whole());
  } else if (header.source == TreeHeader::Source::prefab) {
    const std::uint64_t listed = in.count_up_to(catalogue.prefabs.size());
    header.prefab = listed == 0 ? in.text() : catalogue.prefabs[listed - 1];
  }
  header.tint = (flags & has_tint) != 0 ? in.plain<Colour>() : Colour{};
  header.scale = (flags & has_scale) != 0 ? in.plain<float>() : 1.0F;
  header.gone_at = static_cast<std::uint16_t>(in.count_up_to(0xFFFF));
  const bool sound = header.source <= TreeHeader::Source::sector && is_scale(header.scale);
  return in.done() && sound ? std::optional(std::move(header)) : std::nullopt;
}

void write_structure(Bytes& bytes, const TreeStructure& structure) {
  Writer out{bytes};
  out.count(structure.links.size());
  for (const TreeStructure::Link& link : structure.links) {
    out.count(link.node);
    out.count(link.parent);
    if (link.node % 2 == 0) {
      out.plain(link.id);
    }
  }
  for (const NodeKey node : structure.missing) {
    out.count(node);
  }
}

std::optional<TreeStructure> read_structure(ByteSpan bytes) {
  Reader in{bytes};
  TreeStructure structure;
  const auto key = [&] { return static_cast<NodeKey>(in.count_up_to(largest_key)); };
  structure.links.resize(in.count_up_to(bytes.size()));
  for (TreeStructure::Link& link : structure.links) {
    link = {key(), key()};
    link.id = link.node % 2 == 0 ? in.plain<StableId>() : 0;
    in.failed |= link.node == 0 || (link.node % 2 == 0 && link.id == 0);
  }
  while (!in.left.empty() && !in.failed) {
    structure.missing.push_back(key());
  }
  return in.done() ? std::optional(std::move(structure)) : std::nullopt;
}

void write_pose(Bytes& bytes, const Pose& pose) {
  const Quat& turn = pose.rotation;
  write_floats({bytes}, std::span(&pose.position.x, 3), 1.0 / pose_steps);
  write_floats({bytes}, std::array{turn.x, turn.y, turn.z, turn.w}, 1.0 / turn_steps);
  if (pose.scale != 1.0F) {
    Writer{bytes}.plain(pose.scale);
  }
}

std::optional<Pose> read_pose(ByteSpan bytes) {
  Reader in{bytes};
  std::array<float, 7> steps{};
  for (float& number : steps) {
    number = static_cast<float>(static_cast<std::int32_t>(in.whole()));
  }
  const Pose pose{Vec3(steps[0], steps[1], steps[2]) / pose_steps,
                  glm::normalize(Quat::wxyz(steps[6], steps[3], steps[4], steps[5])),
                  in.left.empty() ? 1.0F : in.plain<float>()};
  return in.done() && is_scale(pose.scale) ? std::optional(pose) : std::nullopt;
}

void write_value(Bytes& bytes, const Field& field, const void* component, StableId target) {
  Writer out{bytes};
  const std::byte* place = static_cast<const std::byte*>(component) + field.offset;
  switch (field.type) {
    case FieldType::flag:
    case FieldType::choice:
      bytes.push_back(*place);
      break;
    case FieldType::integer:
      out.whole(*reinterpret_cast<const std::int32_t*>(place));
      break;
    case FieldType::colour:
      out.raw({place, sizeof(Colour)});
      break;
    case FieldType::text:
      out.raw(std::as_bytes(std::span(*reinterpret_cast<const std::string*>(place))));
      break;
    case FieldType::id:
      out.count(*reinterpret_cast<const StableId*>(place));
      break;
    case FieldType::entity:
      out.count(target);
      break;
    case FieldType::list:
      write_floats(out, *reinterpret_cast<const std::vector<float>*>(place), field.rules.step);
      break;
    default:
      write_floats(out, {reinterpret_cast<const float*>(place), floats_in(field.type)},
                   field.rules.step);
  }
}

std::optional<FieldValue> read_value(ByteSpan bytes, const Catalogue::Column& column) {
  Reader in{bytes};
  FieldValue value;
  if (column.type == FieldType::text) {
    value.text.assign(reinterpret_cast<const char*>(bytes.data()), in.raw(bytes.size()).size());
  } else if (column.type >= FieldType::id) {
    value.text = std::to_string(in.count());
  }
  const bool in_bytes = column.type == FieldType::flag || column.type == FieldType::choice ||
                        column.type == FieldType::colour;
  while (!in.left.empty() && !in.failed && value.numbers.size() < longest_list) {
    if (in_bytes) {
      value.numbers.push_back(in.plain<std::uint8_t>());
    } else if (column.type == FieldType::integer || column.step > 0.0) {
      const double step = column.type == FieldType::integer ? 1.0 : column.step;
      value.numbers.push_back(static_cast<double>(in.whole()) * step);
    } else {
      value.numbers.push_back(in.plain<float>());
    }
  }
  const bool finite =
      std::ranges::all_of(value.numbers, [](double one) { return std::isfinite(one); });
  return in.done() && finite ? std::optional(std::move(value)) : std::nullopt;
}

std::vector<NodeKey> node_keys(const Prefab& prefab) {
  constexpr NodeKey three_bytes = (1U << 21U) - 1;
  std::vector<NodeKey> keys;
  std::set<NodeKey> taken;
  for (const StableId id : node_ids(prefab, 0)) {
    NodeKey key = keys.empty() ? 0 : (static_cast<NodeKey>(id) & three_bytes) | 1U;
    while (!taken.insert(key).second) {
      key += 2;
    }
    keys.push_back(key);
  }
  return keys;
}

}  // namespace sprawl::net
