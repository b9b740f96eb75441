#include "support/beamdyn_files.hpp"

#include <fmt/format.h>

namespace samara::test {
namespace {

std::string zeros(const char* name, int first, int last) {
  std::string lines;
  for (int k = first; k <= last; ++k) lines += fmt::format("0   {}({})\n", name, k);
  return lines;
}

std::string diagonal(const std::vector<const char*>& entries) {
  std::string rows;
  for (int k = 0; k < 36; ++k)
    rows += fmt::format(" {}{}", k % 7 == 0 ? entries[k / 7] : "0.0", k % 6 == 5 ? "\n" : "");
  return rows + "\n";
}

}  // namespace

BeamDynFiles::BeamDynFiles(int release) {
  driver =
      "--- driver ---\nA test\n--- control ---\nFalse DynamicSolve\n0 t_initial\n1 t_final\n0.01 dt\n--- gravity "
      "---\n0 Gx\n0 Gy\n0 Gz\n--- frame ---\n" +
      zeros("GlbPos", 1, 3) +
      "--- direction cosines ---\n--- by rows ---\n1 0 0\n0 1 0\n0 0 1\nTrue GlbRotBladeT0\n--- velocity ---\n" +
      zeros("RootVel", 4, 6) + "--- loads ---\n" + zeros("DistrLoad", 1, 6) + zeros("TipLoad", 1, 6) +
      "0 NumPointLoads\neta Fx Fy Fz Mx My Mz\n(-) (N) (N) (N) (N-m) (N-m) (N-m)\n--- primary ---\n\"primary.dat\" "
      "InputFile\n" +
      (release > 3 ? "--- output ---\n0 WrVTK\n15 VTK_fps\n" : "");

  primary =
      "--- primary ---\nA test\n--- control ---\nFalse Echo\nFalse QuasiStaticInit\n0 rhoinf\n1 "
      "quadrature\n\"DEFAULT\" refine\n";
  for (const char* key : {"n_fact", "DTBeam", "load_retries", "NRMax", "stop_tol", "tngt_stf_fd", "tngt_stf_comp",
                          "tngt_stf_pert", "tngt_stf_difftol"}) {
    primary += fmt::format("\"DEFAULT\" {}\n", key);
  }
  primary +=
      "True RotStates\n--- geometry ---\n2 member_total\n5 kp_total\n1 3 - member\n2 3\nx y z twist\n(m) (m) (m) "
      "(deg)\n"
      "0 0 0 0\n0 0 2.5 0\n0 0 5 0\n0 0 7.5 0\n0 0 10 0\n--- mesh ---\n4 order_elem\n--- material ---\n\"blade.dat\" "
      "BldFile\n";
  if (release < 5) primary += "--- pitch ---\nFalse UsePitchAct\n200 PitchJ\n2E+07 PitchK\n500000 PitchC\n";
  primary +=
      "--- outputs ---\nFalse SumPrint\n\"ES16.8E2\" OutFmt\n2 NNodeOuts\n5, 9 OutNd\n  OutList - the channels\n"
      "\"TipTDxr, TipTDyr, TipTDzr\"\n\"TipRDxr, TipRDyr, TipRDzr\" - a comment\n\"RootFxr, RootFyr, "
      "RootFzr\"\n\"RootMxr, RootMyr, RootMzr\"\nEND\n";

  blade =
      "--- blade ---\nA test\n--- parameters ---\n2 station_total\n1 damp_type\n--- damping ---\nmu1 mu2 mu3 mu4 mu5 "
      "mu6\n(s) (s) (s) (s) (s) (s)\n"
      "0.001 0.002 0.003 0.004 0.005 0.006\n";
  if (release >= 5) blade += "--- modal damping ---\n2 n_modes\n0.05, 0.05 zeta\n";
  blade += "--- properties ---\n";
  for (const char* station : {"0.0\n", "1.0\n"}) {
    blade += station + diagonal({"4.0E+07", "5.0E+07", "1.0E+09", "8.0E+06", "2.0E+06", "1.0E+06"}) +
             diagonal({"20.0", "20.0", "20.0", "0.8", "0.2", "1.0"});
  }
}

std::string BeamDynFiles::write(const Folder& folder) const {
  folder.write("primary.dat", primary);
  folder.write("blade.dat", blade);
  return folder.write("case.inp", driver);
}

Result BeamDynFiles::attempt(const Words& options) const {
  const Folder folder;
  return attempt_file(write(folder), options);
}

}  // namespace samara::test
