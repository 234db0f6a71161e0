#include "core/base/registry.h"
#include "core/model/source_text.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

/// Reports lines that could not be read, and what the classic loader would trip over.
void inspectFileForm(const Inspection& inspection, Problems& problems) {
    const SourceText* source = inspection.level.source.get();
    if (!source) {
        return;
    }
    for (const Error& bad : source->badLines) {
        problems.push_back(
            {.severity = Severity::Error, .code = "bad-line", .message = bad.cause, .line = bad.line});
    }
    std::optional<QuickFix> tidy;
    if (source->badLineCount == 0) {
        tidy = {"Tidy the file", [](Level& level) { level.source.reset(); }};
    }
    if (source->objects[0].exists() && inspection.level.title.isEmpty()) {
        problems.push_back({Severity::Warning,
                            "classic-loader",
                            "the classic loader would drop this object, since it takes line 1 for a title",
                            {},
                            {},
                            1,
                            tidy});
    }
    if (source->firstBlankOrCommentLine > 0) {
        problems.push_back(
            {Severity::Warning,
             "classic-loader",
             "the classic loader would stop at this line: it reads no blank, comment or title after line 1",
             {},
             {},
             source->firstBlankOrCommentLine,
             tidy});
    }
}

const Registration<Validator> registration([] { return Validator{100, inspectFileForm}; });

} // namespace
} // namespace levelweft
