using UnityEngine;

namespace Levelweft
{
    /// <summary>Added to each object with <c>next=</c>. The player entering its trigger takes it.</summary>
    [AddComponentMenu("")]
    public sealed class LevelExit : MonoBehaviour
    {
        public LevelLoader Loader { get; internal set; }
        public string Next { get; internal set; }

        /// <summary>Loads the next level at the loader's next update, outside any physics callback.</summary>
        public void Take() => Loader.Request(Next);

        void OnTriggerEnter(Collider other)
        {
            if (other.CompareTag(LevelLoader.PlayerTag)) Take();
        }

        void OnTriggerEnter2D(Collider2D other)
        {
            if (other.CompareTag(LevelLoader.PlayerTag)) Take();
        }
    }
}
