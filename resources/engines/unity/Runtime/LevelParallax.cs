using UnityEngine;

namespace Levelweft
{
    /// <summary>Moves a layer with the main camera. Layers line up when the camera is at the level's origin.</summary>
    [AddComponentMenu("")]
    public sealed class LevelParallax : MonoBehaviour
    {
        public Vector2 offset;
        [Tooltip("How fast the layer passes the camera: 1 with the level, 0 not at all.")]
        public Vector2 speed;

        void LateUpdate()
        {
            if (Camera.main == null) return;
            Vector2 middle = transform.parent.InverseTransformPoint(Camera.main.transform.position);
            transform.localPosition = offset + middle * (new Vector2(1, 1) - speed);
        }
    }
}
