using System.Collections.Generic;
using UnityEngine;

namespace Levelweft
{
    /// <summary>The parent of all that one level has. Its fields are saved with a scene that it is baked into.</summary>
    [AddComponentMenu("")]
    public sealed class LevelRoot : MonoBehaviour
    {
        [SerializeField, HideInInspector] internal string levelName = "", spawn = "";
        /// <summary>Whether it was made on XY; and whether it was made on XZ and has been built on XY.</summary>
        [SerializeField, HideInInspector] internal bool isSideOn, isStoodUp;
        [SerializeField, HideInInspector] internal List<LevelProperties> identified = new List<LevelProperties>();

        Dictionary<string, LevelProperties> byId;

        public LevelLoader Loader => transform.parent == null ? null : transform.parent.gameObject.GetComponent<LevelLoader>();

        /// <summary>The object with this <c>id</c>; null when there is none, or it is gone.</summary>
        public GameObject Find(string id)
        {
            if (byId == null)
            {
                byId = new Dictionary<string, LevelProperties>();
                for (int at = identified.Count - 1; at >= 0; at--)
                {
                    if (identified[at] != null) byId[identified[at].Fields.Get("id")] = identified[at];
                }
            }
            return byId.TryGetValue(id ?? "", out LevelProperties found) && found != null ? found.gameObject : null;
        }

        /// <summary>The local position of a point of the working plane, at the height of <c>beside</c>.</summary>
        internal Vector3 PointAt(Vector2 point, Vector3 beside)
        {
            return isSideOn || isStoodUp ? new Vector3(point.x, point.y, beside.z) : new Vector3(point.x, beside.y, point.y);
        }

        internal void Remove()
        {
            // Destroy waits for the end of the frame, and until then the old player could be found.
            gameObject.SetActive(false);
            LevelAssets.Discard(gameObject);
        }
    }
}
