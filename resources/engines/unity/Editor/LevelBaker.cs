using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Levelweft
{
    /// <summary>Builds a level into the open scene for good, so that it can be lit and given a navigation mesh.</summary>
    public static class LevelBaker
    {
        const string Title = "Bake a Level into the Scene";
        const string Command = "Tools/Levelweft/" + Title + "...";

        /// <summary>
        /// It goes under the scene's loader, which is added if there is none, in place of a level that was baked
        /// there before. Null, with an error, when none of it can be built.
        /// </summary>
        public static GameObject Bake(string path)
        {
            var file = new LevelFile(path);
            Level level = LevelLoader.Read(file);
            if (level == null) return null;
            Scene scene = SceneManager.GetActiveScene();
            LevelLoader found = scene.GetRootGameObjects().SelectMany(top => top.GetComponentsInChildren<LevelLoader>(true)).FirstOrDefault();
            LevelLoader loader = found != null ? found : new GameObject("Level Loader").AddComponent<LevelLoader>();
            LevelRoot[] earlier = loader.gameObject.GetComponentsInChildren<LevelRoot>(true);
            var assets = new BakedAssets(file.Name);
            var builder = new LevelBuilder(loader, file, level, assets);
            if (!builder.Build("", ""))
            {
                if (found == null) Object.DestroyImmediate(loader.gameObject);
                return null;
            }
            builder.Terrain.Follow(Vector3.zero, float.PositiveInfinity, int.MaxValue);
            assets.Save();
            GameObject root = builder.Context.Root.gameObject;
            root.SetActive(true);
            foreach (LevelRoot old in earlier) Undo.DestroyObjectImmediate(old.gameObject);
            Undo.RegisterCreatedObjectUndo(found != null ? root : loader.gameObject, Title);
            EditorSceneManager.MarkSceneDirty(scene);
            return root;
        }

        [MenuItem(Command)]
        static void AskAndBake()
        {
            string path = EditorUtility.OpenFilePanel(Title, Application.streamingAssetsPath + "/Levels", "txt");
            if (path.Length > 0) Selection.activeGameObject = Bake(path);
        }

        [MenuItem(Command, true)]
        static bool CanBake() => !Application.isPlaying;
    }

    /// <summary>Saves what is made for a level in a new folder, so that an earlier bake stays whole for Undo.</summary>
    sealed class BakedAssets : LevelAssets
    {
        const string Parent = "Levelweft Baked";
        const StaticEditorFlags Still = StaticEditorFlags.ContributeGI | StaticEditorFlags.BatchingStatic
            | StaticEditorFlags.OccluderStatic | StaticEditorFlags.OccludeeStatic | StaticEditorFlags.ReflectionProbeStatic
#if !UNITY_2022_2_OR_NEWER
            | StaticEditorFlags.NavigationStatic
#endif
            ;

        readonly List<Object> saved = new List<Object>();
        readonly string folder;
        Object container;

        public BakedAssets(string level)
        {
            if (!AssetDatabase.IsValidFolder("Assets/" + Parent)) AssetDatabase.CreateFolder("Assets", Parent);
            string name = Path.GetFileName(AssetDatabase.GenerateUniqueAssetPath($"Assets/{Parent}/{level}"));
            folder = AssetDatabase.GUIDToAssetPath(AssetDatabase.CreateFolder("Assets/" + Parent, name));
        }

        public override T Keep<T>(T asset)
        {
            if (asset is Mesh mesh && mesh.vertexCount > 0) Unwrapping.GenerateSecondaryUVSet(mesh);
            if (asset is TerrainData) AssetDatabase.CreateAsset(asset, FreePath("Terrain.asset"));
            else if (container == null) AssetDatabase.CreateAsset(container = asset, FreePath("Art.asset"));
            else AssetDatabase.AddObjectToAsset(asset, container);
            saved.Add(asset);
            return asset;
        }

        public override GameObject KeepPrefab(GameObject pattern)
        {
            AssetDatabase.SaveAssets();
            GameObject prefab = PrefabUtility.SaveAsPrefabAsset(pattern, FreePath("Plant.prefab"));
            Object.DestroyImmediate(pattern);
            return prefab;
        }

        public override GameObject Instantiate(GameObject prefab, Transform parent) => (GameObject)PrefabUtility.InstantiatePrefab(prefab, parent);

        public override void MarkStill(GameObject placed)
        {
            foreach (Transform part in placed.GetComponentsInChildren<Transform>(true))
            {
                GameObjectUtility.SetStaticEditorFlags(part.gameObject, Still);
            }
        }

        public override void ReleaseAll() => AssetDatabase.DeleteAsset(folder);

        public void Save()
        {
            saved.ForEach(EditorUtility.SetDirty);
            AssetDatabase.SaveAssets();
        }

        string FreePath(string name) => AssetDatabase.GenerateUniqueAssetPath($"{folder}/{name}");
    }
}
