#pragma once

#include "core/edit/selection.h"
#include "core/model/level.h"

#include <deque>
#include <functional>

namespace levelweft {

class PaletteChange;

/// Undoes or redoes what a step did beyond its level and its palette, such as relinking other levels. It is
/// called just before the level itself goes back or forward.
using SideEffect = std::function<void(bool isRedo)>;

/// The states that undo and redo move between. States share the pages that they have in common, so a step
/// costs only what it changed. QUndoStack cannot drop old steps by size, which is why it is not used.
class History {
public:
    struct Step {
        QString name;
        Level level;
        /// The selection after the step, and the one that undoing it restores.
        Selection selection;
        Selection selectionBefore;
        /// What the step did to the palette; null when nothing.
        std::shared_ptr<const PaletteChange> paletteChange;
        /// Null for most steps.
        SideEffect sideEffect;
        /// Increases with each new step. It is 0 for the starting state.
        std::uint64_t serial = 0;
        /// An estimate of the memory that the step adds, which `push` fills in.
        std::size_t bytes = 0;
    };

    static constexpr std::size_t defaultByteLimit = std::size_t{1} << 30;

    explicit History(Level start, std::size_t byteLimit = defaultByteLimit);

    /// Adds a step after the current one and drops those that were undone. The oldest steps go when the
    /// history outgrows its limit, but the newest can always be undone.
    void push(Step step);
    /// Changes the level of every step.
    void rewrite(const std::function<void(Level&)>& change) {
        for (Step& step : steps_) {
            change(step.level);
        }
    }
    void moveTo(std::size_t position) { position_ = position; }

    /// Step 0 is the oldest state, which cannot be undone.
    const std::deque<Step>& steps() const { return steps_; }
    std::size_t position() const { return position_; }
    const Step& current() const { return steps_[position_]; }
    bool canUndo() const { return position_ > 0; }
    bool canRedo() const { return position_ + 1 < steps_.size(); }

private:
    std::deque<Step> steps_;
    std::size_t position_ = 0;
    std::size_t byteLimit_;
};

} // namespace levelweft
