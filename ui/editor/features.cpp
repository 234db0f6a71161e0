#include "ui/editor/features.h"

namespace levelweft {

// Each is defined in the file of its name.
void installBrushTool(Shell&);
void installCampaignDialog(Shell&);
void installCavePanel(Shell&);
void installClipboardCommands(Shell&);
void installCommandSearch(Shell&);
void installCrashRecovery(Shell&);
void installDressingFollower(Shell&);
void installDressingPanel(Shell&);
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
void installLdtkCommand(Shell&);
void installLayersPanel(Shell&);
void installLevelCommands(Shell&);
void installLevelsPanel(Shell&);
void installMapFrameTool(Shell&);
void installMazePanel(Shell&);
void installMemoryReturn(Shell&);
void installMinimapPanel(Shell&);
void installModelImport(Shell&);
void installMoveRecipeTool(Shell&);
void installOutlineTools(Shell&);
void installPalettePanel(Shell&);
void installPatternPanel(Shell&);
void installPinCommands(Shell&);
void installPlayCommands(Shell&);
void installProblemsPanel(Shell&);
void installPropertiesPanel(Shell&);
void installRecipesPanel(Shell&);
void installReferenceArrows(Shell&);
void installSelectTools(Shell&);
void installShapeTool(Shell&);
void installShortcutEditor(Shell&);
void installSketchFollower(Shell&);
void installSketchPanel(Shell&);
void installStageCommands(Shell&);
void installStatusBar(Shell&);
void installRecipeMismatchNotice(Shell&);
void installStoreyBar(Shell&);
void installStrayClicks(Shell&);
void installTerrainPanel(Shell&);
void installTilesetsPanel(Shell&);
void installTrackPanel(Shell&);
void installTweakTool(Shell&);
void installTypingKeys(Shell&);
void installUnusedMaps(Shell&);
void installView3dPane(Shell&);
void installViewCommands(Shell&);
void installWorldPane(Shell&);

const std::vector<Feature>& editorFeatures() {
    static const std::vector<Feature> features = {
        installFileCommands,    installViewCommands,    installStatusBar,
        installStoreyBar,       installCrashRecovery,   installStrayClicks,
        installMemoryReturn,    installEditCommands,    installClipboardCommands,
        installLevelCommands,   installBrushTool,       installEraserTool,
        installFillTool,        installShapeTool,       installSelectTools,
        installOutlineTools,    installTweakTool,       installImageMapView,
        installMapFrameTool,    installPalettePanel,    installTilesetsPanel,
        installModelImport,     installStageCommands,   installLayersPanel,
        installMinimapPanel,    installHistoryPanel,    installGrounding,
        installMoveRecipeTool,  installDressingPanel,   installDressingFollower,
        installRecipesPanel,    installPinCommands,     installRecipeMismatchNotice,
        installTrackPanel,      installCampaignDialog,  installMazePanel,
        installCavePanel,       installPatternPanel,    installTerrainPanel,
        installSketchPanel,     installUnusedMaps,      installSketchFollower,
        installPropertiesPanel, installReferenceArrows, installView3dPane,
        installWorldPane,       installLevelsPanel,     installProblemsPanel,
        installImportCommand,   installLdtkCommand,     installExportCommands,
        installEngineCommands,  installPlayCommands,    installCommandSearch,
        installShortcutEditor,  installHelpCommands,    installTypingKeys,
    };
    return features;
}

} // namespace levelweft
