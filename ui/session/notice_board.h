#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// A message about a level that stays above the canvas until it is dealt with.
struct Notice {
    enum class Kind {
        /// Belongs to the undo step that was current when it was added, and is hidden while that step is
        /// undone.
        Note,
        /// Describes the level's files, so undo does not affect it.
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
        /// The notice is shown only at or after the undo step with this serial number.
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
