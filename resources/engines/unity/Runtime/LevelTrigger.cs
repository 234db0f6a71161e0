using UnityEngine;

namespace Levelweft
{
    /// <summary>Something that happens when a collider tagged Player enters the object's trigger, 3D or 2D.</summary>
    public abstract class LevelTrigger : MonoBehaviour
    {
        protected LevelProperties Properties => gameObject.GetComponent<LevelProperties>();

        protected abstract void OnPlayer();

        protected void OnTriggerEnter(Collider other)
        {
            if (other.CompareTag(LevelLoader.PlayerTag)) OnPlayer();
        }

        protected void OnTriggerEnter2D(Collider2D other)
        {
            if (other.CompareTag(LevelLoader.PlayerTag)) OnPlayer();
        }
    }
}
