using UnityEngine;

namespace Levelweft
{
    /// <summary>Added to each object whose line has fields, before any of its scripts wakes.</summary>
    [AddComponentMenu("")]
    public sealed class LevelProperties : MonoBehaviour
    {
        public Fields Fields { get; internal set; } = Fields.None;

        /// <summary>The fields of the placed object that a script is in; empty when it has none.</summary>
        public static Fields Of(Component script)
        {
            LevelProperties properties = script.GetComponentInParent<LevelProperties>();
            return properties == null ? Fields.None : properties.Fields;
        }
    }
}
