using System.Collections.Generic;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Owns the textures, meshes and other objects that are made for one level. Baking saves them instead.</summary>
    class LevelAssets
    {
        readonly HashSet<Object> made = new HashSet<Object>();

        public static void Discard(Object target)
        {
            if (Application.isPlaying) Object.Destroy(target);
            else Object.DestroyImmediate(target);
        }

        public virtual T Keep<T>(T asset) where T : Object
        {
            made.Add(asset);
            return asset;
        }

        /// <summary>Takes an object out of sight, and returns what stands for it as a prefab.</summary>
        public virtual GameObject KeepPrefab(GameObject pattern)
        {
            pattern.SetActive(false);
            return Keep(pattern);
        }

        public virtual GameObject Instantiate(GameObject prefab, Transform parent) => Object.Instantiate(prefab, parent);

        /// <summary>Told of each floor, wall and piece of scenery.</summary>
        public virtual void MarkStill(GameObject placed) { }

        public void Release(Object asset)
        {
            if (made.Remove(asset)) Discard(asset);
        }

        public virtual void ReleaseAll()
        {
            foreach (Object asset in made) Discard(asset);
            made.Clear();
        }
    }
}
