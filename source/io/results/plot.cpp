#include "io/results/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/text/text.hpp"

namespace samara {
namespace {

constexpr double left = 70.0;
constexpr double right = 690.0;
constexpr double top = 44.0;
constexpr double bottom = 540.0;

struct Scale {
  double least;
  double most;
  double from;
  double to;

  [[nodiscard]] double operator()(double value) const { return from + (value - least) / (most - least) * (to - from); }

  [[nodiscard]] std::vector<double> ticks() const {
    double step = std::pow(10.0, std::floor(std::log10((most - least) / 4.0)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= (most - least) / step > 10.0 ? factor : 1.0;
    std::vector<double> values;
    for (int k = 0; k < 12; ++k) {
      const double value = (std::ceil(least / step - 1e-9) + k) * step;
      if (value <= most + 1e-9 * step) values.push_back(value + 0.0);
    }
    return values;
  }
};

std::pair<Scale, Scale> scales_of(const std::vector<Plot::Line>& lines) {
  Scale x{1e300, -1e300, left, right};
  Scale y{0.0, 0.0, bottom, top};
  for (const Plot::Line& line : lines) {
    for (std::size_t k = 0; k < line.x.size() && !line.is_guide; ++k) {
      x = {std::min(x.least, line.x[k]), std::max(x.most, line.x[k]), left, right};
      y = {std::fmin(y.least, 1.05 * line.y[k]), std::fmax(y.most, 1.05 * line.y[k]), bottom, top};
    }
  }
  for (Scale* scale : {&x, &y}) {
    if (!(scale->most > scale->least)) scale->most = (scale->least = std::min(scale->least, 0.0)) + 1.0;
  }
  return {x, y};
}

std::string grid(const Scale& x, const Scale& y) {
  std::string text;
  for (const double tick : x.ticks())
    text += fmt::format(
        R"(<path d="M{0:.1f} {1}V{2}" stroke="#e4e4e4"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4:g}</text>)"
        "\n",
        x(tick), top, bottom, bottom + 18, tick);
  for (const double tick : y.ticks())
    text += fmt::format(
        R"(<path d="M{1} {0:.1f}H{2}" stroke="#e4e4e4"/><text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4:g}</text>)"
        "\n",
        y(tick), left, right, left - 7, tick);
  return text + fmt::format(R"(<path d="M{} {}V{}H{}V{}z" fill="none" stroke="#555"/>)"
                            "\n",
                            left, top, bottom, right, top);
}

struct Name {
  double y;
  std::string text;
  const char* colour;
};

/// Beside the plot, moved apart where they would overlap.
std::string names(std::vector<Name> all) {
  const double gap = std::min(14.0, (bottom - top) / static_cast<double>(all.size() + 1));
  std::ranges::stable_sort(all, std::greater{}, &Name::y);
  std::string text;
  double limit = bottom;
  for (std::size_t k = 0; k < all.size(); ++k) {
    const double y = std::max(std::min(all[k].y, limit), top + gap * static_cast<double>(all.size() - 1 - k));
    limit = y - gap;
    text += fmt::format(R"(<path d="M{0} {1:.1f}L{2} {3:.1f}" stroke="{4}" stroke-width="0.6"/>)"
                        R"(<text x="{2}" dx="3" y="{3:.1f}" dy="4" fill="{4}">{5}</text>)"
                        "\n",
                        right, all[k].y, right + 16, y, all[k].colour, xml_text(all[k].text));
  }
  return text;
}

}  // namespace

std::string Plot::svg() const {
  constexpr const char* colours[] = {"#1b6ca8", "#c2481b", "#2a8540", "#8045a8",
                                     "#a07400", "#0f8089", "#b8336a", "#55606e"};
  const auto [x, y] = scales_of(lines);
  std::string text =
      fmt::format(
          R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 940 590" font-family="sans-serif" font-size="12">
<rect width="940" height="590" fill="white"/>
<text x="{0}" y="27" font-size="16">{1}</text>
<text x="{2}" y="578" text-anchor="middle">{3}</text>
<text transform="translate(18 {4}) rotate(-90)" text-anchor="middle">{5}</text>
)svg",
          left, xml_text(title), 0.5 * (left + right), xml_text(x_name), 0.5 * (top + bottom), xml_text(y_name)) +
      grid(x, y);
  std::vector<Name> beside;
  for (const Line& line : lines) {
    const char* colour = line.is_guide ? "#777" : colours[beside.size() % std::size(colours)];
    std::string path;
    double end_x = 0.0;
    double end_y = bottom;
    for (std::size_t k = 0; k < line.x.size(); ++k) {
      if (std::isnan(line.y[k])) continue;
      // A guide ends where it leaves the plot.
      const double part = k > 0 && line.y[k] > y.most ? (y.most - line.y[k - 1]) / (line.y[k] - line.y[k - 1]) : 1.0;
      end_x = x(part < 1.0 ? std::lerp(line.x[k - 1], line.x[k], part) : line.x[k]);
      end_y = y(std::min(line.y[k], y.most));
      path += fmt::format("{}{:.1f} {:.1f}", k == 0 || std::isnan(line.y[k - 1]) ? 'M' : 'L', end_x, end_y);
    }
    text += fmt::format(R"(<path d="{}" fill="none" stroke="{}" {}><title>{}</title></path>)"
                        "\n",
                        path, colour, line.is_guide ? R"(stroke-dasharray="5 4")" : R"(stroke-width="1.8")",
                        xml_text(line.name));
    if (line.is_guide) {
      text += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" dx="-6" dy="{}" text-anchor="end" fill="#555">{}</text>)"
                          "\n",
                          end_x, end_y, end_y < top + 14 ? 14 : -3, xml_text(line.name));
    } else {
      beside.push_back({end_y, line.name, colour});
    }
  }
  for (const Mark& mark : marks)
    text +=
        fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="white" stroke="black"><title>{}</title></circle>)"
                    "\n",
                    x(mark.x), y(mark.y), xml_text(mark.note));
  return text + names(std::move(beside)) + "</svg>\n";
}

}  // namespace samara
