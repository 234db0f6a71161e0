#include "core/edit/history.h"

#include "core/model/source_text.h"

namespace levelweft {

History::History(Level start, std::size_t byteLimit) : byteLimit_(byteLimit) {
    steps_.push_back({"Start", std::move(start)});
}

void History::push(Step step) {
    const Level& before = current().level;
    const Level& after = step.level;
    step.bytes =
        sizeof(Step) + after.objects.bytesBeyond(before.objects) + step.selection.count() * sizeof(ObjectId);
    if (after.source && after.source != before.source) {
        for (const QByteArray& page : after.source->pages) {
            step.bytes += page.size();
        }
    }
    if (after.recipe && after.recipe != before.recipe) {
        step.bytes += after.recipe->pins.cells.size() * sizeof(Cell) +
                      after.recipe->pins.objects.size() * sizeof(Object);
    }
    steps_.resize(position_ + 1);
    steps_.push_back(std::move(step));

    std::size_t total = 0;
    for (std::size_t at = 1; at < steps_.size(); ++at) {
        total += steps_[at].bytes;
    }
    while (total > byteLimit_ && steps_.size() > 2) {
        steps_.pop_front();
        total -= steps_.front().bytes;
    }
    position_ = steps_.size() - 1;
}

} // namespace levelweft
