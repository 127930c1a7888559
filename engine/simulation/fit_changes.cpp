#include "simulation/fit_changes.hpp"

#include <algorithm>

#include "scene/scene.hpp"

namespace sprawl {
namespace {

using Notes = std::set<std::string>;

/// Tries the value on a field that stands alone.
bool takes(Field field, const PrefabField& saved) {
  if (field.type == FieldType::entity) {
    return true;
  }
  field.offset = 0;
  std::string text;
  std::vector<float> list;
  std::array<std::uint64_t, 2> plain{};
  void* place = field.type == FieldType::text   ? static_cast<void*>(&text)
                : field.type == FieldType::list ? static_cast<void*>(&list)
                                                : plain.data();
  if (!field.write(place, {saved.numbers, saved.text})) {
    return false;
  }
  // A text field takes a number as no text, and a list takes text as no numbers.
  const FieldValue kept = field.read(place);
  return kept.text == saved.text && kept.numbers.size() == saved.numbers.size();
}

void fit_fields(PrefabComponent& component, const Schema& schema, Notes& notes) {
  std::erase_if(component.fields, [&](const PrefabField& saved) {
    const Field* field = schema.find(saved.name);
    if (field != nullptr && takes(*field, saved)) {
      return false;
    }
    notes.insert(fmt::format("{}.{} {}, so its saved value is dropped", schema.name, saved.name,
                             field == nullptr ? "is gone" : "has another type or range now"));
    return true;
  });
}

void fit_components(std::vector<PrefabComponent>& components, const Scene& scene, Notes& notes) {
  std::erase_if(components, [&](const PrefabComponent& component) {
    const bool gone = !scene.has_component_type(component.type);
    if (gone && component.type != "sprawl.presence") {  // Only servers and recorders have that.
      notes.insert(fmt::format("{} is gone, so it is dropped from the entities that had it",
                               component.type));
    }
    return gone;
  });
  for (PrefabComponent& component : components) {
    fit_fields(component, scene.component_type(component.type)->schema, notes);
  }
}

}  // namespace

std::set<std::string> fit_changes(WorldChanges& changes, const Scene& scene) {
  Notes notes;
  for (StoredTree& tree : changes.trees) {
    for (EntityChange& entity : tree.changes.entities) {
      fit_components(entity.added, scene, notes);
      fit_components(entity.changed, scene, notes);
    }
  }
  return notes;
}

}  // namespace sprawl
