#include "io/profile/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/profile/text.hpp"
#include "io/results/folder.hpp"
#include "io/results/output_file.hpp"

namespace samara {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile::Node, name, kind, parent, calls, total, least, most, bytes, allocations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile::Event, node, start, length)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile, nodes, events, high_water, peak_memory_mb)

namespace {

using nlohmann::json;
using profile::Branch;

// NOLINTNEXTLINE(misc-no-recursion): as deep as the calls that it records.
json tree_json(const Branch& branch, double whole) {
  json node{{"name", branch.name},
            {"kind", branch.kind},
            {"calls", branch.calls},
            {"seconds", branch.mean()},
            {"share", branch.mean() / whole},
            {"imbalance", branch.imbalance()},
            {"allocations", branch.allocations},
            {"bytes", branch.bytes},
            {"children", json::array()}};
  for (const Branch& child : branch.children) node["children"].push_back(tree_json(child, whole));
  return node;
}

json profile_json(const profile::Merged& merged) {
  const double whole = merged.top_down.mean();
  json all{{"ranks", merged.ranks.size()},
           {"top_down", tree_json(merged.top_down, whole)},
           {"bottom_up", tree_json(merged.bottom_up, whole)}};
  for (const Branch& part : merged.flat.children) {
    all["flat"][part.name] = {{"kind", part.kind},        {"calls", part.calls}, {"seconds", part.mean()},
                              {"mean", part.mean_call()}, {"min", part.least},   {"max", part.most},
                              {"bytes", part.bytes}};
  }
  for (const Profile& rank : merged.ranks) {
    json memory{{"process_peak_mb", rank.peak_memory_mb}};
    for (const auto& [space, allocations] : rank.high_water) {
      std::int64_t total = 0;
      for (const auto& allocation : allocations) total += allocation.second;
      memory["spaces"][space] = {{"high_water_bytes", total}, {"allocations", allocations}};
    }
    all["memory"].push_back(memory);
  }
  return all;
}

/// In the Trace Event format, which Perfetto opens.
void write_trace(const profile::Merged& merged, const std::filesystem::path& path) {
  OutputFile file(path);
  const char* separator = "{\"traceEvents\": [\n";
  for (std::size_t rank = 0; rank < merged.ranks.size(); ++rank) {
    file.write(fmt::format(R"({0}{{"ph": "M", "name": "process_name", "pid": {1}, "args": {{"name": "rank {1}"}}}})",
                           separator, rank));
    separator = ",\n";
    std::vector<std::string> names;
    for (const Profile::Node& node : merged.ranks[rank].nodes) names.push_back(json(node.name).dump());
    for (const Profile::Event& event : merged.ranks[rank].events) {
      const Profile::Node& node = merged.ranks[rank].nodes[event.node];
      file.write(
          fmt::format(R"({}{{"ph": "X", "name": {}, "cat": "{}", "pid": {}, "tid": 0, "ts": {:.3f}, "dur": {:.3f}}})",
                      separator, names[event.node], node.kind, rank, 1e6 * event.start, 1e6 * event.length));
    }
  }
  file.write("\n]}\n");
  file.flush();
}

}  // namespace

std::string pack_profile(const Profile& profile) {
  std::string bytes;
  json::to_cbor(profile, bytes);
  return bytes;
}

ProfileFiles profile_files(const Job& job, const std::filesystem::path& folder) {
  return {result_path(job, folder, "profile.txt"), result_path(job, folder, "profile.dot"),
          result_path(job, folder, "profile.json"), result_path(job, folder, "trace.json")};
}

std::string write_profile(const std::vector<std::string>& ranks, double threshold, const ProfileFiles& files) {
  std::vector<Profile> profiles;
  profiles.reserve(ranks.size());
  for (const std::string& bytes : ranks) profiles.push_back(json::from_cbor(bytes).get<Profile>());
  const profile::Merged merged(std::move(profiles));
  std::string text = as_text(merged, threshold);
  write_file(files.text, text);
  write_file(files.graph, as_graph(merged, threshold));
  write_file(files.json, profile_json(merged).dump(1) + "\n");
  write_trace(merged, files.trace);
  return text;
}

}  // namespace samara
