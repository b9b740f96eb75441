#include "io/beamdyn/primary_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <numbers>

#include "io/beamdyn/blade_file.hpp"
#include "io/limits.hpp"
#include "io/text/fortran.hpp"

namespace samara::beamdyn {
namespace {

void note_unwritten(Lines& lines, const std::string& key, Primary& primary) {
  if (lines.flag(key))
    primary.notes.push_back(lines.where().text() + ": this file is not written; 'samara check' summarises the blade");
}

void read_controls(Lines& lines, Primary& primary) {
  lines.heading();
  note_unwritten(lines, "Echo", primary);
  primary.starts_in_equilibrium = lines.flag("QuasiStaticInit");
  primary.spectral_radius = lines.number("rhoinf");
  if (primary.spectral_radius < 0.0 || primary.spectral_radius > 1.0)
    lines.fail("the spectral radius must be from 0 to 1");
  primary.shape.quadrature = lines.whole("quadrature", 1, 2) == 1 ? Quadrature::gauss : Quadrature::trapezoidal;
  const double refine = lines.number_or_default("refine").value_or(1.0);
  primary.shape.refine = whole_number(refine, 1, limits::stations, lines.where());
  // The rest but DTBeam steer BeamDyn's iterations, and do not change what they converge to.
  lines.number_or_default("n_fact");
  primary.step = lines.number_or_default("DTBeam");
  primary.step_at = lines.where();
  for (const char* key : {"load_retries", "NRMax", "stop_tol"}) lines.number_or_default(key);
  for (const char* key : {"tngt_stf_fd", "tngt_stf_comp"}) lines.flag_or_default(key);
  for (const char* key : {"tngt_stf_pert", "tngt_stf_difftol"}) lines.number_or_default(key);
  lines.flag_or_default("RotStates");
}

void read_geometry(Lines& lines, Primary& primary) {
  lines.heading();
  const int members = lines.whole("member_total", 1, limits::stations);
  if (members > 1 && primary.shape.quadrature == Quadrature::trapezoidal)
    lines.fail("trapezoidal quadrature takes one member; set quadrature to 1 for more");
  const int total = lines.whole("kp_total", 2, limits::stations);
  const Location total_at = lines.where();
  std::vector<int> counts(members);
  std::int64_t implied = 1;
  for (int m = 0; m < members; ++m) {
    const std::vector<double> row = lines.numbers("member", 2);
    int& count = counts[whole_number(row[0], 1, members, lines.where()) - 1];
    if (count > 0) lines.fail("this member is given twice; number the members from 1 to member_total");
    count = whole_number(row[1], 2, limits::stations, lines.where());
    implied += count - 1;
  }
  if (implied != total)
    throw InputError(
        total_at, fmt::format("found {}, but the members, which share their ends, have {} key points; make them agree",
                              total, implied));

  lines.heading(2);
  std::vector<KeyPoint> points;
  for (int k = 0; k < total; ++k) {
    const std::vector<double> row = lines.numbers(fmt::format("key point {}", k + 1), 4);
    const KeyPoint point{{row[0], row[1], row[2]}, row[3] * std::numbers::pi / 180.0};
    if (k == 0 && norm(point.position) > 1e-9) lines.fail("the first key point is the root, and must be at 0, 0, 0");
    if (k > 0 && point.position.z <= points.back().position.z)
      lines.fail("kp_zr must rise from each key point to the next");
    points.push_back(point);
  }
  auto first = points.begin();
  for (const int count : counts) {
    primary.members.emplace_back(first, first + count);
    first += count - 1;
  }
  lines.heading();
  primary.shape.order = lines.whole("order_elem", 1, limits::order);
  primary.shape.order_at = lines.where();
  primary.shape.axis = beamdyn_axis(primary.members, primary.shape.order);
}

/// Up to OpenFAST 4, a flag and three numbers come before the outputs' flag and format.
void pass_pitch_actuator(Lines& lines) {
  if (!parse_number(lines.peek(2))) return;
  lines.heading();
  if (lines.flag("UsePitchAct"))
    lines.fail(
        "BeamDyn's pitch actuator is not supported; set it to False, or model it as a revolute joint with a spring in "
        "a samara model");
  for (const char* key : {"PitchJ", "PitchK", "PitchC"}) lines.number(key);
}

std::vector<ChannelName> read_channels(Lines& lines) {
  std::vector<ChannelName> channels;
  while (!lines.at_end()) {
    const std::string& line = lines.line("OutList");
    const bool has_quotes = line.find_first_of("\"'") != std::string::npos;
    const std::vector<std::string> words = split_words(line);
    if (words.empty() || words[0].find_first_of("!#%") == 0) continue;
    if (boost::istarts_with(words[0], "END")) break;
    for (const std::string& name : split_words(words[0])) channels.push_back({name, lines.where()});
    // Names without quotes run on until a comment.
    for (std::size_t k = 1; k < words.size() && !has_quotes; ++k) {
      if (words[k] == "-" || words[k].find_first_of("!#%") == 0) break;
      channels.push_back({words[k], lines.where()});
    }
    if (channels.size() > limits::channels)
      lines.fail(fmt::format("the list has more than the limit of {} channels", limits::channels));
  }
  return channels;
}

void read_outputs(Lines& lines, Primary& primary) {
  lines.heading();
  note_unwritten(lines, "SumPrint", primary);
  const std::string format = lines.word("OutFmt");
  const std::size_t point = format.find('.');
  const std::string decimals =
      point == std::string::npos
          ? ""
          : format.substr(point + 1, format.find_first_not_of("0123456789", point + 1) - point - 1);
  if (decimals.empty())
    lines.fail(fmt::format("found {}; give a Fortran format such as \"ES10.3E2\"", in_quotes(format)));
  primary.digits = static_cast<int>(
      std::clamp(finite_number(decimals, lines.where()) + 1.0, boost::istarts_with(format, "F") ? 9.0 : 2.0, 17.0));

  const int count = lines.whole("NNodeOuts", 0, 9);
  const std::vector<std::string> nodes = lines.words("OutNd");
  primary.output_nodes_at = lines.where();
  if (std::ssize(nodes) < count) lines.fail(fmt::format("NNodeOuts is {}; give as many nodes", count));
  for (int k = 0; k < count; ++k)
    primary.output_nodes.push_back(
        whole_number(finite_number(nodes[k], lines.where()), 1, limits::elements, lines.where()));
  lines.heading();
  primary.channels = read_channels(lines);

  // The section for all nodes is optional: a heading, BldNd_BlOutNd, which BeamDyn takes as "All", and a list.
  while (!lines.at_end() && !boost::istarts_with(lines.peek(0), "OutList")) lines.line("BldNd_BlOutNd");
  lines.heading();
  primary.nodal_channels = read_channels(lines);
}

}  // namespace

const Primary& PrimaryFiles::read(const std::filesystem::path& file, const Location& named_at, Inputs& inputs) {
  const std::lock_guard lock(mutex_);
  if (!files_.contains(file)) {
    Overrides no_overrides;
    Inputs own;
    Primary primary = read_primary(file, named_at, own, no_overrides);
    files_.try_emplace(file, std::move(primary), std::move(own));
  }
  const auto& [primary, own] = files_.at(file);
  if (std::ranges::find(inputs, file) == inputs.end()) inputs.insert(inputs.end(), own.begin(), own.end());
  return primary;
}

Primary read_primary(const std::filesystem::path& file, const Location& named_at, Inputs& inputs,
                     Overrides& overrides) {
  Lines lines(file, named_at, inputs, overrides);
  Primary primary{.shape = {.extension_twist = true}};
  read_controls(lines, primary);
  read_geometry(lines, primary);
  lines.heading();
  const std::filesystem::path blade_file = lines.path("BldFile");
  Lines blade(blade_file, lines.where(), inputs, overrides);
  primary.mass_lines = read_blade_file(blade, primary.shape);
  pass_pitch_actuator(lines);
  read_outputs(lines, primary);
  return primary;
}

}  // namespace samara::beamdyn
