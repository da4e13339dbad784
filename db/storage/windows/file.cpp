// The reading half of File. The solver does not run on Windows, so nothing writes there.

#include "db/storage/file.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "db/error.hpp"

namespace moulin {

File::File(std::filesystem::path path)
    : path_(std::move(path)),
      descriptor_(::_wopen(path_.c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT)) {
    if (descriptor_ < 0) throw io_error(path_, "open", errno);
}

File::~File() {
    ::_close(descriptor_);
}

std::uint64_t File::size() const {
    struct _stat64 status {};
    if (::_fstat64(descriptor_, &status) != 0) throw io_error(path_, "examine", errno);
    return static_cast<std::uint64_t>(status.st_size);
}

void File::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    const auto handle = reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor_));
    while (!bytes.empty()) {
        // The offset goes with the call, so that threads need not share a place in the file.
        OVERLAPPED place{};
        place.Offset = static_cast<DWORD>(offset);
        place.OffsetHigh = static_cast<DWORD>(offset >> 32);
        const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), MAXDWORD));
        DWORD count = 0;
        if (::ReadFile(handle, bytes.data(), wanted, &count, &place) == 0) {
            // Windows words its errors in the local code page, and our messages are UTF-8.
            if (const DWORD cause = ::GetLastError(); cause != ERROR_HANDLE_EOF) {
                throw DatabaseError(Fault::io, path_,
                                    "cannot read: Windows error " + std::to_string(cause));
            }
        }
        if (count == 0) throw damage(path_, "the file is cut short");
        bytes = bytes.subspan(count);
        offset += count;
    }
}

}  // namespace moulin
