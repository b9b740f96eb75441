#include "runtime/communicator.hpp"

#include "runtime/input_error.hpp"

namespace samara {

Communicator::Communicator(MPI_Comm mpi) : mpi_(mpi) {
  MPI_Comm_rank(mpi, &rank_);
  MPI_Comm_size(mpi, &size_);
}

void Communicator::raise(std::span<double> values) const {
  if (size_ > 1) MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_DOUBLE, MPI_MAX, mpi_);
}

double Communicator::max(double value) const {
  raise({&value, 1});
  return value;
}

void Communicator::add_up(std::span<double> values) const {
  if (size_ > 1) MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_DOUBLE, MPI_SUM, mpi_);
}

void Communicator::merge(std::span<double> values) const {
  if (size_ > 1)
    MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_UINT64_T, MPI_BOR, mpi_);
}

double Communicator::sum(double value) const {
  add_up({&value, 1});
  return value;
}

std::string Communicator::first_text(const std::string& text) const {
  const int sender = size_ - static_cast<int>(max(text.empty() ? 0 : size_ - rank_));
  if (sender == size_) return {};
  int length = static_cast<int>(text.size());
  MPI_Bcast(&length, 1, MPI_INT, sender, mpi_);
  std::string result = text;
  result.resize(length);
  MPI_Bcast(result.data(), length, MPI_CHAR, sender, mpi_);
  return result;
}

std::vector<std::string> Communicator::gather(const std::string& text) const {
  // A collective call cannot be mistaken for a message of the program that owns the communicator.
  const std::vector<int> counts = counts_of(text.size());
  std::vector<int> starts(size_);
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
  std::string all(rank_ == 0 ? starts.back() + counts.back() : 0, ' ');
  MPI_Gatherv(text.data(), counts[rank_], MPI_CHAR, all.data(), counts.data(), starts.data(), MPI_CHAR, 0, mpi_);
  std::vector<std::string> texts;
  for (int rank = 0; rank < size_ && rank_ == 0; ++rank) texts.push_back(all.substr(starts[rank], counts[rank]));
  return texts;
}

std::vector<int> Communicator::counts_of(std::size_t own) const {
  std::vector<int> counts(size_);
  const int count = static_cast<int>(own);
  MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, mpi_);
  return counts;
}

void Communicator::join(const void* own, void* all, const std::vector<int>& counts, std::size_t item_bytes) const {
  std::vector<int> starts(size_);
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
  MPI_Datatype item = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(static_cast<int>(item_bytes), MPI_BYTE, &item);
  MPI_Type_commit(&item);
  MPI_Allgatherv(own, counts[rank_], item, all, counts.data(), starts.data(), item, mpi_);
  MPI_Type_free(&item);
}

void agree_on(const Communicator& ranks, const std::function<void()>& work) {
  std::string message;
  try {
    work();
  } catch (const InputError& error) {
    message = error.what();
  }
  message = ranks.first_text(message);
  if (!message.empty()) throw InputError({}, message);
}

}  // namespace samara
