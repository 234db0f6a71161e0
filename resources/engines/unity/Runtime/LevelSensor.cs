using UnityEngine;

namespace Levelweft
{
    /// <summary>Lets the player take a key, switch or pickup, or open a door or gate, by touching it.</summary>
    [AddComponentMenu("")]
    public sealed class LevelSensor : LevelTrigger
    {
        /// <summary>Without this it only notes that a key or switch was reached, and leaves the rest to the game.</summary>
        [SerializeField] internal bool acts;

        protected override void OnPlayer()
        {
            string role = Properties.Role;
            bool isTaken = role == "key" || role == "switch" || role == "pickup";
            if (isTaken && acts) Properties.Take();
            else if (isTaken) Properties.Note();
            else if (acts && Roles.IsLock(role)) Properties.Open();
            if (acts && (role == "switch" || Roles.IsLock(role))) OpenLinkedLocks();
        }

        /// <summary>A tall gate is several objects, which open as one.</summary>
        void OpenLinkedLocks()
        {
            foreach (LevelSensor other in Properties.root.gameObject.GetComponentsInChildren<LevelSensor>(false))
            {
                if (other != this && other.acts && Progress.OpensWith(other.Properties, Properties)) other.Properties.Open();
            }
        }
    }
}
