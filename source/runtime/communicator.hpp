#pragma once

#include <mpi.h>

#include <functional>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace samara {

/// The ranks that work on something together. It borrows its MPI communicator. What combines values is collective.
class Communicator {
public:
  explicit Communicator(MPI_Comm mpi);
  /// The ranks that the command in hand is for: all, unless a caller of the library has chosen others.
  static Communicator world() { return Communicator(chosen_world); }
  static inline MPI_Comm chosen_world = MPI_COMM_WORLD;
  static Communicator self() { return Communicator(MPI_COMM_SELF); }

  [[nodiscard]] MPI_Comm mpi() const { return mpi_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  /// Each value becomes the largest of the ranks'.
  void raise(std::span<double> values) const;
  [[nodiscard]] double max(double value) const;
  [[nodiscard]] double sum(double value) const;
  /// Each value becomes the sum of the ranks'.
  void add_up(std::span<double> values) const;
  /// Each value is zero on all ranks but one, whose bits all then get.
  void merge(std::span<double> values) const;
  /// The text of the lowest rank whose text is not empty.
  [[nodiscard]] std::string first_text(const std::string& text) const;
  /// On rank 0, all ranks' texts in order; elsewhere none.
  [[nodiscard]] std::vector<std::string> gather(const std::string& text) const;

  /// On all ranks, all ranks' values in order.
  template <class T>
  [[nodiscard]] std::vector<T> joined(std::vector<T> own) const {
    if (size_ == 1) return own;
    const std::vector<int> counts = counts_of(own.size());
    std::vector<T> all(std::accumulate(counts.begin(), counts.end(), std::size_t{0}));
    join(own.data(), all.data(), counts, sizeof(T));
    return all;
  }

private:
  [[nodiscard]] std::vector<int> counts_of(std::size_t own) const;
  void join(const void* own, void* all, const std::vector<int>& counts, std::size_t item_bytes) const;
  MPI_Comm mpi_;
  int rank_ = 0;
  int size_ = 1;
};

/// Runs `work`, which may throw InputError on some ranks only, and then throws the first of those on all.
void agree_on(const Communicator& ranks, const std::function<void()>& work);

}  // namespace samara
