using UnityEngine;

namespace Levelweft
{
    /// <summary>Gives the main camera the level's background color for as long as the level is shown.</summary>
    [AddComponentMenu("")]
    public sealed class LevelBackground : MonoBehaviour
    {
        public Color color;

        Camera colored;
        Color formerColor;

        void LateUpdate()
        {
            if (Camera.main == null || Camera.main == colored) return;
            OnDisable();
            colored = Camera.main;
            formerColor = colored.backgroundColor;
            colored.backgroundColor = color;
        }

        void OnDisable()
        {
            if (colored != null) colored.backgroundColor = formerColor;
            colored = null;
        }
    }
}
