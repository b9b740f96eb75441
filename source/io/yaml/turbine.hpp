#pragma once

#include "io/windio/structure.hpp"
#include "io/yaml/reader.hpp"

namespace samara::yaml {

/// Reads the key `turbine`, which stands for a structure and for what operates it.
class TurbineReader {
public:
  /// Reads the windIO file and the wind.
  TurbineReader(Reader& reader, const Tree& model);

  /// The model with the turbine's parts, before the user's own, and with its defaults.
  [[nodiscard]] Tree expanded() const;
  /// Once that has been read, adds the rotor and the turbine.
  void attach();

private:
  void read_wind(const Entry& entry);
  void read_wind_file(const Entry& entry);
  void check_field(const Entry& entry) const;
  void read_operation();
  void read_controller(const Entry& entry);
  void find_parts(Rotor& rotor);
  void check_attitude(const Rotor& rotor) const;

  Reader& reader_;
  Tree model_;
  Entry entry_;
  std::shared_ptr<const windio::Design> design_;
  Turbine turbine_;
  std::optional<windio::Layout> layout_;
  Wind wind_;
  std::array<Table, wind::columns> wind_tables_;
  std::optional<double> wind_speed_;  // At the hub: at the start, or a field's mean.
};

/// The model that a windIO file stands for when it is run on its own.
[[nodiscard]] Tree model_of_windio(const std::filesystem::path& file);

/// The text of an expanded model that came from `file`, to be kept in any folder. It has its own structure.
[[nodiscard]] std::string standalone_model(const Tree& expanded, const std::filesystem::path& file);

}  // namespace samara::yaml
