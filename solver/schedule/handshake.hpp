#pragma once

#include <functional>
#include <string>
#include <vector>

#include "db/format/manifest.hpp"
#include "solver/schedule/job.hpp"
#include "solver/schedule/scheduler.hpp"

/// Before any work, the ranks of a job make sure that they have the same rules and the same folder.
/// With no network, nothing is sent.
namespace moulin {

/// Every rank calls this first. The coordinator gets all ranks' offers, and the others get none.
/// On the coordinator it throws InputError if a rank has other rules.
[[nodiscard]] std::vector<Worker> register_worker(const Job& job, const Rules& rules, Worker own);

/// Reads something from the folder that another folder would not have.
using FolderSignature = std::function<std::string()>;

/// The coordinator's part: sends the manifest to all ranks, and throws NotVisible unless each
/// comes to read the same signature.
void announce_folder(const Job& job, const Manifest& manifest, const FolderSignature& signature);

/// The other ranks' part. Returns the coordinator's manifest.
[[nodiscard]] Manifest confirm_folder(const Job& job, const FolderSignature& signature);

}  // namespace moulin
