#pragma once

#include <filesystem>

#include "modal/study.hpp"

namespace samara {

/// Turns a folder's frames.nc into motion.pvd, with a file for each picture in motion/. Returns how many.
std::size_t write_vtk_series(const std::filesystem::path& folder);

/// The steady state, with each mode's displacement as a vector at its points.
void write_vtk_modes(const ModalResults& results, const std::filesystem::path& file);

}  // namespace samara
