#include "ui/shell/shell.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace levelweft {
namespace {

/// Gives the memory of closed levels back to the system, once the jobs with snapshots of them have ended.
class MemoryReturn : public QObject {
public:
    explicit MemoryReturn(Shell& shell) : QObject(&shell) {
        waiting_.setSingleShot(true);
        waiting_.setInterval(300);
        connect(&shell.workspace(), &Workspace::sessionClosing, &waiting_, qOverload<>(&QTimer::start));
        connect(&waiting_, &QTimer::timeout, this, [this] {
            if (Job::running().empty()) {
                freeing_.start([](const Progress&) { return freeUnused(); }, [](std::size_t) {});
            } else {
                waiting_.start();
            }
        });
    }

private:
    static std::size_t freeUnused() {
        const std::size_t left = Fields::freeUnused();
#ifdef __GLIBC__
        // Pages of objects are too small for glibc to return by itself.
        malloc_trim(0);
#endif
        return left;
    }

    QTimer waiting_;
    Job freeing_;
};

} // namespace

void installMemoryReturn(Shell& shell) {
    new MemoryReturn(shell);
}

} // namespace levelweft
