using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Added to each object that has fields or a part to play, before any of its scripts wakes.</summary>
    [AddComponentMenu("")]
    public sealed class LevelProperties : MonoBehaviour
    {
        [SerializeField] string text = "";
        [SerializeField, HideInInspector] internal LevelRoot root;
        [SerializeField, HideInInspector] internal string role = "", link = "", identity = "";
        [SerializeField, HideInInspector] internal Vector3 home;
        [SerializeField, HideInInspector] internal Vector3[] outline = { };

        Fields fields;

        /// <summary>The line's fields, and after them the defaults that its prefab declares.</summary>
        public Fields Fields
        {
            get => fields ?? (fields = new Fields(text));
            internal set => text = (fields = value).Text;
        }

        /// <summary>As the palette spells it, such as "key".</summary>
        public string Role => role;
        public bool IsCarried => Fields.Get("carry") == "true";
        public LevelLoader Loader => root.Loader;
        /// <summary>The corners of a zone or the points of a path, in the world.</summary>
        public IEnumerable<Vector3> Outline => outline.Select(point => root.transform.TransformPoint(point));

        /// <summary>The fields of the placed object that a script is in; empty when it has none.</summary>
        public static Fields Of(Component script)
        {
            LevelProperties properties = For(script);
            return properties == null ? Fields.None : properties.Fields;
        }

        /// <summary>The component of the placed object that a script is in; null for plain scenery.</summary>
        public static LevelProperties For(Component script) => script.GetComponentInParent<LevelProperties>();

        public Color GetColor(string key, Color fallback)
        {
            foreach (string html in Fields.ValuesOf(key))
            {
                if (ColorUtility.TryParseHtmlString(html, out Color color)) return color;
            }
            return fallback;
        }

        /// <summary>In the world, at the object's height; null when it is not set.</summary>
        public Vector3? GetPoint(string key)
        {
            float[] numbers = Fields.ValuesOf(key).Select(Fields.NumbersIn).FirstOrDefault(found => found.Length == 2);
            if (numbers == null) return null;
            return root.transform.TransformPoint(root.PointAt(new Vector2(numbers[0], numbers[1]), home));
        }

        /// <summary>Null when it is not set, or the object is gone.</summary>
        public GameObject GetReference(string key) => root.Find(Fields.Get(key));

        public GameObject[] GetReferences(string key) => Fields.GetList(key).Select(root.Find).ToArray();

        /// <summary>The player takes this key, switch or pickup. All but a switch are destroyed, and not built again.</summary>
        public void Take()
        {
            Note();
            if (role != "switch") Destroy(gameObject);
        }

        public bool CanOpen() => Loader.Progress.CanOpen(this);

        /// <summary>Opens this door or gate for good and destroys it, if the player has its key or has pressed its switch.</summary>
        public bool Open()
        {
            bool wasOpen = Loader.Progress.IsUsed(identity);
            if (!Loader.Progress.Open(this)) return false;
            if (!wasOpen) Loader.used.Invoke(this);
            Destroy(gameObject);
            return true;
        }

        internal void Note()
        {
            if (Loader.Progress.Take(this)) Loader.used.Invoke(this);
        }
    }
}
