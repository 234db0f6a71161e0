using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Levelweft
{
    /// <summary>Sees to it that a built game has what the loader needs to make terrain and meshes.</summary>
    public sealed class BuildSupport : IPreprocessBuildWithReport, IProcessSceneWithReport
    {
        public int callbackOrder => 0;

        /// <summary>Saves the materials of the current render pipeline under Resources.</summary>
        public void OnPreprocessBuild(BuildReport report)
        {
            Directory.CreateDirectory(Catalog.Folder);
            // This also imports the art that Levelweft has brought since Unity last had the focus.
            AssetDatabase.Refresh();
            foreach (MaterialKind kind in Enum.GetValues(typeof(MaterialKind)))
            {
                if (Materials.Saved(kind) == null) AssetDatabase.CreateAsset(Materials.Create(kind), $"Assets/Resources/{Materials.ResourceOf(kind)}.mat");
            }
            AssetDatabase.SaveAssets();
        }

        /// <summary>
        /// Unity leaves its terrain resources out unless a scene holds a Terrain, so the built copy of each scene
        /// with a loader gets an inactive one. There is no report when the editor merely enters play mode.
        /// </summary>
        public void OnProcessScene(Scene scene, BuildReport report)
        {
            if (report == null || !scene.GetRootGameObjects().Any(top => top.GetComponentsInChildren<LevelLoader>(true).Any())) return;
            GameObject placeholder = Terrain.CreateTerrainGameObject(new TerrainData());
            placeholder.name = "Levelweft terrain placeholder";
            placeholder.GetComponent<Terrain>().materialTemplate = Materials.Saved(MaterialKind.Terrain);
            placeholder.SetActive(false);
            SceneManager.MoveGameObjectToScene(placeholder, scene);
        }
    }
}
