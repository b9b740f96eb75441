#include "runtime/communicator.hpp"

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

double Communicator::sum(double value) const {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, mpi_);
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
  if (rank_ > 0) {
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, 0, 0, mpi_);
    return {};
  }
  std::vector<std::string> texts{text};
  for (int rank = 1; rank < size_; ++rank) {
    MPI_Status status;
    int length = 0;
    MPI_Probe(rank, 0, mpi_, &status);
    MPI_Get_count(&status, MPI_CHAR, &length);
    MPI_Recv(texts.emplace_back(length, ' ').data(), length, MPI_CHAR, rank, 0, mpi_, MPI_STATUS_IGNORE);
  }
  return texts;
}

}  // namespace samara
