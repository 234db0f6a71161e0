using System.Collections.Generic;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Looks each name up under Resources once, and warns once of each that is missing.</summary>
    sealed class Prefabs
    {
        readonly Dictionary<string, GameObject> known = new Dictionary<string, GameObject>();
        readonly LevelAssets assets;

        public Prefabs(LevelAssets assets) => this.assets = assets;

        public List<string> Missing { get; } = new List<string>();

        /// <summary>Null when there is no such prefab.</summary>
        public GameObject Find(string name)
        {
            if (!known.TryGetValue(name, out GameObject prefab)) known[name] = prefab = Resources.Load<GameObject>(name);
            return prefab;
        }

        public void ReportMissing(string name)
        {
            if (Missing.Contains(name)) return;
            Missing.Add(name);
            Debug.LogWarning($"Levelweft: there is no prefab \"{name}\" under a Resources folder.");
        }

        /// <summary>Null when the prefab is missing. The object's scale multiplies the prefab's own.</summary>
        public GameObject Place(string name, Transform parent, Vector3 position, Vector3 rotation, Vector3 scale)
        {
            GameObject prefab = Find(name);
            if (prefab == null) return null;
            GameObject placed = assets.Instantiate(prefab, parent);
            placed.name = name;
            placed.transform.localPosition = position;
            placed.transform.localRotation = Quaternion.Euler(rotation);
            placed.transform.localScale = Vector3.Scale(prefab.transform.localScale, scale);
            return placed;
        }
    }

    public static class TripleExtensions
    {
        public static Vector3 ToVector(this Triple triple) => new Vector3(triple.X, triple.Y, triple.Z);
    }
}
