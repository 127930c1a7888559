#include "import/relations.hpp"

#include <pugixml.hpp>
#include <zlib.h>

#include <algorithm>
#include <fstream>

#include "import/osm_file.hpp"

namespace sprawl::osm {
namespace {

constexpr std::uint64_t largest_block = 32 << 20;  ///< Bytes; the PBF format's own limit.

void add_member(Relation& relation, std::int64_t way, std::string_view role) {
  (role == "inner" ? relation.inner_ways : relation.outer_ways).push_back(way);
}

/// Removes a number of seven bits to the byte from the front of `bytes`.
std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; !bytes.empty(); shift = std::min(shift + 7, 63U)) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) {
      break;
    }
  }
  return number;
}

/// The bytes of each field with this number in a Protocol Buffers message.
std::vector<std::string_view> fields(std::string_view message, std::uint64_t number) {
  std::vector<std::string_view> found;
  while (!message.empty()) {
    const std::uint64_t key = take_number(message);
    std::uint64_t size = key % 8 == 1 ? 8 : 4;
    if (std::string_view rest = message; key % 8 == 0) {
      take_number(rest);
      size = message.size() - rest.size();
    } else if (key % 8 == 2) {
      size = take_number(message);
    }
    const std::string_view bytes = message.substr(0, size);
    message.remove_prefix(bytes.size());
    if (key / 8 == number) {
      found.push_back(bytes);
    }
  }
  return found;
}

std::string_view field(std::string_view message, std::uint64_t number) {
  const std::vector<std::string_view> found = fields(message, number);
  return found.empty() ? std::string_view() : found.back();
}

std::uint64_t number_field(std::string_view message, std::uint64_t number) {
  std::string_view bytes = field(message, number);
  return take_number(bytes);
}

// The numbers of fields below are those of OpenStreetMap's osmformat.proto and fileformat.proto.

Relation relation_from(std::string_view message, std::span<const std::string_view> words) {
  const auto take_word = [&](std::string_view& indices) {
    const std::uint64_t index = take_number(indices);
    return index < words.size() ? words[index] : std::string_view();
  };
  Relation relation{static_cast<std::int64_t>(number_field(message, 1))};
  for (std::string_view keys = field(message, 2), values = field(message, 3); !keys.empty();) {
    relation.tags.pairs.emplace_back(take_word(keys), take_word(values));
  }
  std::string_view roles = field(message, 8);
  std::string_view kinds = field(message, 10);
  std::uint64_t member = 0;
  for (std::string_view steps = field(message, 9); !steps.empty();) {
    const std::uint64_t step = take_number(steps);  // Its lowest bit is its sign.
    member += step % 2 == 0 ? step / 2 : ~(step / 2);
    if (const std::string_view role = take_word(roles); take_number(kinds) == 1) {
      add_member(relation, static_cast<std::int64_t>(member), role);
    }
  }
  return relation;
}

std::string unpacked_block(std::string_view blob) {
  const std::string_view packed = field(blob, 3);
  if (packed.empty()) {
    return std::string(field(blob, 1));
  }
  uLongf size = std::min(number_field(blob, 2), largest_block);
  std::string block(size, '\0');
  const int status = uncompress(reinterpret_cast<Bytef*>(block.data()), &size,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  return status == Z_OK ? block : std::string();
}

std::vector<Relation> read_pbf(std::istream& input) {
  const auto read = [&](std::uint64_t size) {
    return read_chunk(input, static_cast<int>(std::min(size, largest_block)));
  };
  std::vector<Relation> relations;
  while (input) {
    std::uint64_t header_size = 0;
    for (const unsigned char byte : read(4)) {
      header_size = header_size << 8U | byte;
    }
    const std::string header = read(header_size);
    const std::string blob = read(number_field(header, 3));
    const std::string block = field(header, 1) == "OSMData" ? unpacked_block(blob) : "";
    const std::vector<std::string_view> words = fields(field(block, 1), 1);
    for (const std::string_view group : fields(block, 2)) {
      for (const std::string_view message : fields(group, 4)) {
        relations.push_back(relation_from(message, words));
      }
    }
  }
  return relations;
}

/// Relations come last, so only the end of the file is held and parsed.
std::vector<Relation> read_xml(std::istream& input) {
  constexpr std::string_view mark = "<relation ";
  std::string text = "<osm>";
  std::string tail;
  while (input && !tail.contains(mark)) {
    tail = tail.substr(tail.size() - std::min(tail.size(), mark.size())) + read_chunk(input);
  }
  text += tail.substr(std::min(tail.find(mark), tail.size()));
  while (input) {
    text += read_chunk(input);
  }
  pugi::xml_document document;
  document.load_buffer_inplace(text.data(), text.size());
  std::vector<Relation> relations;
  for (const pugi::xml_node element : document.first_child().children("relation")) {
    Relation& relation = relations.emplace_back(element.attribute("id").as_llong());
    for (const pugi::xml_node tag : element.children("tag")) {
      relation.tags.pairs.emplace_back(tag.attribute("k").value(), tag.attribute("v").value());
    }
    for (const pugi::xml_node member : element.children("member")) {
      if (member.attribute("type").value() == std::string_view("way")) {
        add_member(relation, member.attribute("ref").as_llong(), member.attribute("role").value());
      }
    }
  }
  return relations;
}

}  // namespace

std::vector<Relation> read_multipolygons(const Path& file) {
  std::ifstream input(file, std::ios::binary);
  std::vector<Relation> relations = is_pbf(file) ? read_pbf(input) : read_xml(input);
  std::erase_if(relations, [](const Relation& one) { return one.tags["type"] != "multipolygon"; });
  return relations;
}

}  // namespace sprawl::osm
