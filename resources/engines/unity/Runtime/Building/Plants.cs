using System.Collections.Generic;
using UnityEngine;

namespace Levelweft
{
    /// <summary>The plants of a terrain's density maps: the game's prefabs, or else the project's meshes.</summary>
    sealed class Plants
    {
        readonly Dictionary<string, DetailPrototype> known = new Dictionary<string, DetailPrototype>();
        readonly LevelContext level;

        public Plants(LevelContext level) => this.level = level;

        /// <summary>Null when there is nothing to show for it.</summary>
        public DetailPrototype PrototypeOf(string name)
        {
            if (!known.TryGetValue(name, out DetailPrototype prototype)) known[name] = prototype = Make(name);
            return prototype;
        }

        DetailPrototype Make(string name)
        {
            GameObject plant = level.Prefabs.Find(name);
            Vector3 scale = plant == null ? Vector3.one : plant.transform.localScale;
            if (plant == null)
            {
                Model model = level.ModelOf(name);
                if (model == null) return null;
                if (!level.Catalog.Describe(name)["model"].Exists) scale *= level.CellSize;
                plant = level.Assets.KeepPrefab(model.AddTo(new GameObject(name)));
            }
            else if (scale != Vector3.one)
            {
                // The sizes below carry the scale, so the prefab must not have it too.
                GameObject unscaled = Object.Instantiate(plant);
                unscaled.transform.localScale = Vector3.one;
                plant = level.Assets.KeepPrefab(unscaled);
            }
            // Left alone, Unity draws a plant at one to two times its size, tinted, and in rows.
            return new DetailPrototype
            {
                prototype = plant,
                usePrototypeMesh = true,
                useInstancing = true,
                renderMode = DetailRenderMode.VertexLit,
                minWidth = scale.x,
                maxWidth = scale.x,
                minHeight = scale.y,
                maxHeight = scale.y,
                healthyColor = Color.white,
                dryColor = Color.white,
#if UNITY_2022_2_OR_NEWER
                positionJitter = 1,
#endif
            };
        }
    }
}
