#pragma once

#include "core/base/result.h"
#include "core/model/objects/object.h"

#include <string>

namespace levelweft {

/// How a file spells its lines, so that new ones match.
struct LineStyle {
    std::string colon = ":";
    std::string comma = ",";
    std::string newline = "\n";
};

/// Appends `prefab:px,py,pz,rx,ry,rz` and any fields, without a line end.
void appendRecord(std::string& out, const Object& object, const LineStyle& style = {});
QString recordText(const Object& object);

/// Reads records, one line at a time. It remembers recent names, so keep one per thread for a whole file.
class RecordParser {
public:
    /// `line` has no line end. The error has a cause only.
    Result<Object> parse(std::string_view line);
    /// A faster `parse` for whole files. It fills in `object` but leaves its fields as text in `fields`.
    /// If it returns false, call `parse` for the cause.
    bool parseInto(std::string_view line, Object& object, std::string_view& fields);

private:
    Name nameOf(std::string_view text);

    /// A direct-mapped cache of recent names. It grows when it misses too often.
    std::vector<std::pair<std::string_view, Name>> recent_;
    std::size_t misses_ = 0;
};

bool isBlankOrComment(std::string_view line);
/// Whether a first line that is no valid record was meant as one, and so is damaged rather than a title.
bool resemblesRecord(std::string_view line);

} // namespace levelweft
