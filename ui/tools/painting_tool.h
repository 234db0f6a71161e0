#pragma once

#include "ui/session/tool.h"

namespace levelweft {

/// The base of the brush, fill and shape tools. In all of them the right button picks an object, or drags out
/// a stamp.
class PaintingTool : public Tool {
public:
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) final;
    Feedback feedback(const ToolContext& context, const Pointer* pointer) final;

    /// The workspace's brush with its objects moved to the current layer, if one is chosen. A stamp with
    /// several objects in one cell keeps its own layers.
    static Brush activeBrush(const ToolContext& context);
    /// The layer of the first object of `activeBrush`.
    static Name activeLayer(const ToolContext& context);

    /// What the brush would put in `cells`.
    static Objects covering(const ToolContext& context, const Cells& cells);
    /// Finds cells in a document, and may set a message about them. See `BulkEdit` for what it may use.
    using Region = std::function<Result<Cells>(const Document&, QString& message)>;
    /// Covers a region of about `size` cells with the brush, as one undo step.
    static void paintRegion(const ToolContext& context, const QString& stepName, double size, Region region);

    /// The seed for random mode. It changes only with an edit, so the ghost shows what will be placed.
    static std::uint64_t seed(const ToolContext& context) { return context.session().revision(); }

protected:
    /// `pressLeft` and `hover` receive the pointer with the offset of `activeLayer` subtracted.
    virtual std::unique_ptr<Gesture> pressLeft(const ToolContext& context, const Pointer& pointer) = 0;
    /// Shows the brush's first object in the cell under the pointer.
    virtual Feedback hover(const ToolContext& context, const Pointer& pointer);
};

/// Whether this pointer places on the grid: Ctrl reverses the Snap to Grid setting.
bool isSnapped(const Workspace& workspace, const Pointer& pointer);

} // namespace levelweft
