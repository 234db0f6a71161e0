#include "ui/editor/features.h"

namespace levelweft {

// Each is defined in the file of its name.
void installBrushTool(Shell&);
void installCampaignDialog(Shell&);
void installClipboardCommands(Shell&);
void installCommandSearch(Shell&);
void installCrashRecovery(Shell&);
void installEditCommands(Shell&);
void installEngineCommands(Shell&);
void installEraserTool(Shell&);
void installExportCommands(Shell&);
void installFileCommands(Shell&);
void installFillTool(Shell&);
void installGrounding(Shell&);
void installHelpCommands(Shell&);
void installHistoryPanel(Shell&);
void installImageMapView(Shell&);
void installImportCommand(Shell&);
void installLayersPanel(Shell&);
void installLevelCommands(Shell&);
void installLevelsPanel(Shell&);
void installMapFrameTool(Shell&);
void installMazePanel(Shell&);
void installMinimapPanel(Shell&);
void installOutlineTools(Shell&);
void installPalettePanel(Shell&);
void installPanelFollowing(Shell&);
void installPinCommands(Shell&);
void installPlayCommands(Shell&);
void installProblemsPanel(Shell&);
void installPropertiesPanel(Shell&);
void installReferenceArrows(Shell&);
void installSelectTools(Shell&);
void installShapeTool(Shell&);
void installShortcutEditor(Shell&);
void installSketchFollower(Shell&);
void installSketchPanel(Shell&);
void installStatusBar(Shell&);
void installStrayClicks(Shell&);
void installTerrainPanel(Shell&);
void installTrackPanel(Shell&);
void installTweakTool(Shell&);
void installTypingKeys(Shell&);
void installUnusedMaps(Shell&);
void installView3dPane(Shell&);
void installViewCommands(Shell&);

const std::vector<Feature>& editorFeatures() {
    static const std::vector<Feature> features = {
        installFileCommands,   installViewCommands,   installStatusBar,         installCrashRecovery,
        installStrayClicks,    installEditCommands,   installClipboardCommands, installLevelCommands,
        installBrushTool,      installEraserTool,     installFillTool,          installShapeTool,
        installSelectTools,    installOutlineTools,   installTweakTool,         installImageMapView,
        installMapFrameTool,   installPalettePanel,   installLayersPanel,       installMinimapPanel,
        installHistoryPanel,   installPinCommands,    installTrackPanel,        installCampaignDialog,
        installMazePanel,      installTerrainPanel,   installGrounding,         installSketchPanel,
        installUnusedMaps,     installSketchFollower, installPropertiesPanel,   installReferenceArrows,
        installLevelsPanel,    installProblemsPanel,  installView3dPane,        installImportCommand,
        installExportCommands, installEngineCommands, installPlayCommands,      installPanelFollowing,
        installCommandSearch,  installShortcutEditor, installHelpCommands,      installTypingKeys,
    };
    return features;
}

} // namespace levelweft
