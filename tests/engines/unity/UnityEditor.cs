// Stand-ins for the UnityEditor types that baking and building use.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public GameObject[] GetRootGameObjects() => Object.Alive.OfType<GameObject>().Where(top => top.transform.parent == null).ToArray();
    }

    public static class SceneManager
    {
        public static Scene GetActiveScene() => new Scene();
        public static void MoveGameObjectToScene(GameObject moved, Scene scene) { }
    }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager { public static bool MarkSceneDirty(Scene scene) => true; }
}

namespace UnityEditor.Build.Reporting
{
    public class BuildReport { }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback { int callbackOrder { get; } }
    public interface IPreprocessBuildWithReport : IOrderedCallback { void OnPreprocessBuild(Reporting.BuildReport report); }
    public interface IProcessSceneWithReport : IOrderedCallback { void OnProcessScene(Scene scene, Reporting.BuildReport report); }
}

namespace UnityEditor
{
    public class MenuItem : Attribute { public MenuItem(string path, bool isValidation = false) { } }
    public static class Selection { public static GameObject activeGameObject; }
    public static class Unwrapping { public static bool GenerateSecondaryUVSet(Mesh mesh) => true; }

    [Flags]
    public enum StaticEditorFlags { ContributeGI = 1, OccluderStatic = 2, BatchingStatic = 4, OccludeeStatic = 16, ReflectionProbeStatic = 64 }

    public static class GameObjectUtility
    {
        public static readonly HashSet<GameObject> Still = new HashSet<GameObject>();
        public static void SetStaticEditorFlags(GameObject target, StaticEditorFlags flags) => Still.Add(target);
    }

    public static class EditorUtility
    {
        public static string ChosenFile;
        public static string OpenFilePanel(string title, string folder, string extension) => $"{folder}/{ChosenFile}.{extension}";
        public static void SetDirty(Object target) { }
    }

    public static class Undo
    {
        public static void RegisterCreatedObjectUndo(Object made, string name) { }
        public static void DestroyObjectImmediate(Object target) => Object.DestroyImmediate(target);
    }

    public static class PrefabUtility
    {
        public static Object InstantiatePrefab(Object prefab, Transform parent) => Object.Instantiate((GameObject)prefab, parent);

        public static GameObject SaveAsPrefabAsset(GameObject pattern, string path)
        {
            var prefab = new GameObject(pattern.name);
            AssetDatabase.CreateAsset(prefab, path);
            return prefab;
        }
    }

    public static class AssetDatabase
    {
        public static readonly Dictionary<Object, string> Paths = new Dictionary<Object, string>();
        static readonly HashSet<string> Folders = new HashSet<string>();

        public static void Refresh() { }
        public static void SaveAssets() { }
        public static bool IsValidFolder(string path) => Folders.Contains(path);
        public static bool DeleteAsset(string path) => Folders.Remove(path);
        public static string GUIDToAssetPath(string guid) => guid;
        public static void AddObjectToAsset(Object part, Object asset) => Paths.Add(part, Paths[asset]);

        public static string CreateFolder(string parent, string name)
        {
            Folders.Add($"{parent}/{name}");
            return $"{parent}/{name}";
        }

        public static string GenerateUniqueAssetPath(string path)
        {
            return Folders.Contains(path) || Paths.ContainsValue(path) ? GenerateUniqueAssetPath(path + "1") : path;
        }

        public static void CreateAsset(Object asset, string path)
        {
            const string resources = "Assets/Resources/";
            Paths.Add(asset, path);
            if (path.StartsWith(resources, StringComparison.Ordinal)) Resources.Assets[Path.ChangeExtension(path, null).Substring(resources.Length)] = asset;
        }
    }
}
