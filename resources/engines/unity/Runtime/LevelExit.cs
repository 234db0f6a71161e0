using UnityEngine;

namespace Levelweft
{
    /// <summary>Added to each object with <c>next=</c>. The player entering its trigger takes it.</summary>
    [AddComponentMenu("")]
    public sealed class LevelExit : LevelTrigger
    {
        public LevelLoader Loader => Properties.Loader;
        public string Next => Properties.Fields.Get("next", "");

        /// <summary>Loads the next level at the loader's next update, outside any physics callback.</summary>
        public void Take() => Loader.Request(Properties.Fields);

        protected override void OnPlayer()
        {
            if (!Loader.HasJustArrivedAt(gameObject)) Take();
        }
    }
}
