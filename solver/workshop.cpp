#include "solver/workshop.hpp"

#include <utility>

namespace moulin {

Workshop::Workshop(std::filesystem::path place, Manifest contents, const Kernel& chosen,
                   int thread_count)
    : folder(std::move(place)),
      manifest(std::move(contents)),
      kernel(chosen),
      threads(thread_count),
      graph(rules()),
      layout(rules().board),
      geometry(rules().board, layout) {
    for (int thread = 0; thread < threads; ++thread) {
        std::get<0>(sweepers_).emplace_back(rules(), layout, geometry, kernel);
        std::get<1>(sweepers_).emplace_back(rules(), layout, geometry, kernel);
    }
}

}  // namespace moulin
