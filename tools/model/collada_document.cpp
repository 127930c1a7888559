#include "model/collada_document.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <sstream>

namespace sprawl {
namespace {

using Element = pugi::xml_node;

/// Finds elements by their `id`, with or without the '#' of a reference.
class Ids {
 public:
  explicit Ids(Element root) {
    for (const pugi::xpath_node& found : root.select_nodes("//*[@id]")) {
      elements_.emplace(found.node().attribute("id").value(), found.node());
    }
  }

  [[nodiscard]] Element find(std::string_view id) const {
    const auto found = elements_.find(id.substr(id.starts_with('#') ? 1 : 0));
    return found == elements_.end() ? Element() : found->second;
  }
  [[nodiscard]] Element follow(Element from, const char* attribute) const {
    return find(from.attribute(attribute).value());
  }

 private:
  std::map<std::string_view, Element> elements_;
};

bool lies_in(Element inner, Element outer) {
  while (!inner.empty() && inner != outer) {
    inner = inner.parent();
  }
  return !inner.empty();
}

std::string name_of(Element clip) {
  return clip.attribute("name").as_string(clip.attribute("id").value());
}

std::vector<float> numbers_of(Element sampler, const char* semantic, const Ids& ids) {
  const Element input = sampler.find_child_by_attribute("input", "semantic", semantic);
  std::istringstream text(ids.follow(input, "source").child_value("float_array"));
  std::vector<float> numbers;
  for (float number = 0.0F; text >> number;) {
    numbers.push_back(number);
  }
  return numbers;
}

/// The controller whose weights a channel drives, if any. The standard's form is "SOURCE(1)", and
/// some exporters write "NODE/morph-weights(1)".
Element controller_of(std::string_view target, const Ids& ids) {
  const Element named = ids.find(target.substr(0, target.find_first_of("/(")));
  if (target.contains('/')) {
    const Element direct = ids.follow(named.child("instance_controller"), "url");
    const Element under_skin = ids.follow(direct.child("skin"), "source");
    const Element controller = under_skin.child("morph").empty() ? direct : under_skin;
    return target.contains("morph-weights") ? controller : Element();
  }
  return named.select_node("ancestor::morph/..").node();
}

std::vector<std::string> nodes_with(Element controller, const Ids& ids) {
  std::vector<std::string> names;
  for (const pugi::xpath_node& found : controller.select_nodes("//node/instance_controller")) {
    const Element used = ids.follow(found.node(), "url");
    if (used == controller || ids.follow(used.child("skin"), "source") == controller) {
      const Element node = found.parent();
      names.emplace_back(node.attribute("id").as_string(node.attribute("sid").value()));
    }
  }
  return names;
}

/// A channel drives the weight that it numbers, or else all of them.
std::vector<Track> tracks_of(std::string_view target, Element sampler, const Ids& ids) {
  const std::vector<float> times = numbers_of(sampler, "INPUT", ids);
  const std::vector<float> weights = numbers_of(sampler, "OUTPUT", ids);
  std::uint32_t first = 0;
  if (const std::size_t bracket = target.find('('); bracket != std::string_view::npos) {
    std::from_chars(target.data() + bracket + 1, target.data() + target.size(), first);
  }
  const std::size_t count = times.empty() ? 0 : weights.size() / times.size();
  std::vector<Track> tracks;
  for (std::uint32_t index = 0; index < count; ++index) {
    Track& track =
        tracks.emplace_back(Channel::morph_weight, Interpolation::linear, first + index, times);
    for (std::size_t key = 0; key < times.size(); ++key) {
      track.values.emplace_back(weights[key * count + index], 0.0F, 0.0F, 0.0F);
    }
  }
  return tracks;
}

bool plays(Element clip, Element channel, const Ids& ids) {
  return std::ranges::any_of(clip.children("instance_animation"), [&](Element instance) {
    return lies_in(channel, ids.follow(instance, "url"));
  });
}

std::vector<std::string> clips_with(Element channel, Element library, const Ids& ids) {
  std::vector<std::string> names(library.child("animation_clip").empty() ? 1 : 0);
  for (const Element clip : library.children("animation_clip")) {
    if (plays(clip, channel, ids)) {
      names.push_back(name_of(clip));
    }
  }
  return names;
}

/// Adds to `taken` what is to be removed from the document.
void take_clips(Element root, const Ids& ids, ColladaDocument& made, std::set<Element>& taken) {
  const Element library = root.child("library_animation_clips");
  std::vector<Element> left;
  for (const pugi::xpath_node& found : root.select_nodes("//animation/channel")) {
    const std::string_view target = found.node().attribute("target").value();
    const Element controller = controller_of(target, ids);
    if (controller.empty()) {
      left.push_back(found.node());
      continue;
    }
    const Element sampler = ids.follow(found.node(), "source");
    const std::vector<std::string> nodes = nodes_with(controller, ids);
    for (const Track& track : tracks_of(target, sampler, ids)) {
      for (const std::string& clip : clips_with(found.node(), library, ids)) {
        for (const std::string& node : nodes) {
          made.morph_tracks.push_back({clip, node, track});
        }
      }
    }
    taken.insert({found.node(), sampler.parent() == found.parent() ? sampler : found.node()});
  }
  for (const Element clip : library.children("animation_clip")) {
    if (std::ranges::any_of(left, [&](Element channel) { return plays(clip, channel, ids); })) {
      made.clip_names.push_back(name_of(clip));
    }
  }
}

/// Returns the names of the nodes that it adds to `holder`.
std::vector<std::string> show_targets(Element morph, Element holder, const Ids& ids) {
  const Element input =
      morph.child("targets").find_child_by_attribute("input", "semantic", "MORPH_TARGET");
  const Element list = ids.follow(input, "source").select_node("IDREF_array|Name_array").node();
  std::istringstream geometries(list.child_value());
  std::vector<std::string> names;
  for (std::string geometry; geometries >> geometry;) {
    names.push_back(fmt::format("{}-{}", collada_targets_node, geometry));
    Element node = holder.append_child("node");
    node.append_attribute("id") = names.back().c_str();
    node.append_child("instance_geometry").append_attribute("url") = ("#" + geometry).c_str();
  }
  return names;
}

/// Whatever used the controller gets its base mesh instead.
void bypass(Element controller, const Ids& ids) {
  const char* base = controller.child("morph").attribute("source").value();
  for (const pugi::xpath_node& found : controller.select_nodes("//skin|//instance_controller")) {
    Element user = found.node();
    if (ids.follow(user, "source") == controller) {
      user.attribute("source") = base;
    } else if (ids.follow(user, "url") == controller) {
      user.set_name("instance_geometry");
      user.attribute("url") = base;
    }
  }
}

void take_morphs(Element root, const Ids& ids, ColladaDocument& made, std::set<Element>& taken) {
  Element holder;
  for (const pugi::xpath_node& found : root.select_nodes("library_controllers/controller/morph")) {
    if (holder.empty()) {
      Element scene = ids.follow(root.child("scene").child("instance_visual_scene"), "url");
      holder = scene.append_child("node");
      holder.append_attribute("id") = std::string(collada_targets_node).c_str();
    }
    const std::vector<std::string> targets = show_targets(found.node(), holder, ids);
    const bool relative = found.node().attribute("method").value() == std::string_view("RELATIVE");
    for (const std::string& node : nodes_with(found.parent(), ids)) {
      made.morphs.push_back({node, targets, relative});
    }
    bypass(found.parent(), ids);
    taken.insert(found.parent());
  }
}

}  // namespace

ColladaDocument prepare_collada(const Path& file) {
  ColladaDocument made;
  pugi::xml_document document;
  if (!document.load_file(file.c_str())) {
    return made;
  }
  const Ids ids(document.document_element());
  std::set<Element> taken;
  take_clips(document.document_element(), ids, made, taken);
  take_morphs(document.document_element(), ids, made, taken);
  // The standard lets a skin leave this matrix out, and Assimp then collapses the mesh to a point.
  const pugi::xpath_node_set bare = document.select_nodes("//skin[not(bind_shape_matrix)]");
  for (const pugi::xpath_node& skin : bare) {
    skin.node().prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
  }
  if (!taken.empty() || !bare.empty()) {
    for (const Element element : taken) {
      element.parent().remove_child(element);
    }
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    made.text = std::move(text).str();
  }
  return made;
}

}  // namespace sprawl
