#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// Something about a level that stays above the canvas until it is dealt with.
struct Notice {
    enum class Kind {
        /// About the latest undo step. It is shown only while that step is not undone.
        Note,
        /// About the level's files, which no undo changes.
        Condition,
        /// A condition that stops checking and generating, and so cannot be dismissed.
        Hold,
    };

    /// A notice replaces the one with the same id.
    QString id;
    QString text;
    /// Buttons. Choosing one dismisses the notice, unless that is a hold.
    std::vector<std::pair<QString, std::function<void()>>> choices;
    Kind kind = Kind::Note;
};

/// One document's notices.
class NoticeBoard : public QObject {
    Q_OBJECT

public:
    explicit NoticeBoard(const Document& document);

    std::vector<Notice> shown() const;
    void add(Notice notice);
    void remove(const QString& id);

signals:
    void changed();

private:
    struct Entry {
        Notice notice;
        /// The serial number of the step that it needs.
        std::uint64_t step = 0;
    };

    void followHistory();

    const Document& document_;
    std::vector<Entry> entries_;
    /// The serial numbers of the current step, and of the latest that was ever made.
    std::uint64_t step_ = 0;
    std::uint64_t newestStep_ = 0;
};

} // namespace levelweft
