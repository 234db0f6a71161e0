#include "ui/session/notice_board.h"

#include <algorithm>

namespace levelweft {

NoticeBoard::NoticeBoard(const Document& document) : document_(document) {
    connect(&document, &Document::historyChanged, this, &NoticeBoard::followHistory);
}

std::vector<Notice> NoticeBoard::shown() const {
    std::vector<Notice> notices;
    for (const Entry& entry : entries_) {
        if (entry.step <= step_) {
            notices.push_back(entry.notice);
        }
    }
    return notices;
}

void NoticeBoard::add(Notice notice) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.notice.id == notice.id; });
    const std::uint64_t step = notice.kind == Notice::Kind::Note ? step_ : 0;
    entries_.push_back({std::move(notice), step});
    emit changed();
}

void NoticeBoard::remove(const QString& id) {
    if (std::erase_if(entries_, [&](const Entry& entry) { return entry.notice.id == id; }) > 0) {
        emit changed();
    }
}

void NoticeBoard::followHistory() {
    const std::uint64_t before = std::exchange(step_, document_.history().current().serial);
    if (step_ > newestStep_) {
        // A new step has dropped those that were undone.
        newestStep_ = step_;
        std::erase_if(entries_, [&](const Entry& entry) { return entry.step > before; });
    }
    if (std::ranges::any_of(
            entries_, [&](const Entry& entry) { return (entry.step <= before) != (entry.step <= step_); })) {
        emit changed();
    }
}

} // namespace levelweft
