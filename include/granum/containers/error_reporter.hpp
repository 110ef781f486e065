// Kokkos::Experimental::ErrorReporter: keeps the first few reports that kernels make, and counts them all.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/base/integers.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/copy/mirror.hpp>
#include <granum/copy/resize.hpp>
#include <granum/view/subview.hpp>

#include <climits>
#include <cstddef>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace Kokkos::Experimental {

template <class ReportType, class DeviceType = typename DefaultExecutionSpace::device_type>
class ErrorReporter {
 public:
  using report_type = ReportType;
  using device_type = DeviceType;
  using execution_space = typename DeviceType::execution_space;

  ErrorReporter(const std::string& label, int size)
      : attempts_(label + "::attempts"), reporters_(label + "::reporters", size), reports_(label + "::reports", size) {}
  ErrorReporter(int size) : ErrorReporter("ErrorReporter", size) {}

  // Whether there was room for the report.
  KOKKOS_FUNCTION bool add_report(int reporter_id, report_type report) const {
    const std::size_t place = atomic_fetch_add(&attempts_(), 1);
    if (place >= reports_.extent(0)) return false;
    reporters_(place) = reporter_id;
    reports_(place) = report;
    return true;
  }

  int capacity() const { return reports_.extent_int(0); }
  int num_reports() const { return granum::detail::lesser(num_report_attempts(), capacity()); }
  bool full() const { return num_report_attempts() >= capacity(); }

  // Stops at INT_MAX.
  int num_report_attempts() const {
    std::size_t attempts = 0;
    deep_copy(attempts, attempts_);
    return int(granum::detail::lesser<std::size_t>(attempts, INT_MAX));
  }

  std::pair<std::vector<int>, std::vector<report_type>> get_reports() const {
    const int count = num_reports();
    const auto reporters = first_on_host(reporters_, count);
    const auto reports = first_on_host(reports_, count);
    return {{reporters.data(), reporters.data() + count}, {reports.data(), reports.data() + count}};
  }

  void clear() const { deep_copy(attempts_, 0); }

  // Keeps the reports that fit. If there is room for more, the attempts that found none are forgotten.
  void resize(std::size_t size) {
    const auto kept = std::size_t(num_reports());
    Kokkos::resize(reports_, size);
    Kokkos::resize(reporters_, size);
    if (size > kept) deep_copy(attempts_, kept);
  }

  // ---- Kokkos 4's names

  int getCapacity() const { return capacity(); }
  int getNumReports() const { return num_reports(); }
  int getNumReportAttempts() const { return num_report_attempts(); }
  void getReports(std::vector<int>& reporters, std::vector<report_type>& reports) const {
    std::tie(reporters, reports) = get_reports();
  }
  template <class... Reporters, class... Reports>
  void getReports(View<Reporters...>& reporters, View<Reports...>& reports) const {
    const int count = num_reports();
    reporters = View<Reporters...>("ErrorReporter::reporters", count);
    reports = View<Reports...>("ErrorReporter::reports", count);
    deep_copy(reporters, first_on_host(reporters_, count));
    deep_copy(reports, first_on_host(reports_, count));
  }

 private:
  template <class Array>
  static auto first_on_host(const Array& array, int count) {
    return create_mirror_view_and_copy(HostSpace{}, Kokkos::subview(array, Kokkos::make_pair(0, count)));
  }

  View<std::size_t, device_type> attempts_;
  View<int*, device_type> reporters_;
  View<report_type*, device_type> reports_;
};

}  // namespace Kokkos::Experimental
