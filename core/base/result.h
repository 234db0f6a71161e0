#pragma once

#include <QString>

#include <tl/expected.hpp>

namespace levelweft {

/// Something a user can cause and can put right. `line` counts from 1; 0 means the whole file.
struct Error {
    QString cause;
    QString file;
    qint64 line = 0;
    /// The work stopped because the user asked it to, so there is nothing to report.
    bool isCancellation = false;

    /// The same error, in `path` unless it already names a file.
    Error in(const QString& path) const {
        return {cause, file.isEmpty() ? path : file, line, isCancellation};
    }

    /// "file:line: cause", without the parts that are unknown.
    QString text() const {
        const QString place =
            line > 0 ? (file.isEmpty() ? "line " : file + ':') + QString::number(line) : file;
        return place.isEmpty() ? cause : place + ": " + cause;
    }
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> fail(QString cause, QString file = {}, qint64 line = 0) {
    return fail(Error{std::move(cause), std::move(file), line});
}

} // namespace levelweft
