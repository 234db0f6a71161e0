using UnityEngine;

namespace Levelweft
{
    /// <summary>Plays the animation of a tile that is a sprite of its own.</summary>
    [AddComponentMenu("")]
    public sealed class LevelAnimation : MonoBehaviour
    {
        [SerializeField] Sprite[] frames = { };
        [SerializeField] float framesPerSecond;

        internal void Play(Sprite[] sprites, float speed)
        {
            frames = sprites;
            framesPerSecond = speed;
        }

        void Update() => gameObject.GetComponent<SpriteRenderer>().sprite = frames[(int)(Time.time * framesPerSecond) % frames.Length];
    }
}
