#include "system/partition.hpp"

#include <petscmat.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/petsc.hpp"

namespace samara {
namespace {

/// Units stay whole: a body, an element, or a beam with modal damping.
struct Graph {
  std::vector<int> unit_of_vertex;
  std::vector<double> costs;
  std::vector<std::pair<int, int>> edges;  ///< Between vertices.
};

Graph make_graph(const Mesh& mesh) {
  constexpr double body_cost = 30.0;
  const Model& model = mesh.model();
  Graph graph{std::vector<int>(model.bodies.size()), std::vector<double>(model.bodies.size(), body_cost)};
  std::iota(graph.unit_of_vertex.begin(), graph.unit_of_vertex.end(), 0);
  for (int beam = 0; beam < static_cast<int>(model.beams.size()); ++beam) {
    const BeamShape& shape = mesh.shape(beam);
    const int elements = mesh.division(beam).elements();
    // Work goes as the points times the nodes, plus a fixed part for the physics at each point.
    const double points = 2.0 * (static_cast<double>(shape.sections.size() - 2) / elements + shape.order + 1);
    for (int e = 0; e < elements; ++e) {
      if (e == 0 || shape.modal_damping.empty()) graph.costs.push_back(0.0);
      graph.costs.back() += std::max(points, 8.0) * (shape.order + 9);
      graph.unit_of_vertex.push_back(static_cast<int>(graph.costs.size()) - 1);
      graph.edges.emplace_back(mesh.vertex(beam, e), mesh.vertex(beam, e + 1));
    }
    graph.unit_of_vertex.push_back(graph.unit_of_vertex.back());
  }
  const auto add_edges = [&](const auto& links) {
    for (const auto& link : links) {
      const int a = mesh.vertex(link.between[0]);
      const int b = mesh.vertex(link.between[1]);
      if (a != none && b != none) graph.edges.emplace_back(b, a);
    }
  };
  add_edges(model.joints);
  add_edges(model.springs);
  add_edges(model.bushings);
  return graph;
}

std::vector<int> deal_in_order(const Graph& graph, int ranks) {
  const double total = std::accumulate(graph.costs.begin(), graph.costs.end(), 0.0);
  std::vector<int> rank_of_unit;
  double before = 0.0;
  for (const double cost : graph.costs) {
    rank_of_unit.push_back(static_cast<int>((before + 0.5 * cost) / total * ranks));
    before += cost;
  }
  return rank_of_unit;
}

std::ptrdiff_t shared_vertices(const Graph& graph, const std::vector<int>& rank_of_unit) {
  std::vector<bool> shared(graph.unit_of_vertex.size());
  for (const auto& [own, other] : graph.edges) {
    if (rank_of_unit[graph.unit_of_vertex[own]] != rank_of_unit[graph.unit_of_vertex[other]]) shared[other] = true;
  }
  return std::ranges::count(shared, true);
}

/// PETSc takes over these arrays.
PetscInt* petsc_copy(const std::vector<PetscInt>& values) {
  PetscInt* copy = nullptr;
  check(PetscMalloc1(values.size() + 1, &copy));
  std::ranges::copy(values, copy);
  return copy;
}

std::vector<int> ask_partitioner(const Graph& graph, const Communicator& ranks) {
  const auto units = static_cast<PetscInt>(graph.costs.size());
  const auto start_of = [&](std::int64_t rank) { return static_cast<PetscInt>(units * rank / ranks.size()); };
  const PetscInt first = start_of(ranks.rank());
  std::vector<std::vector<PetscInt>> neighbours(start_of(ranks.rank() + 1) - first);
  for (const auto& [u, v] : graph.edges) {
    for (const auto& [a, b] : {std::pair{graph.unit_of_vertex[u], graph.unit_of_vertex[v]},
                               std::pair{graph.unit_of_vertex[v], graph.unit_of_vertex[u]}}) {
      if (a != b && a >= first && a - first < std::ssize(neighbours)) neighbours[a - first].push_back(b);
    }
  }
  std::vector<PetscInt> starts{0};
  std::vector<PetscInt> columns;
  std::vector<PetscInt> weights;
  for (std::vector<PetscInt>& row : neighbours) {
    std::ranges::sort(row);
    std::ranges::unique_copy(row, std::back_inserter(columns));
    weights.push_back(1 + static_cast<PetscInt>(graph.costs[first + weights.size()] / 16));
    starts.push_back(static_cast<PetscInt>(columns.size()));
  }

  Handle<Mat, MatDestroy> adjacency;
  Handle<MatPartitioning, MatPartitioningDestroy> partitioner;
  Handle<IS, ISDestroy> own;
  Handle<IS, ISDestroy> all;
  check(MatCreateMPIAdj(ranks.mpi(), static_cast<PetscInt>(weights.size()), units, petsc_copy(starts),
                        petsc_copy(columns), nullptr, adjacency.out()));
  check(MatPartitioningCreate(ranks.mpi(), partitioner.out()));
  check(MatPartitioningSetAdjacency(partitioner, adjacency));
  check(MatPartitioningSetVertexWeights(partitioner, petsc_copy(weights)));
  check(MatPartitioningSetFromOptions(partitioner));
  check(MatPartitioningApply(partitioner, own.out()));
  check(ISAllGather(own, all.out()));
  const PetscInt* owners = nullptr;
  check(ISGetIndices(all, &owners));
  std::vector<int> rank_of_unit(owners, owners + units);
  check(ISRestoreIndices(all, &owners));
  return rank_of_unit;
}

}  // namespace

std::vector<int> partition(const Mesh& mesh, const Communicator& ranks) {
  std::vector<int> rank_of_vertex(mesh.vertices());
  if (ranks.size() == 1 || !mesh.model().rotors.empty()) return rank_of_vertex;
  const Graph graph = make_graph(mesh);
  std::vector<int> rank_of_unit = deal_in_order(graph, ranks.size());
  const std::ptrdiff_t shared = shared_vertices(graph, rank_of_unit);
  if (shared > 8 * static_cast<std::ptrdiff_t>(ranks.size())) {
    std::vector<int> other = ask_partitioner(graph, ranks);
    if (shared_vertices(graph, other) < shared) rank_of_unit = std::move(other);
  }
  std::ranges::transform(graph.unit_of_vertex, rank_of_vertex.begin(), [&](int unit) { return rank_of_unit[unit]; });
  return rank_of_vertex;
}

}  // namespace samara
