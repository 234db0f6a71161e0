using UnityEngine;
using UnityEngine.Tilemaps;

namespace Levelweft
{
    /// <summary>A tile that may be animated. It is named for its prefab.</summary>
    public sealed class LevelTile : Tile
    {
        public Sprite[] frames = { };
        public float framesPerSecond;

        public override bool GetTileAnimationData(Vector3Int position, ITilemap tilemap, ref TileAnimationData animation)
        {
            animation.animatedSprites = frames;
            animation.animationSpeed = framesPerSecond;
            return frames.Length > 1;
        }
    }
}
